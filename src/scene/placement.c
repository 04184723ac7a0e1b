// The public functions on objects' transforms.
#include "scene/placement.h"

#include "scene/animation/attachment.h"

// Of a rotation's squared length: a few roundings of a float.
#define UNIT_TOLERANCE 1e-6f

static bool is_finite(goral_vec3 v) {
    return (v.x - v.x) + (v.y - v.y) + (v.z - v.z) == 0; // NOLINT(misc-redundant-expression)
}

static bool not_finite(const char *what, goral_error *error) {
    return gr_fail(error, GORAL_ERROR_ARGUMENT, "the %s is not finite", what);
}

bool gr_transform_check(goral_transform *transform, goral_error *error) {
    float length_squared = goral_quat_dot(transform->rotation, transform->rotation);
    if (!is_finite(transform->position))
        return not_finite("position", error);
    if (!isfinite(length_squared))
        return not_finite("rotation", error);
    if (!is_finite(transform->scale))
        return not_finite("scale", error);
    if (fabsf(length_squared - 1) > UNIT_TOLERANCE)
        transform->rotation = goral_quat_normalize(transform->rotation);
    return true;
}

goral_transform gr_object_transform(const goral_scene *scene, uint32_t slot) {
    gr_basis basis = gr_transforms_basis(&scene->transforms, slot);
    return (goral_transform){scene->transforms.positions.items[slot], basis.rotation, basis.scale};
}

static bool set_basis(goral_scene *scene, uint32_t slot, goral_transform transform,
                      goral_error *error) {
    return gr_transform_check(&transform, error) &&
           (gr_transforms_set_basis(&scene->transforms, &scene->allocator, slot,
                                    (gr_basis){transform.rotation, transform.scale}) ||
            gr_out_of_memory(error));
}

bool gr_object_set_transform(goral_scene *scene, uint32_t slot, goral_transform transform,
                             goral_error *error) {
    if (!set_basis(scene, slot, transform, error))
        return false;
    gr_transforms_set_position(&scene->transforms, slot, transform.position);
    return true;
}

// Slot 0 stays at the origin, unturned, which is what a stale id reads.
goral_vec3 goral_object_position(const goral_scene *scene, goral_object object) {
    return scene->transforms.positions.items[gr_hierarchy_slot(&scene->tree, object)];
}

goral_quat goral_object_rotation(const goral_scene *scene, goral_object object) {
    return gr_transforms_basis(&scene->transforms, gr_hierarchy_slot(&scene->tree, object))
        .rotation;
}

goral_vec3 goral_object_scale(const goral_scene *scene, goral_object object) {
    return gr_transforms_basis(&scene->transforms, gr_hierarchy_slot(&scene->tree, object)).scale;
}

goral_mat4 goral_object_world_matrix(const goral_scene *scene, goral_object object) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    gr_attachments_catch_up_above(scene, slot);
    return gr_transforms_world(&scene->transforms, &scene->tree, slot, 0);
}

goral_vec3 goral_object_world_position(const goral_scene *scene, goral_object object) {
    goral_mat4 world = goral_object_world_matrix(scene, object);
    return (goral_vec3){world.m[12], world.m[13], world.m[14]};
}

static bool refuse_position(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_scene_slot(scene, object);
    return slot && (not_finite("position", &scene->error) || gr_scene_report_in(scene, slot));
}

bool goral_object_set_position(goral_scene *scene, goral_object object, goral_vec3 position) {
    uint32_t slot = gr_hierarchy_slot(&scene->tree, object);
    if (!slot || !is_finite(position))
        return refuse_position(scene, object);
    gr_transforms_set_position(&scene->transforms, slot, position);
    return true;
}

bool goral_object_set_rotation(goral_scene *scene, goral_object object, goral_quat rotation) {
    uint32_t slot = gr_scene_slot(scene, object);
    goral_transform transform = gr_object_transform(scene, slot);
    transform.rotation = rotation;
    return slot &&
           (set_basis(scene, slot, transform, &scene->error) || gr_scene_report_in(scene, slot));
}

bool goral_object_set_scale(goral_scene *scene, goral_object object, goral_vec3 scale) {
    uint32_t slot = gr_scene_slot(scene, object);
    goral_transform transform = gr_object_transform(scene, slot);
    transform.scale = scale;
    return slot &&
           (set_basis(scene, slot, transform, &scene->error) || gr_scene_report_in(scene, slot));
}

bool goral_object_teleport(goral_scene *scene, goral_object object) {
    uint32_t slot = gr_scene_slot(scene, object);
    if (slot)
        gr_transforms_flag(&scene->transforms, slot, GR_JUMPED);
    return slot;
}

// ---- Many at once
//
// Objects that were made together lie together, so a list of them is mostly runs of neighbouring
// slots. A whole run is checked and copied with wide instructions; the rest go one by one.

enum {
    RUN = GR_TRANSFORM_RUN
};

static bool is_run(const gr_ids *ids, const goral_object *objects) {
    uint32_t first = objects[0].index;
    if (objects[RUN - 1].index - first != RUN - 1 || (uint64_t)first + RUN > ids->generations.count)
        return false;
    const uint32_t *generations = ids->generations.items + first;
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < RUN; i++)
        wrong |= (objects[i].index ^ (first + i)) | (objects[i].generation ^ generations[i]) |
                 (~generations[i] & 1);
    return !wrong;
}

static bool run_is_finite(const goral_vec3 *positions) {
    const uint32_t exponent = 0x7F800000;
    const uint32_t exponent_one = 0x00800000;
    uint32_t carried = 0;
    for (size_t i = 0; i < 3 * RUN; i++) {
        uint32_t bits;
        memcpy(&bits, (const char *)positions + i * sizeof bits, sizeof bits);
        carried |= (bits & exponent) + exponent_one;
    }
    return !(carried >> 31);
}

void goral_objects_positions(const goral_scene *scene, const goral_object *objects,
                             goral_vec3 *positions, int32_t count) {
    const goral_vec3 *stored = scene->transforms.positions.items;
    for (int32_t first = 0, end; first < count; first = end) {
        end = first + GR_MIN(count - first, RUN);
        if (end - first == RUN && is_run(&scene->tree.ids, objects + first))
            gr_copy_run(positions + first, stored + objects[first].index);
        else
            for (int32_t i = first; i < end; i++)
                positions[i] = stored[gr_hierarchy_slot(&scene->tree, objects[i])];
    }
}

// Returns the last object whose position is not finite, or null.
static const goral_object *set_one_by_one(goral_scene *scene, const goral_object *objects,
                                          const goral_vec3 *positions, int32_t count) {
    // Copies of the arrays' heads, which the compiler can keep in registers.
    const gr_hierarchy tree = scene->tree;
    gr_transforms transforms = scene->transforms;
    const goral_object *refused = NULL;
    // They may lie far apart, so all their memory is asked for at once.
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = objects[i].index < tree.ids.generations.count ? objects[i].index : 0;
        __builtin_prefetch(&tree.ids.generations.items[slot]);
        __builtin_prefetch(&transforms.positions.items[slot], 1);
        if (transforms.in_step)
            __builtin_prefetch(&transforms.positions_before.items[slot], 1);
    }
    for (int32_t i = 0; i < count; i++) {
        uint32_t slot = gr_hierarchy_slot(&tree, objects[i]);
        if (slot && is_finite(positions[i]))
            gr_transforms_set_position(&transforms, slot, positions[i]);
        else if (slot)
            refused = &objects[i];
    }
    scene->transforms.reported.count = transforms.reported.count;
    return refused;
}

bool goral_objects_set_positions(goral_scene *scene, const goral_object *objects,
                                 const goral_vec3 *positions, int32_t count) {
    bool all_set = true;
    for (int32_t first = 0, length; first < count; first += length) {
        length = GR_MIN(count - first, RUN);
        if (length == RUN && is_run(&scene->tree.ids, objects + first) &&
            run_is_finite(positions + first) &&
            gr_transforms_try_move_run(&scene->transforms, objects[first].index, positions + first))
            continue;
        const goral_object *refused =
            set_one_by_one(scene, objects + first, positions + first, length);
        if (refused)
            all_set = refuse_position(scene, *refused);
    }
    return all_set;
}

// Making, moving and destroying objects.
#include "scene/objects.h"

#include "scene/animation/attachment.h"
#include "scene/behaviours.h"
#include "scene/names.h"
#include "scene/placement.h"

static void attach(goral_scene *scene, uint32_t slot, uint32_t parent) {
    uint8_t *flags = scene->transforms.flags.items;
    gr_hierarchy_link(&scene->tree, slot, parent);
    if (parent) {
        flags[slot] |= GR_HAS_PARENT;
        flags[parent] |= GR_HAS_CHILDREN;
    }
    gr_transforms_flag(&scene->transforms, slot, GR_STALE_POSITION | GR_STALE_BASIS | GR_JUMPED);
}

static void detach(goral_scene *scene, uint32_t slot) {
    uint8_t *flags = scene->transforms.flags.items;
    uint32_t parent = scene->tree.links.items[slot].parent;
    gr_hierarchy_unlink(&scene->tree, slot);
    flags[slot] &= (uint8_t)~GR_HAS_PARENT;
    if (!scene->tree.links.items[parent].first_child)
        flags[parent] &= (uint8_t)~GR_HAS_CHILDREN;
}

bool gr_check_depth(uint32_t depth, goral_error *error) {
    return depth <= GR_DEEPEST ||
           gr_fail(error, GORAL_ERROR_LIMIT, "a hierarchy may be %d objects deep", GR_DEEPEST);
}

bool gr_parent_slot(const goral_scene *scene, goral_object parent, uint32_t *slot,
                    goral_error *error) {
    *slot = gr_hierarchy_slot(&scene->tree, parent);
    return *slot || !parent.index ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "the parent has been destroyed");
}

// ---- Making

uint32_t gr_object_create(goral_scene *scene, uint32_t parent, goral_error *error) {
    const goral_allocator *allocator = &scene->allocator;
    uint32_t slot = gr_ids_next(&scene->tree.ids);
    if (!gr_array_reserve(allocator, &scene->tree.links, (size_t)slot + 1) ||
        !gr_array_reserve(allocator, &scene->names, (size_t)slot + 1) ||
        !gr_transforms_reserve(&scene->transforms, allocator, slot) ||
        !gr_ids_take(&scene->tree.ids, allocator)) {
        gr_out_of_memory(error);
        return 0;
    }
    scene->tree.count++;
    scene->tree.links.items[slot] = (gr_links){0};
    scene->transforms.positions.items[slot] = (goral_vec3){0};
    attach(scene, slot, parent);
    return slot;
}

uint32_t gr_object_create_from(goral_scene *scene, const goral_object_desc *desc,
                               goral_error *error) {
    goral_object_desc d = desc ? *desc : (goral_object_desc){0};
    uint32_t parent;
    if (!gr_parent_slot(scene, d.parent, &parent, error) ||
        !gr_check_depth(gr_hierarchy_depth(&scene->tree, parent) + 1, error))
        return 0;
    uint32_t slot = gr_object_create(scene, parent, error);
    if (!slot)
        return 0;
    bool named = gr_scene_set_text(scene, &scene->names.items[slot], d.name) &&
                 gr_object_set_note(scene, slot, GR_NOTE_ID, d.id);
    if ((named || gr_out_of_memory(error)) &&
        gr_object_set_transform(scene, slot,
                                gr_transform_from_desc(d.position, d.rotation, d.scale), error))
        return slot;
    gr_object_destroy(scene, slot);
    return 0;
}

goral_object goral_object_create(goral_scene *scene, const goral_object_desc *desc) {
    uint32_t slot = gr_object_create_from(scene, desc, &scene->error);
    if (!slot)
        gr_scene_log_error(scene);
    return gr_hierarchy_object(&scene->tree, slot);
}

// ---- Destroying

// A stopping behaviour may destroy or move anything, this object included. So each pass checks its
// footing after every call, and passes go on until one finds nothing left to stop.
static void stop_behaviours_beneath(goral_scene *scene, goral_object root) {
    const gr_hierarchy *tree = &scene->tree;
    for (bool again = true; again && gr_hierarchy_slot(tree, root);) {
        again = false;
        for (uint32_t slot = root.index; slot; slot = gr_hierarchy_next(tree, slot, root.index)) {
            goral_object object = gr_hierarchy_object(tree, slot);
            if (!gr_behaviours_stop(scene, object))
                continue;
            again = true;
            if (!gr_hierarchy_slot(tree, root) || !gr_hierarchy_slot(tree, object) ||
                !gr_hierarchy_is_within(tree, slot, root.index))
                break;
        }
    }
}

static void remove_beneath(goral_scene *scene, uint32_t slot) {
    while (scene->tree.links.items[slot].first_child)
        remove_beneath(scene, scene->tree.links.items[slot].first_child);
    for (uint32_t i = 0; i < scene->types.count; i++)
        scene->types.items[i]->calls->remove(scene, scene->types.items[i], slot);
    gr_object_forget_names(scene, slot);
    detach(scene, slot);
    gr_transforms_vacate(&scene->transforms, slot);
    gr_ids_give_back(&scene->tree.ids, slot);
    scene->tree.count--;
}

void gr_object_destroy(goral_scene *scene, uint32_t slot) {
    goral_object object = gr_hierarchy_object(&scene->tree, slot);
    stop_behaviours_beneath(scene, object);
    if (gr_hierarchy_slot(&scene->tree, object))
        remove_beneath(scene, slot);
}

void goral_object_destroy(goral_scene *scene, goral_object object) {
    if (goral_object_exists(scene, object))
        gr_object_destroy(scene, object.index);
}

void goral_scene_clear(goral_scene *scene) {
    while (scene->tree.links.items[0].first_child)
        gr_object_destroy(scene, scene->tree.links.items[0].first_child);
}

// ---- Moving

// What is taken out of its place in a prefab is no longer the prefab's, nor are the parts beneath
// it. Nor is it a copy of a prefab of its own, since the outer file has had its say in that.
static void disown(goral_scene *scene, uint32_t slot) {
    if (!gr_object_origin(scene, slot))
        return;
    gr_object_forget_prefab(scene, slot);
    for (uint32_t child = scene->tree.links.items[slot].first_child; child;
         child = scene->tree.links.items[child].next)
        disown(scene, child);
}

void gr_object_move(goral_scene *scene, uint32_t slot, uint32_t parent) {
    detach(scene, slot);
    attach(scene, slot, parent);
    disown(scene, slot);
    scene->tree.moves++;
    gr_attachment_renew(scene, slot);
}

static bool keep_world(goral_scene *scene, uint32_t slot, uint32_t parent, goral_error *error) {
    goral_mat4 to_parent;
    if (!goral_mat4_invert(gr_transforms_world(&scene->transforms, &scene->tree, parent, 0),
                           &to_parent))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "it cannot keep its place under a parent scaled to nothing");
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, slot, 0);
    return gr_object_set_transform(
        scene, slot, goral_mat4_to_transform(goral_mat4_mul(to_parent, world)), error);
}

static bool set_parent(goral_scene *scene, uint32_t slot, goral_object new_parent, goral_keep keep,
                       goral_error *error) {
    const gr_hierarchy *tree = &scene->tree;
    uint32_t parent;
    if (!gr_parent_slot(scene, new_parent, &parent, error))
        return false;
    if (gr_hierarchy_is_within(tree, parent, slot))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "an object cannot be put beneath itself");
    if (!gr_check_depth(gr_hierarchy_depth(tree, parent) + gr_hierarchy_height(tree, slot), error))
        return false;
    if (keep == GORAL_KEEP_WORLD && parent != tree->links.items[slot].parent &&
        !keep_world(scene, slot, parent, error))
        return false;
    gr_object_move(scene, slot, parent);
    return true;
}

bool goral_object_set_parent(goral_scene *scene, goral_object object, goral_object parent,
                             goral_keep keep) {
    uint32_t slot = gr_scene_slot(scene, object);
    return slot && (set_parent(scene, slot, parent, keep, &scene->error) ||
                    gr_scene_report_in(scene, slot));
}

// ---- Asking

bool goral_object_exists(const goral_scene *scene, goral_object object) {
    return gr_hierarchy_slot(&scene->tree, object);
}

int32_t goral_object_count(const goral_scene *scene) {
    return (int32_t)scene->tree.count;
}

goral_object goral_object_parent(const goral_scene *scene, goral_object object) {
    const gr_hierarchy *tree = &scene->tree;
    return gr_hierarchy_object(tree, tree->links.items[gr_hierarchy_slot(tree, object)].parent);
}

goral_object goral_object_first_child(const goral_scene *scene, goral_object parent) {
    const gr_hierarchy *tree = &scene->tree;
    uint32_t slot;
    return gr_hierarchy_object(
        tree, gr_parent_slot(scene, parent, &slot, NULL) ? tree->links.items[slot].first_child : 0);
}

goral_object goral_object_next_sibling(const goral_scene *scene, goral_object object) {
    const gr_hierarchy *tree = &scene->tree;
    return gr_hierarchy_object(tree, tree->links.items[gr_hierarchy_slot(tree, object)].next);
}

// Brings the records of sprites that have changed up to date.
#include "scene/sprites/records.h"

#include "scene/sprites/bounds.h"
#include "scene/sprites/glide.h"
#include "scene/sprites/look.h"
#include "scene/sprites/order.h"

enum {
    LONGEST_SHIFT = 1024 // sprites, whose positions are then still in the nearest cache
};

typedef struct refresh {
    const goral_scene *scene;
    gr_sprites *sprites;
    float lag;
    uint32_t parent; // the last whose matrix was needed: siblings tend to lie together
    goral_mat4 parent_world;
    bool moved, moved_in_z;
    bool out_of_memory;
    gr_run shifted; // neighbours that have moved, of which the bounds have yet to be told
} refresh;

static void tell_of_shifts(refresh *r) {
    if (r->shifted.count)
        gr_sprite_bounds_shift(r->scene, r->shifted.first, r->shifted.count);
}

static void note_shifts(refresh *r, uint32_t first, uint32_t count) {
    if (first != r->shifted.first + r->shifted.count || r->shifted.count >= LONGEST_SHIFT) {
        tell_of_shifts(r);
        r->shifted = (gr_run){first, 0};
    }
    r->shifted.count += count;
}

static inline void set_position(refresh *r, uint32_t index, goral_vec3 position) {
    gr_sprite_set *set = r->sprites->set;
    r->moved = true;
    r->moved_in_z |= set->positions.items[index].z != position.z;
    set->positions.items[index] = position;
    gr_sprite_set_touch(set, GR_STREAM_POSITION, index);
}

static void refresh_by_matrix(refresh *r, uint32_t slot, uint32_t index, bool with_shape) {
    const gr_transforms *transforms = &r->scene->transforms;
    goral_mat4 world = gr_transforms_local(transforms, slot, r->lag);
    if (transforms->flags.items[slot] & GR_HAS_PARENT) {
        uint32_t parent = r->scene->tree.links.items[slot].parent;
        if (parent != r->parent)
            r->parent_world = gr_transforms_world(transforms, &r->scene->tree, parent, r->lag);
        r->parent = parent;
        world = goral_mat4_mul(r->parent_world, world);
    }
    set_position(r, index, (goral_vec3){world.m[12], world.m[13], world.m[14]});
    if (with_shape) {
        gr_sprite_set *set = r->sprites->set;
        set->shapes.items[index] = gr_look_shape(r->scene, &r->sprites->looks.items[index], &world);
        gr_sprite_set_touch(set, GR_STREAM_SHAPE, index);
        r->out_of_memory |= !gr_sprite_bounds_measure(r->scene, index);
    }
}

static void refresh_one_by_one(refresh *r, uint32_t first, uint32_t end) {
    const gr_transforms transforms = r->scene->transforms;
    const uint32_t *places = r->sprites->members.places.items;
    for (uint32_t slot = first; slot < end; slot++) {
        unsigned flags = transforms.flags.items[slot];
        if (!(flags & GR_CHANGED) || !places[slot])
            continue;
        if (flags & (GR_BASIS_CHANGED | GR_HAS_PARENT))
            refresh_by_matrix(r, slot, places[slot] - 1, flags & GR_BASIS_CHANGED);
        else
            set_position(r, places[slot] - 1, gr_transforms_position_at(&transforms, slot, r->lag));
        if (!(flags & GR_BASIS_CHANGED))
            note_shifts(r, places[slot] - 1, 1);
    }
}

// Whether these neighbouring slots have neighbouring sprites, and all of them have only moved.
static bool is_moving_run(const uint8_t *flags, const uint32_t *places) {
    uint8_t other_flags = 0;
    for (int i = 0; i < GR_TRANSFORM_RUN; i++)
        other_flags |=
            (flags[i] & (GR_MOVED | GR_JUMPED | GR_BASIS_CHANGED | GR_HAS_PARENT)) ^ GR_MOVED;
    uint32_t apart = other_flags | !places[0];
    for (uint32_t i = 0; i < GR_TRANSFORM_RUN; i++)
        apart |= places[i] ^ (places[0] + i);
    return !apart;
}

static void refresh_block(refresh *r, uint32_t first, uint32_t end) {
    const gr_transforms *transforms = &r->scene->transforms;
    const uint32_t *places = r->sprites->members.places.items;
    const gr_glide_kernels *glide = GR_WIDE_PICK(gr_glide, r->scene->simd);
    gr_sprite_set *set = r->sprites->set;
    for (uint32_t slot = first; slot < end; slot += GR_TRANSFORM_RUN) {
        if (end - slot < GR_TRANSFORM_RUN ||
            !is_moving_run(transforms->flags.items + slot, places + slot)) {
            refresh_one_by_one(r, slot, GR_MIN(slot + GR_TRANSFORM_RUN, end));
            continue;
        }
        uint32_t index = places[slot] - 1;
        r->moved = true;
        r->moved_in_z |=
            glide->interpolate(set->positions.items + index, transforms->positions.items + slot,
                               transforms->positions_before.items + slot, GR_TRANSFORM_RUN, r->lag);
        gr_sprite_set_touch(set, GR_STREAM_POSITION, index);
        gr_sprite_set_touch(set, GR_STREAM_POSITION, index + GR_TRANSFORM_RUN - 1);
        note_shifts(r, index, GR_TRANSFORM_RUN);
    }
}

bool gr_records_refresh(goral_scene *scene, float lag) {
    gr_sprites *sprites = gr_sprites_of(scene);
    refresh r = {.scene = scene, .sprites = sprites, .lag = lag};
    if (!gr_sprite_bounds_begin(scene))
        return false;
    if (sprites->pixels_per_unit != gr_scene_pixels_per_unit(scene) ||
        sprites->layer_changes != scene->layer_changes) {
        sprites->layer_changes = scene->layer_changes;
        sprites->order.stale = true;
        sprites->pixels_per_unit = gr_scene_pixels_per_unit(scene);
        for (uint32_t i = 0; i < sprites->members.slots.count; i++)
            gr_transforms_flag(&scene->transforms, sprites->members.slots.items[i], GR_STALE_BASIS);
    }
    for (uint32_t block = 0; block < scene->transforms.active.count; block++) {
        uint32_t first = block * GR_TRANSFORM_BLOCK;
        if (scene->transforms.active.items[block])
            refresh_block(&r, first,
                          GR_MIN(first + GR_TRANSFORM_BLOCK, sprites->members.places.capacity));
    }
    tell_of_shifts(&r);
    gr_motion motion = r.moved_in_z ? GR_MOVED_IN_Z : r.moved ? GR_MOVED_IN_PLANE : GR_NONE_MOVED;
    gr_sprite_order_begin_picture(scene, motion, lag);
    return !r.out_of_memory && gr_sprite_bounds_end(scene);
}

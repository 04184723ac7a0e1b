// Brings the records of sprites that have changed up to date, and lists the draws.
#include "scene/sprites/picture.h"

#include "scene/sprites/glide.h"
#include "scene/sprites/look.h"
#include "scene/sprites/stamps.h"

typedef struct refresh {
    const goral_scene *scene;
    gr_sprites *sprites;
    float lag;
    uint32_t parent; // the last whose matrix was needed: siblings tend to lie together
    goral_mat4 parent_world;
    bool moved, moved_in_z;
} refresh;

static void set_position(refresh *r, uint32_t index, goral_vec3 position) {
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
        set->shapes.items[index] =
            gr_look_shape(&r->sprites->looks.items[index], &world, r->sprites->pixels_per_unit);
        gr_sprite_set_touch(set, GR_STREAM_SHAPE, index);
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
    }
}

static bool refresh_records(goral_scene *scene, const gr_picture *picture) {
    gr_sprites *sprites = gr_sprites_of(scene);
    refresh r = {.scene = scene, .sprites = sprites, .lag = picture->list->view.lag};
    if (sprites->pixels_per_unit != gr_scene_pixels_per_unit(scene)) {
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

    // Under a 2D camera, motion in the plane leaves the order as it is.
    gr_sprite_order *order = &sprites->order;
    goral_vec3 toward = picture->toward_viewer;
    order->stale |= (toward.x == 0 && toward.y == 0 ? r.moved_in_z : r.moved) ||
                    order->tree_moves != scene->tree.moves || toward.x != order->toward_viewer.x ||
                    toward.y != order->toward_viewer.y || toward.z != order->toward_viewer.z;
    order->tree_moves = scene->tree.moves;
    order->toward_viewer = toward;
    order->stale = order->stale && !gr_sprite_order_rebuild(scene);
    return !order->stale;
}

// ---- Draws: the objects' runs, cut wherever a stamp ranks between two of their sprites

static const gr_look *object_look(const gr_sprites *sprites, uint32_t place) {
    return &sprites->looks.items[sprites->set->order.items[place]];
}

static const gr_look *stamp_look(const gr_sprites *sprites, uint32_t place) {
    return &sprites->stamps.items[sprites->stamp_set->order.items[place]].look;
}

static bool add_draw(const gr_sprites *sprites, goral_draw_list *list, gr_sprite_set *set,
                     const gr_look *look, gr_run run) {
    int32_t page = gr_look_page(sprites, look, set->frames.items[set->order.items[run.first]]);
    return gr_draw_list_add_sprites(
        list,
        (gr_sprite_draw){set, run.first, run.count, gr_look_material(sprites, look), .page = page});
}

// Draws the stamps from `*next` on that rank below `rank`.
static bool add_stamps_below(const gr_sprites *sprites, goral_draw_list *list, uint32_t *next,
                             uint64_t rank) {
    for (; *next < sprites->stamps.count && gr_look_rank(stamp_look(sprites, *next)) < rank;
         ++*next)
        if (!add_draw(sprites, list, sprites->stamp_set, stamp_look(sprites, *next),
                      (gr_run){*next, 1}))
            return false;
    return true;
}

static uint32_t count_up_to(const gr_sprites *sprites, gr_run run, uint32_t rank) {
    uint32_t low = 0;
    while (low < run.count) {
        uint32_t middle = (low + run.count) / 2;
        if (gr_look_rank(object_look(sprites, run.first + middle)) <= rank)
            low = middle + 1;
        else
            run.count = middle;
    }
    return low;
}

static bool add_draws(const gr_sprites *sprites, goral_draw_list *list) {
    uint32_t stamp = 0;
    for (uint32_t i = 0; sprites->set && i < sprites->order.runs.count; i++) {
        for (gr_run rest = sprites->order.runs.items[i]; rest.count;) {
            const gr_look *look = object_look(sprites, rest.first);
            if (!add_stamps_below(sprites, list, &stamp, gr_look_rank(look)))
                return false;
            gr_run part = rest;
            if (stamp < sprites->stamps.count)
                part.count = count_up_to(sprites, rest, gr_look_rank(stamp_look(sprites, stamp)));
            if (!add_draw(sprites, list, sprites->set, look, part))
                return false;
            rest = (gr_run){rest.first + part.count, rest.count - part.count};
        }
    }
    return add_stamps_below(sprites, list, &stamp, UINT64_MAX);
}

bool gr_sprites_draw(goral_scene *scene, const gr_picture *picture) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    return (!sprites->set || refresh_records(scene, picture)) &&
           gr_stamps_begin_picture(scene, picture->list->view.again) &&
           add_draws(sprites, picture->list);
}

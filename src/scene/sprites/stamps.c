// Frames drawn with no object.
#include "scene/sprites/stamps.h"

#include "scene/placement.h"
#include "scene/sprites/look.h"
#include "scene/sprites/playback.h"

#include <stdlib.h>

static bool add_stamp(goral_scene *scene, const goral_frame_draw *draw, goral_error *error) {
    gr_stamp stamp = {.transform =
                          gr_transform_from_desc(draw->position, draw->rotation, draw->scale),
                      .frame = (uint16_t)draw->frame,
                      .from_step = scene->transforms.in_step};
    if (!gr_transform_check(&stamp.transform, error) ||
        !gr_look_pack(scene, draw->sheet, &draw->look, &stamp.look, error))
        return false;
    bool valid = gr_frame_check(draw->sheet, draw->frame, error);
    bool kept = valid && !draw->look.hidden &&
                gr_array_push(&scene->allocator, &gr_sprites_of(scene)->stamps, stamp);
    if (!kept)
        gr_look_drop(scene, &stamp.look);
    return valid && (kept || draw->look.hidden || gr_out_of_memory(error));
}

bool goral_scene_draw_frame(goral_scene *scene, const goral_frame_draw *draw) {
    return add_stamp(scene, draw ? draw : &(goral_frame_draw){0}, &scene->error) ||
           gr_scene_report(scene);
}

// Those from outside a step go once they have been shown, whatever `from_step` says.
static void drop_stamps(goral_scene *scene, bool from_step) {
    gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sprites->stamps.count; i++) {
        const gr_stamp *stamp = &sprites->stamps.items[i];
        if (stamp->from_step ? from_step : stamp->shown)
            gr_look_drop(scene, &stamp->look);
        else
            sprites->stamps.items[kept++] = *stamp;
    }
    sprites->stamps.count = kept;
}

void gr_stamps_begin_step(goral_scene *scene) {
    drop_stamps(scene, true);
}

static int compare_keys(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

bool gr_stamps_begin_picture(goral_scene *scene, bool again) {
    gr_sprites *sprites = gr_sprites_of(scene);
    for (uint32_t i = 0; i < sprites->stamps.count; i++)
        again &= sprites->stamps.items[i].from_step || sprites->stamps.items[i].shown;
    if (!again)
        drop_stamps(scene, false);
    uint32_t count = sprites->stamps.count;
    if (!count)
        return true;
    if (!sprites->stamp_set)
        sprites->stamp_set = gr_sprite_set_create(&scene->allocator);
    gr_sprite_set *set = sprites->stamp_set;
    if (!set || !gr_sprite_set_reserve(set, count) ||
        !gr_array_reserve(&scene->allocator, &sprites->stamp_keys, count))
        return false;

    set->count = count;
    uint64_t *keys = sprites->stamp_keys.items;
    bool sorted = true;
    for (uint32_t i = 0; i < count; i++) {
        gr_stamp *stamp = &sprites->stamps.items[i];
        goral_mat4 world = goral_mat4_from_transform(stamp->transform);
        set->positions.items[i] = stamp->transform.position;
        set->frames.items[i] = stamp->frame;
        set->shapes.items[i] = gr_look_shape(&stamp->look, &world, gr_scene_pixels_per_unit(scene));
        keys[i] = (uint64_t)gr_look_rank(&stamp->look) << 32 | i;
        sorted &= i == 0 || keys[i - 1] < keys[i];
        stamp->shown = true;
    }
    if (!sorted)
        qsort(keys, count, sizeof *keys, compare_keys);
    for (uint32_t i = 0; i < count; i++)
        set->order.items[i] = (uint32_t)keys[i];
    for (gr_stream stream = 0; stream < GR_STREAM_COUNT; stream++)
        gr_sprite_set_touch_all(set, stream);
    return true;
}

void gr_stamps_free(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    for (uint32_t i = 0; i < sprites->stamps.count; i++)
        gr_look_drop(scene, &sprites->stamps.items[i].look);
    gr_array_free(&scene->allocator, &sprites->stamps);
    gr_array_free(&scene->allocator, &sprites->stamp_keys);
    gr_shared_release(sprites->stamp_set);
}

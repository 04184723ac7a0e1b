// Frames drawn with no object.
#include "scene/sprites/stamps.h"

#include "scene/placement.h"
#include "scene/sprites/look.h"
#include "scene/sprites/playback.h"

static bool add_stamp(goral_scene *scene, const goral_frame_draw *draw, goral_error *error) {
    gr_stamp stamp = {.transform =
                          gr_transform_from_desc(draw->position, draw->rotation, draw->scale),
                      .frame = (uint16_t)draw->frame,
                      .material = draw->material,
                      .life = gr_stamp_begin(&scene->stamp_clock, scene->transforms.in_step)};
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
    goral_frame_draw latest = draw ? *draw : (goral_frame_draw){0};
    latest.sheet = gr_shared_latest(latest.sheet);
    gr_look_take_latest(latest.sheet, &latest.look);
    return add_stamp(scene, &latest, &scene->error) || gr_scene_report(scene);
}

void gr_stamps_drop_old(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sprites->stamps.count; i++) {
        const gr_stamp *stamp = &sprites->stamps.items[i];
        if (gr_stamp_is_over(&scene->stamp_clock, stamp->life))
            gr_look_drop(scene, &stamp->look);
        else
            sprites->stamps.items[kept++] = *stamp;
    }
    sprites->stamps.count = kept;
}

bool gr_stamps_draw(const gr_picture *picture) {
    const goral_scene *scene = picture->scene;
    const gr_sprites *sprites = gr_sprites_of(scene);
    uint32_t first = 0;
    if (sprites->stamps.count &&
        !gr_draw_list_add_records(picture->list, sprites->stamps.count, &first))
        return false;
    gr_sprite_set *set = picture->list->scratch;
    for (uint32_t i = 0; i < sprites->stamps.count; i++) {
        const gr_stamp *stamp = &sprites->stamps.items[i];
        const gr_look *look = &stamp->look;
        goral_mat4 world = goral_mat4_from_transform(stamp->transform);
        set->positions.items[first + i] = stamp->transform.position;
        set->frames.items[first + i] = stamp->frame;
        set->shapes.items[first + i] = gr_look_shape(scene, look, &world);
        gr_piece piece = {look->layer,
                          look->order,
                          stamp->transform.position,
                          .tie = GR_TIE_STAMPS + stamp->life.turn,
                          .slot = gr_hierarchy_slot(&scene->tree, stamp->material),
                          .set = set,
                          .first = first + i,
                          .count = 1,
                          .style = gr_look_style(sprites, look),
                          .page = gr_look_page(sprites, look, stamp->frame)};
        if (!gr_picture_add(picture, &piece))
            return false;
    }
    return true;
}

void gr_stamps_free(goral_scene *scene) {
    gr_sprites *sprites = gr_sprites_of(scene);
    for (uint32_t i = 0; i < sprites->stamps.count; i++)
        gr_look_drop(scene, &sprites->stamps.items[i].look);
    gr_array_free(&scene->allocator, &sprites->stamps);
}

// Picks sprites from the very records, in the very order, that a renderer would be given.
#include "draw/billboard.h"
#include "scene/pick/finders.h"
#include "scene/pick/frame.h"
#include "scene/sprites/order.h"
#include "scene/sprites/records.h"

static goral_vec2 pivot_of(const gr_region *region, uint32_t packed) {
    if (packed == GR_FRAME_PIVOT)
        return (goral_vec2){region->pivot_x, region->pivot_y};
    return (goral_vec2){(float)(int16_t)(packed & 0xFFFF) / GR_PIVOT_ONE,
                        (float)(int16_t)(packed >> 16) / GR_PIVOT_ONE};
}

// `facing` is null but for billboards.
static bool pick_sprite(gr_search *s, const gr_sprite_style *style, const goral_mat4 *facing,
                        uint32_t place) {
    const goral_scene *scene = s->picture.scene;
    const gr_sprites *sprites = gr_sprites_of(scene);
    const gr_sprite_set *set = sprites->set;
    uint32_t index = set->order.items[place];
    if (!gr_search_turn_to(s, sprites->looks.items[index].layer))
        return true;
    const gr_sprite_shape *shape = &set->shapes.items[index];
    int32_t frame = set->frames.items[index];
    const gr_region *region = &style->atlas->regions[frame];
    gr_card card =
        gr_frame_card(region, pivot_of(region, shape->pivot), set->positions.items[index],
                      shape->right, goral_vec3_scale(shape->up, -1));
    if (facing) {
        card.across = goral_mat4_transform_vector(*facing, card.across);
        card.down = goral_mat4_transform_vector(*facing, card.down);
    }
    if (gr_card_is_far(&s->probe, &card))
        return true;
    gr_probe probe = s->probe;
    gr_search_snap(s, &probe, &card.origin, gr_nudge_of(style->filter));
    gr_corner at;
    if (!gr_frame_hit(&probe, &card, style, frame,
                      gr_search_least_alpha(s, style->blend, shape->tint), &at))
        return true;
    gr_find find = gr_search_find_on(s, GORAL_HIT_SPRITE, sprites->members.slots.items[index],
                                     &card, NULL, at);
    find.key = gr_sprite_key(scene, index, s->picture.lens.toward_viewer);
    find.tie = GR_TIE_SPRITES;
    find.turn = place;
    return gr_search_keep(s, &find);
}

bool gr_pick_sprites(gr_search *s) {
    goral_scene *scene = s->picture.scene;
    const gr_sprites *sprites = gr_sprites_of(scene);
    if (!sprites->members.slots.count)
        return true;
    // With no end to this picture, the next real one finds the same objects changed.
    gr_transforms_begin_picture(&scene->transforms, &scene->tree);
    gr_sprite_order_begin_picture(scene, gr_records_refresh(scene, s->lag), s->lag);
    const gr_sequence *sequence = gr_sprite_sequence(scene, s->picture.lens.toward_viewer);
    if (!sequence)
        return false;
    for (uint32_t i = 0; i < sequence->runs.count; i++) {
        gr_run run = sequence->runs.items[i];
        const gr_sprite_style *style =
            gr_look_style(sprites, &sprites->looks.items[sprites->set->order.items[run.first]]);
        goral_mat4 facing = gr_billboard_facing(style->billboard, s->picture.lens.facing);
        for (uint32_t place = run.first; place < run.first + run.count; place++)
            if (!pick_sprite(s, style, style->billboard ? &facing : NULL, place))
                return false;
    }
    return true;
}

// Picks sprites from the very records, in the very order, that a renderer would be given.
#include "draw/billboard.h"
#include "scene/pick/finders.h"
#include "scene/pick/frame.h"
#include "scene/sprites/order.h"
#include "scene/sprites/records.h"

#include <float.h>

// As in gr_card_is_far: for the nudge, and for snapping.
#define SPARE_PIXELS 2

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

// Leaves the places in the sequence of those that lie near the pick as the sieve's `found`.
static void sift(gr_search *s, gr_sieve *sieve, const gr_sequence *sequence) {
    const goral_scene *scene = s->picture.scene;
    gr_cull_counts unread = {0};
    sieve->found.count = 0;
    for (uint32_t i = 0; i < sieve->bins.count; i++) {
        const gr_bin *bin = &sieve->bins.items[i];
        bool is_plain = bin->layer == GR_PLAIN_LAYERS;
        if (is_plain ? !s->picture.lens.shows_world : !gr_search_turn_to(s, bin->layer))
            continue;
        const gr_probe *probe = is_plain ? &s->world : &s->probe;
        double away = fabs(probe->x.offset) + fabs(probe->y.offset) + fabs(probe->z.offset);
        goral_plane planes[6];
        int32_t count = gr_probe_float_planes(probe, SPARE_PIXELS * probe->pixel,
                                              8 * FLT_EPSILON * away, planes);
        gr_sieve_search(sieve, bin, gr_sprites_of(scene)->set->positions.items, scene->simd, planes,
                        count, &unread);
    }
    gr_sieve_rank(sieve, sequence->places.items);
}

// With a sieve, only those that it has found, from `*next` on.
static bool pick_run(gr_search *s, const gr_sequence *sequence, gr_run run, const gr_sieve *sieve,
                     uint32_t *next) {
    const gr_sprites *sprites = gr_sprites_of(s->picture.scene);
    const gr_sprite_style *style = NULL;
    goral_mat4 facing;
    for (; !sieve || *next < sieve->found.count; ++*next) {
        uint32_t place = sequence->first + (sieve ? sieve->found.items[*next] : *next);
        if (place >= run.first + run.count)
            break;
        if (!style) {
            style = gr_look_style(sprites, &sprites->looks.items[sprites->set->order.items[place]]);
            facing = gr_billboard_facing(style->billboard, s->picture.lens.facing);
        }
        if (!pick_sprite(s, style, style->billboard ? &facing : NULL, place))
            return false;
    }
    return true;
}

bool gr_pick_sprites(gr_search *s) {
    goral_scene *scene = s->picture.scene;
    gr_sprites *sprites = gr_sprites_of(scene);
    if (!sprites->members.slots.count)
        return true;
    // With no end to this picture, the next real one finds the same objects changed.
    gr_transforms_begin_picture(&scene->transforms, &scene->tree);
    if (!gr_records_refresh(scene, s->lag))
        return false;
    gr_sieve *sieve = sprites->bounds.is_sifted ? &sprites->bounds.sieve : NULL;
    const gr_sequence *sequence =
        gr_sprite_sequence(scene, s->picture.lens.toward_viewer, sieve != NULL);
    if (!sequence)
        return false;
    if (sieve)
        sift(s, sieve, sequence);
    for (uint32_t i = 0, next = 0; i < sequence->runs.count; i++)
        if (!pick_run(s, sequence, sequence->runs.items[i], sieve, &next))
            return false;
    return true;
}

// Picks the sprites in view out of the order of all or, if that is out of date and they are few,
// sorts them by themselves.
#include "scene/sprites/in_view.h"

#include "scene/sprites/bounds.h"
#include "scene/sprites/order.h"

enum {
    FEW = 8 // they are few if there are this many sprites for each in view
};

// `places` rise, and count from the start of `whole`.
static bool copy_runs(const goral_allocator *allocator, const gr_sequence *whole,
                      const gr_index_array *places, gr_sequence *part) {
    part->runs.count = 0;
    const gr_run *run = whole->runs.items;
    for (uint32_t first = 0, end = 0; first < places->count; first = end) {
        while (run->first + run->count <= whole->first + places->items[first])
            run++;
        uint32_t limit = run->first + run->count - whole->first;
        if (places->items[places->count - 1] < limit)
            end = places->count;
        while (end < places->count && places->items[end] < limit)
            end++;
        if (!gr_array_push(allocator, &part->runs, (gr_run){part->first + first, end - first}))
            return false;
    }
    return true;
}

static bool pick_out(goral_scene *scene, gr_sieve *sieve, const gr_sequence *whole,
                     gr_sequence *part) {
    gr_sprite_set *set = gr_sprites_of(scene)->set;
    gr_sieve_rank(sieve, whole->places.items);
    const gr_index_array places = sieve->found;
    const uint32_t *from = set->order.items + whole->first;
    uint32_t *to = set->order.items + part->first;
    for (uint32_t i = 0; i < places.count; i++)
        to[i] = from[places.items[i]];
    gr_sprite_set_touch_run(set, GR_STREAM_ORDER, part->first, places.count);
    return copy_runs(&scene->allocator, whole, &places, part) &&
           gr_sequence_list_shaded(scene, part, places.count);
}

// `*sorted` is false if their order depends on sprites that are out of view.
static bool sort_apart(goral_scene *scene, gr_sieve *sieve, gr_sequence *part, bool *sorted) {
    gr_sprites *sprites = gr_sprites_of(scene);
    gr_lineup *lineup = &sprites->order.lineup;
    if (!gr_lineup_update(lineup, scene, &sprites->members))
        return false;
    gr_sieve_rank(sieve, lineup->turns.items);
    for (uint32_t i = 0; i < sieve->found.count; i++)
        sieve->found.items[i] = lineup->order.items[sieve->found.items[i]];
    return gr_sprite_sort_some(scene, &sieve->found, part, sorted);
}

// Null if out of memory.
static const gr_sequence *fill_part(goral_scene *scene, gr_sieve *sieve,
                                    const gr_outlook *outlook) {
    gr_sprites *sprites = gr_sprites_of(scene);
    goral_vec3 toward = outlook->toward_viewer;
    uint32_t number;
    if (!gr_sprite_order_take_part(scene, &number))
        return NULL;
    gr_sequence *part = &sprites->order.sequences.items[number];
    part->outlook = *outlook;
    part->toward_viewer = toward;
    part->stale = true;
    bool sorted = false;
    if (sieve->found.count <= sprites->set->count / FEW && !gr_sprite_order_holds(scene, toward) &&
        !sort_apart(scene, sieve, part, &sorted))
        return NULL;
    if (!sorted) {
        const gr_sequence *whole = gr_sprite_sequence(scene, toward, true);
        part = &sprites->order.sequences.items[number]; // which that may have moved
        if (!whole || !pick_out(scene, sieve, whole, part))
            return NULL;
    }
    part->stale = false;
    return part;
}

const gr_sequence *gr_sprites_in_view(const gr_picture *picture) {
    goral_scene *scene = picture->scene;
    const gr_lens *lens = &picture->lens;
    gr_outlook outlook = {lens->world_to_clip, lens->screen_layers, lens->eye,
                          lens->toward_viewer, lens->size,          lens->density,
                          lens->pixel,         lens->shows_world,   scene->layer_edits};
    const gr_sequence *kept = gr_sprite_order_find_part(scene, &outlook);
    if (kept)
        return kept;
    gr_sieve *sieve;
    if (!gr_sprites_sift(picture, &sieve))
        return NULL;
    return sieve ? fill_part(scene, sieve, &outlook)
                 : gr_sprite_sequence(scene, lens->toward_viewer, false);
}

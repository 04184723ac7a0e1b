// Cuts the sprites' runs wherever the layer or the material changes, or a piece lies between two.
#include "scene/sprites/merge.h"

#include "scene/materials/shading.h"
#include "scene/sprites/in_view.h"
#include "scene/sprites/sort.h"

// The greatest key of a sprite that is drawn before this piece.
static uint64_t last_key_before(const gr_placed_piece *placed) {
    return placed->key - (placed->piece.tie < GR_TIE_SPRITES);
}

// Draws the pieces from `*next` on that come before a sprite with this key.
static bool emit_pieces(const gr_picture *picture, uint32_t *next, uint64_t key) {
    const goral_scene *scene = picture->scene;
    for (; *next < scene->pieces.count && last_key_before(gr_sorted_piece(scene, *next)) < key;
         ++*next)
        if (!gr_picture_emit(picture, &gr_sorted_piece(scene, *next)->piece))
            return false;
    return true;
}

static uint64_t key_at(const gr_picture *picture, uint32_t place) {
    return gr_sprite_key(picture->scene, gr_sprites_of(picture->scene)->set->order.items[place],
                         picture->lens.toward_viewer);
}

// Of a run whose first key is not above `last_key`.
static uint32_t count_up_to(const gr_picture *picture, gr_run run, uint64_t last_key) {
    if (key_at(picture, run.first + run.count - 1) <= last_key)
        return run.count;
    uint32_t low = 1;
    while (low < run.count) {
        uint32_t middle = (low + run.count) / 2;
        if (key_at(picture, run.first + middle) <= last_key)
            low = middle + 1;
        else
            run.count = middle;
    }
    return low;
}

static uint32_t slot_at(const gr_sprites *sprites, uint32_t place) {
    return sprites->members.slots.items[sprites->set->order.items[place]];
}

typedef struct merging {
    const gr_sequence *sequence;
    uint32_t next_piece, next_shaded;
} merging;

// Shortens a part to the sprites at its start that have no material, or that all have like ones.
static void cut_at_material(const goral_scene *scene, merging *m, gr_piece *part) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    const gr_index_array *shaded = &m->sequence->shaded;
    if (m->next_shaded == shaded->count)
        return;
    if (shaded->items[m->next_shaded] > part->first) {
        part->count = GR_MIN(part->count, shaded->items[m->next_shaded] - part->first);
        return;
    }
    part->slot = slot_at(sprites, part->first);
    const gr_material *first = gr_material_in(scene, part->slot);
    uint32_t count = 1;
    while (count < part->count &&
           gr_materials_alike(first, gr_material_in(scene, slot_at(sprites, part->first + count))))
        count++;
    part->count = count;
    m->next_shaded += count;
}

static bool emit_run(const gr_picture *picture, gr_run run, merging *m) {
    uint32_t *next_piece = &m->next_piece;
    const uint64_t rest_of_layer = (UINT64_C(1) << 48) - 1;
    const goral_scene *scene = picture->scene;
    const gr_sprites *sprites = gr_sprites_of(scene);
    while (run.count) {
        uint64_t key = key_at(picture, run.first);
        if (!emit_pieces(picture, next_piece, key))
            return false;
        uint64_t last_key = key | rest_of_layer;
        if (*next_piece < scene->pieces.count)
            last_key = GR_MIN(last_key, last_key_before(gr_sorted_piece(scene, *next_piece)));

        uint32_t index = sprites->set->order.items[run.first];
        const gr_look *look = &sprites->looks.items[index];
        gr_piece part = {.layer = look->layer,
                         .set = sprites->set,
                         .first = run.first,
                         .count = count_up_to(picture, run, last_key),
                         .style = gr_look_style(sprites, look),
                         .page = gr_look_page(sprites, look, sprites->set->frames.items[index])};
        cut_at_material(scene, m, &part);
        if (!gr_picture_emit(picture, &part))
            return false;
        if (gr_lens_shows(scene, &picture->lens, part.layer))
            picture->counts->sprites_drawn += (int32_t)part.count;
        run = (gr_run){run.first + part.count, run.count - part.count};
    }
    return true;
}

bool gr_sprites_merge(const gr_picture *picture) {
    const goral_scene *scene = picture->scene;
    merging m = {0};
    if (gr_sprites_of(scene)->members.slots.count) {
        m.sequence = gr_sprites_in_view(picture);
        if (!m.sequence)
            return false;
        for (uint32_t i = 0; i < m.sequence->runs.count; i++)
            if (!emit_run(picture, m.sequence->runs.items[i], &m))
                return false;
    }
    for (; m.next_piece < scene->pieces.count; m.next_piece++)
        if (!gr_picture_emit(picture, &gr_sorted_piece(scene, m.next_piece)->piece))
            return false;
    return true;
}

// Gathers a pass's pieces, sorts them, and turns each into a draw.
#include "scene/picture.h"

#include "base/sort.h"
#include "scene/layers.h"
#include "scene/materials/shading.h"

bool gr_picture_add(const gr_picture *picture, const gr_piece *piece) {
    goral_scene *scene = picture->scene;
    if (!piece->count || (piece->set && !gr_lens_shows(scene, &picture->lens, piece->layer)))
        return true;
    gr_placed_piece placed = {
        gr_sort_key(scene, piece->layer, piece->order, piece->origin, picture->lens.toward_viewer),
        0, *piece};
    if (piece->tie >= GR_TIE_STAMPS && gr_layer_find(scene, piece->layer)->sort != GORAL_SORT_Y)
        placed.key |= UINT32_MAX;
    if (piece->to_world) {
        if (!gr_array_push(&scene->allocator, &scene->piece_matrices, *piece->to_world))
            return false;
        placed.matrix = scene->piece_matrices.count;
    }
    return gr_array_reserve(&scene->allocator, &scene->piece_order,
                            (size_t)scene->pieces.count + 1) &&
           gr_array_push(&scene->allocator, &scene->pieces, placed);
}

static bool precedes(const void *pieces, uint32_t first, uint32_t second) {
    const gr_placed_piece *a = (const gr_placed_piece *)pieces + first;
    const gr_placed_piece *b = (const gr_placed_piece *)pieces + second;
    return a->key != b->key               ? a->key < b->key
           : a->piece.tie != b->piece.tie ? a->piece.tie < b->piece.tie
                                          : first < second;
}

void gr_picture_sort(const gr_picture *picture) {
    const goral_scene *scene = picture->scene;
    gr_placed_piece *all = scene->pieces.items;
    for (uint32_t i = 0; i < scene->pieces.count; i++) {
        all[i].piece.to_world =
            all[i].matrix ? &scene->piece_matrices.items[all[i].matrix - 1] : NULL;
        scene->piece_order.items[i] = i;
    }
    gr_sort_indices(scene->piece_order.items, scene->pieces.count, precedes, all);
}

bool gr_picture_emit(const gr_picture *picture, const gr_piece *piece) {
    goral_draw_list *list = picture->list;
    if (!piece->set)
        return gr_draw_list_add(
            list, (gr_draw){.first = piece->first, .count = piece->count, .batch = piece->batch});
    const gr_pass *pass = gr_picture_pass(picture);
    const gr_world *world = gr_world_of(list, pass);
    gr_layer_view seen = gr_lens_layer(picture->scene, &picture->lens, piece->layer);
    if (!seen.shown)
        return true;
    bool lit = seen.lit && pass->light_count;
    bool has_parts = world && world->has_parts;
    gr_space space = {piece->to_world ? *piece->to_world : goral_mat4_identity(),
                      seen.world_to_clip,
                      .layer = lit ? piece->layer : 0,
                      .lit = lit,
                      .rigid = piece->to_world != NULL,
                      .is_backdrop = has_parts && piece->layer < 0,
                      .is_tested = has_parts && piece->layer >= 0 && !seen.screen,
                      .is_fogged = world && world->has_fog && !seen.screen};
    space.to_world.m[12] += seen.shift.x;
    space.to_world.m[13] += seen.shift.y;
    gr_draw draw = {piece->set, piece->first, piece->count, piece->style, .page = piece->page};
    return gr_draw_list_add_space(list, &space, &draw.space) &&
           gr_shading_resolve(picture->scene, piece->slot, list, &draw.shading) &&
           gr_draw_list_add(list, draw);
}

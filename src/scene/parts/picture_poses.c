// Poses a model when a pass first draws a part of it, and keeps the result for its other parts and
// the other passes. Models at rest that look alike share one pose.
#include "scene/parts/picture_poses.h"

#include "scene/animation/posed.h"
#include "scene/parts/posing.h"

enum {
    JOINT_TEXELS = sizeof(gr_affine) / sizeof(goral_vec4)
};

void gr_picture_poses_begin(gr_picture_poses *poses) {
    while (poses->keys.count)
        poses->firsts.items[poses->keys.items[--poses->keys.count]] = 0;
    poses->pieces.count = 0;
}

void gr_picture_poses_free(gr_picture_poses *poses, const goral_allocator *allocator) {
    gr_array_free(allocator, &poses->firsts);
    gr_array_free(allocator, &poses->keys);
    gr_array_free(allocator, &poses->pieces);
}

static uint32_t find(const gr_picture_poses *poses, uint32_t key) {
    return key < poses->firsts.capacity ? poses->firsts.items[key] : 0;
}

static bool keep(gr_picture_poses *poses, const goral_allocator *allocator, uint32_t key,
                 uint32_t first) {
    if (!gr_array_reserve(allocator, &poses->firsts, (size_t)key + 1) ||
        !gr_array_push(allocator, &poses->keys, key))
        return false;
    poses->firsts.items[key] = first;
    return true;
}

// There is room for them.
static gr_span add_morphs(goral_draw_list *list, const goral_geometry *geometry,
                          gr_deformation deformation) {
    uint32_t first = list->poses.count;
    for (int32_t i = 0; i < deformation.weight_count; i++) {
        const gr_morph_reach *reach = &geometry->morph_reaches[i];
        if (deformation.weights[i] == 0 || !reach->count)
            continue;
        gr_morph_use use = {deformation.weights[i], reach->first, reach->count, reach->start};
        memcpy(&list->poses.items[list->poses.count++], &use, sizeof use);
    }
    return (gr_span){first, list->poses.count - first};
}

// Gives one more than the number of its first piece, or zero if out of memory.
static uint32_t add_model(const gr_picture *picture, uint32_t slot, const goral_model *model) {
    gr_picture_poses *poses = &gr_parts_of(picture->scene)->picture_poses;
    goral_draw_list *list = picture->list;
    uint32_t first = poses->pieces.count, palette = list->poses.count;
    size_t after_palette = palette + JOINT_TEXELS * (size_t)model->bind_count;
    if (!gr_array_reserve(&picture->scene->allocator, &poses->pieces,
                          (size_t)first + (size_t)model->part_count) ||
        !gr_array_reserve(&list->allocator, &list->poses, after_palette + model->morph_count))
        return 0;
    gr_stance stance =
        gr_posing_stance(picture->scene, slot,
                         model->bind_count ? (gr_affine *)(list->poses.items + palette) : NULL);
    list->poses.count = (uint32_t)after_palette;
    for (int32_t i = 0; i < model->part_count; i++) {
        const gr_rest_part *rest = &model->parts[i];
        gr_deformation deformation = gr_stance_deformation(&stance, rest);
        gr_shown_piece *piece = &poses->pieces.items[poses->pieces.count++];
        piece->palette = palette + JOINT_TEXELS * (uint32_t)rest->first_bind;
        piece->morphs = add_morphs(list, rest->geometry, deformation);
        piece->is_skinned = rest->is_skinned;
        piece->is_mirrored = gr_deformation_mirrors(rest->geometry, deformation);
        if (!rest->is_skinned)
            piece->to_model = stance.matrices[rest->node];
    }
    return first + 1;
}

// An object's key is even, and a look's is odd.
static uint32_t first_piece(const gr_picture *picture, const gr_part *part) {
    goral_scene *scene = picture->scene;
    gr_picture_poses *poses = &gr_parts_of(scene)->picture_poses;
    uint32_t key = 2 * part->slot, first = find(poses, key);
    if (!first && !gr_scene_posed(scene, part->slot).now) {
        key = 2 * gr_figure_in(gr_figures_of(scene, GR_PART_OF_MODEL), part->slot)->look + 1;
        first = find(poses, key);
    }
    if (first)
        return first;
    first = add_model(picture, part->slot, part->model);
    return first && keep(poses, &scene->allocator, key, first) ? first : 0;
}

const gr_shown_piece *gr_picture_pose(const gr_picture *picture, gr_part *part) {
    uint32_t first = first_piece(picture, part);
    if (!first)
        return NULL;
    const gr_shown_piece *piece = gr_parts_of(picture->scene)->picture_poses.pieces.items +
                                  (first - 1) + (part->posed - part->model->parts);
    if (!piece->is_skinned)
        gr_part_enter_node(part, &piece->to_model);
    return piece;
}

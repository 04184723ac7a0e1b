// Draws a scene: a pass for each camera that has somewhere to draw.
#include "scene/camera.h"
#include "scene/layers.h"
#include "scene/motion/motion.h"
#include "scene/parts/parts.h"
#include "scene/parts/picture.h"
#include "scene/physics/step.h"
#include "scene/sprites/merge.h"

typedef struct camera_list {
    uint32_t slots[GR_MOST_CAMERAS_DRAWN];
    uint32_t count;
} camera_list;

// Those but the scene's own that draw, in the hierarchy's order.
static bool list_other_cameras(goral_scene *scene, uint32_t own, camera_list *list) {
    const gr_index_array *slots = gr_camera_slots(scene);
    list->count = 0;
    for (uint32_t i = 0; i < slots->count; i++) {
        uint32_t slot = slots->items[i];
        const goral_camera_desc *camera = gr_camera_in(scene, slot);
        if (slot == own || !gr_camera_has_output(camera))
            continue;
        if (list->count == GR_MOST_CAMERAS_DRAWN)
            return gr_scene_fail(scene, GORAL_ERROR_LIMIT,
                                 "%d cameras may have a viewport or a target",
                                 GR_MOST_CAMERAS_DRAWN);
        uint32_t at = list->count++;
        for (; at > 0 && gr_hierarchy_precedes(&scene->tree, slot, list->slots[at - 1]); at--)
            list->slots[at] = list->slots[at - 1];
        list->slots[at] = slot;
    }
    return true;
}

// The sky may take the place of an opaque `background`.
static bool add_pass(gr_picture *picture, gr_lens lens, goral_color background) {
    goral_scene *scene = picture->scene;
    goral_draw_list *list = picture->list;
    gr_pass pass = {
        .target = lens.camera.target,
        .viewport = lens.viewport,
        .area = lens.area,
        .size = lens.size,
        .background = lens.camera.background.set ? lens.camera.background.value : background,
        .snaps = gr_camera_is_pixel_perfect(&lens.camera),
        .facing = lens.facing,
        .time = GR_MAX(goral_scene_time(scene) - (double)(list->view.lag * gr_scene_dt(scene)), 0),
        .first_draw = list->draws.count,
        .first_light = list->lights.count,
    };
    if (!gr_array_push(&list->allocator, &list->passes, pass))
        return false;
    picture->lens = lens;
    scene->pieces.count = scene->piece_matrices.count = 0;
    if (!gr_picture_add_world(picture, background.a >= 1))
        return false;
    for (uint32_t i = 0; i < GR_ENGINE_TYPES; i++) {
        gr_type *type = scene->types.items[i];
        if (type->calls->draw && !type->calls->draw(type, picture))
            return false;
    }
    gr_picture_sort(picture);
    bool merged = gr_sprites_merge(picture);
    picture->number++;
    return merged;
}

static bool add_other_passes(gr_picture *picture, const gr_hud *hud, const camera_list *others,
                             bool with_target, goral_color background) {
    for (uint32_t i = 0; i < others->count; i++)
        if ((gr_camera_in(picture->scene, others->slots[i])->target != NULL) == with_target &&
            !add_pass(picture,
                      gr_lens_with_hud(picture->scene, hud, others->slots[i], &picture->list->view),
                      background))
            return false;
    return true;
}

static bool add_hud_pass(gr_picture *picture, const gr_hud *hud, gr_hud_place place) {
    return gr_layer_mask_is_empty(&hud->at[place]) ||
           add_pass(picture, gr_lens_of_hud(picture->scene, hud, place, &picture->list->view),
                    (goral_color){0});
}

static bool add_passes(goral_scene *scene, goral_draw_list *list, const gr_hud *hud,
                       const camera_list *others) {
    goral_color ground = gr_scene_ground(scene);
    bool is_first = !list->background.set;
    if (is_first)
        list->background = (goral_optional_color)GORAL_SET(ground);

    gr_picture picture = {.scene = scene, .list = list, .counts = gr_parts_counts(scene)};
    gr_lens lens = gr_lens_with_hud(scene, hud, hud->own, &list->view);
    // The list's background is there already, but for a pass that is drawn apart.
    bool needs_ground = is_first && ground.a >= 1 &&
                        (gr_camera_is_pixel_perfect(&lens.camera) || gr_parts_count(scene));
    const goral_color clear = {0};
    return add_other_passes(&picture, hud, others, true, ground) &&
           add_pass(&picture, lens, needs_ground ? ground : clear) &&
           add_other_passes(&picture, hud, others, false, ground) &&
           add_hud_pass(&picture, hud, GR_HUD_OVER) && add_hud_pass(&picture, hud, GR_HUD_SHARP);
}

// What was drawn for the last picture is still there, if this is the same one again.
static bool draw_debugging(goral_scene *scene, bool again) {
    if (again && scene->debugged_before == scene->steps + 1)
        return true;
    scene->debugged_before = scene->steps + 1;
    return (!scene->settings.show_colliders || gr_colliders_draw(scene)) &&
           (!scene->settings.show_motion || gr_motion_draw(scene));
}

bool goral_scene_draw(goral_scene *scene, goral_draw_list *list) {
    if (scene->callbacks)
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                             "a scene cannot be drawn from one of its own behaviours");
    gr_hud hud = gr_hud_of(scene);
    camera_list others;
    if (!list_other_cameras(scene, hud.own, &others))
        return false;
    if (!draw_debugging(scene, list->view.again))
        return gr_scene_out_of_memory(scene);
    gr_stamp_clock_picture(&scene->stamp_clock, list->view.again);
    gr_transforms_begin_picture(&scene->transforms, &scene->tree);
    for (uint32_t i = 0; i < GR_ENGINE_TYPES; i++) {
        gr_type *type = scene->types.items[i];
        if (type->calls->prepare && !type->calls->prepare(scene, type, &list->view))
            return gr_scene_out_of_memory(scene);
    }
    if (!add_passes(scene, list, &hud, &others))
        return gr_scene_out_of_memory(scene);
    gr_transforms_end_picture(&scene->transforms);
    return true;
}

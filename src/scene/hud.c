// Shares the screen layers out among a picture's passes.
#include "scene/hud.h"

#include "scene/camera.h"

bool gr_layer_mask_is_empty(const gr_layer_mask *mask) {
    uint64_t any = 0;
    for (size_t i = 0; i < GR_COUNT_OF(mask->words); i++)
        any |= mask->words[i];
    return !any;
}

static bool claims(const goral_camera_desc *camera, const goral_layer_desc *layer) {
    return camera && camera->hud && gr_camera_covers(camera, layer->layer);
}

// `own` is the slot of the scene's camera.
static gr_hud_place place_of(const goral_scene *scene, uint32_t own, const goral_layer_desc *layer,
                             uint32_t *camera) {
    const gr_index_array *slots = gr_camera_slots(scene);
    bool any_viewport = false;
    for (uint32_t i = 0; i < slots->count; i++) {
        *camera = slots->items[i];
        const goral_camera_desc *desc = gr_camera_in(scene, *camera);
        if (claims(desc, layer) && (*camera == own || gr_camera_has_output(desc)))
            return GR_HUD_IN_CAMERA;
        any_viewport |= !desc->target && desc->viewport.width > 0;
    }
    *camera = own;
    if (layer->layer < 0)
        return GR_HUD_IN_CAMERA;
    // A pass of its own costs a coarse picture another copy, so it has one only if need be.
    return layer->sharp ? GR_HUD_SHARP : any_viewport ? GR_HUD_OVER : GR_HUD_IN_CAMERA;
}

gr_hud_place gr_hud_place_of(const goral_scene *scene, const goral_layer_desc *layer,
                             uint32_t *camera) {
    return place_of(scene, gr_main_camera(scene), layer, camera);
}

static void add_layer(gr_layer_mask *mask, uint32_t place) {
    mask->words[place / 64] |= UINT64_C(1) << place % 64;
}

gr_hud gr_hud_of(const goral_scene *scene) {
    gr_hud hud = {.own = gr_main_camera(scene)};
    for (uint32_t i = 0; i < scene->layers.count; i++) {
        if (!scene->layers.items[i].screen)
            continue;
        uint32_t camera = 0;
        gr_hud_place place = place_of(scene, hud.own, &scene->layers.items[i], &camera);
        add_layer(&hud.at[place], i);
        if (place == GR_HUD_IN_CAMERA && camera == hud.own)
            add_layer(&hud.in_own, i);
    }
    return hud;
}

gr_layer_mask gr_hud_of_camera(const goral_scene *scene, const gr_hud *hud, uint32_t slot) {
    gr_layer_mask mask = slot == hud->own ? hud->in_own : (gr_layer_mask){0};
    const goral_camera_desc *camera = gr_camera_in(scene, slot);
    for (uint32_t i = 0; camera && camera->hud && i < scene->layers.count; i++)
        if (gr_layer_mask_has(&hud->at[GR_HUD_IN_CAMERA], i) &&
            claims(camera, &scene->layers.items[i]))
            add_layer(&mask, i);
    return mask;
}

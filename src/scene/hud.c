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

gr_hud_place gr_hud_place_of(const goral_scene *scene, const goral_layer_desc *layer,
                             uint32_t *camera) {
    uint32_t own = gr_main_camera(scene);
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

static gr_layer_mask gather(const goral_scene *scene, gr_hud_place place, uint32_t slot) {
    gr_layer_mask mask = {0};
    for (uint32_t i = 0; i < scene->layers.count; i++) {
        const goral_layer_desc *layer = &scene->layers.items[i];
        uint32_t camera = 0;
        bool shown = layer->screen && gr_hud_place_of(scene, layer, &camera) == place &&
                     (place != GR_HUD_IN_CAMERA || camera == slot ||
                      claims(gr_camera_in(scene, slot), layer));
        mask.words[i / 64] |= (uint64_t)shown << i % 64;
    }
    return mask;
}

gr_layer_mask gr_hud_of_camera(const goral_scene *scene, uint32_t slot) {
    return gather(scene, GR_HUD_IN_CAMERA, slot);
}

gr_layer_mask gr_hud_at(const goral_scene *scene, gr_hud_place place) {
    return gather(scene, place, 0);
}

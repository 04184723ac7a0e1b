// Which pass of a picture shows each screen layer.
#ifndef GR_SCENE_HUD_H
#define GR_SCENE_HUD_H

#include "scene/layers.h"

typedef enum gr_hud_place {
    GR_HUD_IN_CAMERA, // among the layers of the world
    GR_HUD_OVER,      // after all cameras
    GR_HUD_SHARP,     // after that, and never coarse
} gr_hud_place;

// A bit for each place in the scene's table of layers.
typedef struct gr_layer_mask {
    uint64_t words[GR_MOST_LAYERS / 64];
} gr_layer_mask;

static inline bool gr_layer_mask_has(const gr_layer_mask *mask, uint32_t place) {
    return mask->words[place / 64] >> place % 64 & 1;
}

bool gr_layer_mask_is_empty(const gr_layer_mask *mask);

// Also gives the slot of a camera that shows it, or of the scene's.
gr_hud_place gr_hud_place_of(const goral_scene *scene, const goral_layer_desc *layer,
                             uint32_t *camera);

// Worked out once for a picture or a pick.
typedef struct gr_hud {
    uint32_t own;                       // the slot of the scene's camera; zero for none
    gr_layer_mask at[GR_HUD_SHARP + 1]; // by place
    gr_layer_mask in_own;               // those that fall to the scene's camera
} gr_hud;

gr_hud gr_hud_of(const goral_scene *scene);
gr_layer_mask gr_hud_of_camera(const goral_scene *scene, const gr_hud *hud, uint32_t slot);

#endif

// Puts the game into a scene. It needs no window, so a test can play it.
#include "game.h"

// A step updates behaviours in this order, so the camera and the HUD see what has just happened.
static const goral_behaviour_desc *const behaviours[] = {
    &level_behaviour,   &hero_behaviour,   &slime_behaviour, &gem_behaviour,
    &flicker_behaviour, &follow_behaviour, &hud_behaviour,
};

bool game_load(goral_scene *scene, goral_assets *assets, goral_error *error) {
    for (int32_t i = 0; i < COUNT(behaviours); i++) {
        if (!goral_behaviour_register(scene, behaviours[i]).index) {
            *error = *goral_scene_error(scene);
            return false;
        }
    }
    return goral_scene_load(scene, assets, "dungeon/scene.json", error);
}

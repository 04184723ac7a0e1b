// Plays an Aseprite file in a window. The log says why, if anything fails.
#include <goral/goral.h>
int main(void) {
    goral_app_desc desc = {.title = "Hello", .root = ASSETS, .log.write = goral_log_to_stderr};
    goral_app *app = goral_app_create(&desc, NULL);
    if (!app)
        return 1;
    goral_scene *scene = goral_app_scene(app);
    goral_scene_settings settings = {.background = GORAL_SET({0.35f, 0.3f, 0.55f, 1})};
    goral_scene_set_settings(scene, &settings);
    goral_object hero = goral_object_create(scene, &(goral_object_desc){.position.y = -200});
    goral_sprite_desc sprite = {.clip = "walk", .look.pixels_per_unit = 1 / 8.0f};
    sprite.sheet = goral_sheet_load(goral_app_assets(app), "hero.aseprite", NULL);
    bool ok = sprite.sheet && goral_sprite_add(scene, hero, &sprite);
    while (ok && goral_app_frame(app)) {
    }
    ok = ok && goral_app_error(app)->code == GORAL_OK;
    goral_app_destroy(app);
    return ok ? 0 : 1;
}

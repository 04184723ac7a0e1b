// Plays an Aseprite file in a window. If anything fails, the log says why.
#include <goral/goral.h>

int main(void) {
    goral_app_desc desc = {.title = "Hello", .root = ASSETS, .log.write = goral_log_to_stderr};
    goral_app *app = goral_app_create(&desc, NULL);
    if (!app)
        return 1;
    goral_scene *scene = goral_app_scene(app);

    goral_object_desc place = {.position.y = -200, .scale = GORAL_SET({8, 8, 1})};
    goral_sprite_desc sprite = {.clip = "walk"};
    sprite.sheet = goral_sheet_load(goral_app_assets(app), "hero.aseprite", NULL);
    bool ok = goral_sprite_add(scene, goral_object_create(scene, &place), &sprite);

    while (ok && goral_app_frame(app)) {
    }
    goral_app_destroy(app);
    return ok ? 0 : 1;
}

// The dungeon: a lit, animated Tiled level with a HUD, played in a window or drawn to a picture.
#include "game.h"

#include <stdio.h>
#include <string.h>

static bool play(goral_app *app, goral_error *error) {
    while (goral_app_frame(app)) {
        if (goral_key_pressed(goral_app_input(app), GORAL_KEY_ESCAPE))
            goral_app_quit(app);
    }
    *error = *goral_app_error(app);
    return error->code == GORAL_OK;
}

// Input is plain data: this is a player who stands still, with the mouse on a slime.
static bool photograph(goral_app *app, const char *path, goral_error *error) {
    goral_input input = {.view_size = {1280, 720}, .mouse = {900, 520}, .mouse_motion = {1, 0}};
    for (int step = 0; step < 20; step++)
        goral_scene_step(goral_app_scene(app), &input);
    goral_image *picture = goral_app_capture(app, (goral_size){1280, 720}, error);
    bool saved = picture && goral_image_save_png(picture, path, error);
    goral_image_release(picture);
    return saved;
}

int main(int argc, char **argv) {
    const char *path = argc == 3 && strcmp(argv[1], "-o") == 0 ? argv[2] : NULL;
    if (argc > 1 && !path) {
        fputs("usage: dungeon [-o FILE.png]\n", stderr);
        return 2;
    }
    goral_error error = {0};
    goral_app_desc desc = {.title = "Goral: the arrows walk, the mouse aims the lantern",
                           .headless = path != NULL,
                           .root = ASSETS,
                           .log.write = goral_log_to_stderr};
    goral_app *app = goral_app_create(&desc, &error);
    bool ok = app && game_load(goral_app_scene(app), goral_app_assets(app), &error) &&
              (path ? photograph(app, path, &error) : play(app, &error));
    goral_app_destroy(app);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    return ok ? 0 : 1;
}

// The showcase: a scene file with prefabs and behaviours, played in a window or filmed to a GIF.
#include "behaviours.h"
#include "film.h"

#include <goral/goral.h>

#include <stdio.h>
#include <string.h>

// A step updates behaviours in this order, so the camera sees where the hero has gone, and the
// scenery sees where the camera has.
static const goral_behaviour_desc *const behaviours[] = {
    &hero_behaviour, &follow_behaviour, &parallax_behaviour, &lantern_behaviour, &swarm_behaviour,
};

static goral_app *create_app(bool headless, goral_error *error) {
    goral_app_desc desc = {.title = "Goral: the arrows walk, Space lights a lantern",
                           .headless = headless,
                           .root = ASSETS,
                           .log.write = goral_log_to_stderr};
    return goral_app_create(&desc, error);
}

static bool load(goral_app *app, goral_error *error) {
    goral_scene *scene = goral_app_scene(app);
    for (int32_t i = 0; i < COUNT(behaviours); i++) {
        if (!goral_behaviour_register(scene, behaviours[i]).index) {
            *error = *goral_scene_error(scene);
            return false;
        }
    }
    return goral_scene_load(scene, goral_app_assets(app), "showcase.json", error);
}

static bool play(goral_app *app, goral_error *error) {
    while (goral_app_frame(app)) {
        if (goral_key_pressed(goral_app_input(app), GORAL_KEY_ESCAPE))
            goral_app_quit(app);
    }
    *error = *goral_app_error(app);
    return error->code == GORAL_OK;
}

int main(int argc, char **argv) {
    const char *film = argc == 3 && strcmp(argv[1], "-o") == 0 ? argv[2] : NULL;
    if (argc > 1 && !film) {
        fputs("usage: showcase [-o FILE.gif]\n", stderr);
        return 2;
    }
    goral_error error = {0};
    goral_app *app = create_app(film != NULL, &error);
    if (!app && !film && error.code == GORAL_ERROR_DEVICE) {
        fprintf(stderr, "%s\nRendering the showcase to a file instead.\n", error.message);
        film = DEFAULT_FILM;
        app = create_app(true, &error);
    }
    bool ok =
        app && load(app, &error) && (film ? film_record(app, film, &error) : play(app, &error));
    goral_app_destroy(app);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    else if (film)
        puts(film);
    return ok ? 0 : 1;
}

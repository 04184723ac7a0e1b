// Steps a headless app and captures some of its frames into a GIF.
#include "film.h"

#include <goral/codecs.h>

#include <stdio.h>

enum {
    SECONDS = 8,
    FPS = 20,
    FRAMES = SECONDS * FPS,
};

static bool add_frame(goral_app *app, goral_gif *gif, goral_error *error) {
    // goral_app_frame would draw after every step, and only the last is filmed.
    goral_scene *scene = goral_app_scene(app);
    for (int32_t i = 0; i < goral_scene_step_rate(scene) / FPS; i++) {
        if (!goral_scene_step(scene, NULL)) {
            *error = *goral_scene_error(scene);
            return false;
        }
    }
    goral_image *picture = goral_app_capture(app, (goral_size){640, 360}, error);
    bool added = picture && goral_gif_add(gif, picture, 1.0 / FPS, error);
    goral_image_release(picture);
    return added;
}

bool film_record(goral_app *app, const char *path, goral_error *error) {
    goral_gif *gif = goral_gif_create(NULL, error);
    bool ok = gif != NULL;
    for (int frame = 0; ok && frame < FRAMES; frame++) {
        if (frame % FPS == 0)
            fprintf(stderr, "\rRendering second %d of %d", frame / FPS + 1, SECONDS);
        ok = add_frame(app, gif, error);
    }
    fputc('\n', stderr);
    ok = ok && goral_gif_save(gif, path, error);
    goral_gif_destroy(gif);
    return ok;
}

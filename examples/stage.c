// The window, camera, backdrop and frame loop behind the small examples.
#include "stage.h"

#include <math.h>
#include <stdio.h>

#define VIEW_HEIGHT 180.0f
#define BACKDROP_WIDTH 480.0f

// The backdrop repeats, so a jump by its width cannot be seen.
static void stay_in_view(const goral_step *step) {
    float camera_x = goral_object_position(step->scene, goral_scene_camera(step->scene)).x;
    float x = roundf(camera_x / BACKDROP_WIDTH) * BACKDROP_WIDTH;
    goral_object_set_position(step->scene, step->self, (goral_vec3){.x = x});
    goral_object_teleport(step->scene, step->self);
}

static bool set_stage(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_sprite_desc tile = {.sheet = goral_sheet_load(assets, "backdrop.png", error),
                              .look.layer = -1};
    if (!tile.sheet)
        return false;
    goral_object backdrop = goral_object_create(scene, &(goral_object_desc){.name = "backdrop"});
    for (int i = -1; i <= 1; i++) {
        goral_object_desc place = {.parent = backdrop, .position.x = (float)i * BACKDROP_WIDTH};
        if (!goral_sprite_add(scene, goral_object_create(scene, &place), &tile))
            return false;
    }
    goral_object camera = goral_object_create(scene, &(goral_object_desc){.name = "camera"});
    return goral_camera_add(scene, camera, &(goral_camera_desc){.ortho_height = VIEW_HEIGHT}) &&
           goral_behaviour_add(scene, backdrop, &(goral_behaviour_desc){.update = stay_in_view});
}

static void play(goral_app *app, stage_build *build, goral_error *error) {
    goral_scene *scene = goral_app_scene(app);
    goral_assets *assets = goral_app_assets(app);
    if (!set_stage(scene, assets, error) || !build(scene, assets, error)) {
        if (error->code == GORAL_OK)
            *error = *goral_scene_error(scene);
        return;
    }
    while (goral_app_frame(app)) {
        if (goral_key_pressed(goral_app_input(app), GORAL_KEY_ESCAPE))
            goral_app_quit(app);
    }
    *error = *goral_app_error(app);
}

int stage_run(const char *title, stage_build *build) {
    goral_error error = {0};
    goral_app *app = goral_app_create(&(goral_app_desc){.title = title, .root = ASSETS}, &error);
    if (app)
        play(app, build, &error);
    goral_app_destroy(app);
    if (error.code == GORAL_OK)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}

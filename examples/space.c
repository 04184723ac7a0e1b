// The window, the picture and the frame loop behind the 3D examples.
#include "space.h"

#include <stdio.h>
#include <string.h>

#define PICTURE ((goral_size){1280, 720})

enum {
    HUD_LAYER = 100
};

goral_object space_camera(goral_scene *scene, goral_vec3 eye, goral_vec3 target,
                          const goral_camera_desc *desc) {
    goral_quat facing = goral_quat_look(goral_vec3_sub(target, eye), (goral_vec3){0, 1, 0});
    goral_object camera =
        goral_object_create(scene, &(goral_object_desc){.position = eye, .rotation = facing});
    return goral_camera_add(scene, camera, desc) ? camera : (goral_object){0};
}

goral_object space_caption(goral_scene *scene, const char *text) {
    goral_layer_desc hud = {HUD_LAYER, .screen = true, .anchor = GORAL_SET({0, 0})};
    goral_text_desc words = {text, {.size = 20, .outline = 2, .layer = HUD_LAYER}};
    goral_object caption =
        goral_object_create(scene, &(goral_object_desc){.position = {16, -12, 0}});
    return goral_scene_set_layer(scene, &hud) && goral_text_add(scene, caption, &words)
               ? caption
               : (goral_object){0};
}

static void play(goral_app *app, const space_example *example, goral_error *error) {
    while (goral_app_frame(app)) {
        if (example->after_frame)
            example->after_frame(app);
        if (goral_key_pressed(goral_app_input(app), GORAL_KEY_ESCAPE))
            goral_app_quit(app);
    }
    *error = *goral_app_error(app);
}

static void photograph(goral_app *app, const space_example *example, const char *path,
                       goral_error *error) {
    goral_input input = {.view_size = {(float)PICTURE.width, (float)PICTURE.height}};
    input.mouse = goral_vec2_mul(example->click, input.view_size);
    for (int i = 0; i < 2; i++)
        if (example->held[i])
            goral_key_set(&input, example->held[i], true);
    while (goral_scene_time(goral_app_scene(app)) < example->seconds) {
        goral_scene_step(goral_app_scene(app), &input);
        goral_input_consume(&input);
    }
    goral_mouse_set(&input, GORAL_MOUSE_LEFT, example->click.x > 0);
    if (example->second_frame)
        goral_image_release(goral_app_capture(app, (goral_size){160, 90}, error));
    if (example->after_frame)
        example->after_frame(app);
    goral_scene_step(goral_app_scene(app), &input);
    goral_image *picture = goral_app_capture(app, PICTURE, error);
    if (picture)
        (void)goral_image_save_png(picture, path, error);
    goral_image_release(picture);
}

int space_run(int argc, char **argv, const space_example *example) {
    const char *path = argc == 3 && strcmp(argv[1], "-o") == 0 ? argv[2] : NULL;
    if (argc > 1 && !path) {
        fprintf(stderr, "usage: %s [-o FILE.png]\n", argv[0]);
        return 2;
    }
    goral_error error = {0};
    goral_app_desc desc = {.title = example->title,
                           .headless = path != NULL,
                           .root = ASSETS,
                           .log.write = goral_log_to_stderr};
    goral_app *app = goral_app_create(&desc, &error);
    bool built = app && example->build(goral_app_scene(app), goral_app_assets(app), &error);
    if (built && path)
        photograph(app, example, path, &error);
    else if (built)
        play(app, example, &error);
    else if (error.code == GORAL_OK)
        error = *goral_scene_error(goral_app_scene(app));
    goral_app_destroy(app);
    if (error.code == GORAL_OK)
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return 1;
}

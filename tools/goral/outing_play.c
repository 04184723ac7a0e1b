// A hike in a window. The scene has the game; here is only what stops its clock or turns it back.
#include "demo_menu.h"
#include "outing.h"
#include "report.h"

enum {
    MENU_LAYER = 200
};

#define REWIND_SPEED 2.0 // seconds, for each that the key is held

static const goral_history_desc history = {.seconds = 60, .interval = 30};

static void rewind_by(goral_scene *scene, double seconds) {
    int64_t wanted = goral_scene_steps(scene) -
                     (int64_t)(seconds * REWIND_SPEED * goral_scene_step_rate(scene) + 0.5);
    int64_t first = goral_scene_history(scene).first + 1;
    if (first < goral_scene_steps(scene))
        goral_scene_seek(scene, wanted > first ? wanted : first);
    goral_text_look look = {
        .size = 34, .align = GORAL_ALIGN_CENTER, .outline = 2, .layer = MENU_LAYER};
    goral_scene_draw_text(scene, &(goral_text_draw){"<< Rewinding", {0, -170, 0}, .look = look});
}

bool outing_play(const outing *o, goral_app *app, goral_error *error) {
    if (!goral_scene_set_layer(o->scene, &(goral_layer_desc){MENU_LAYER, .screen = true,
                                                             .anchor = GORAL_SET({0.5f, 0.5f})}) ||
        !goral_scene_keep_history(o->scene, &history))
        return fail(error, "%s", goral_scene_error(o->scene)->message);
    goral_app_set_scene(app, o->scene);
    demo_menu menu;
    demo_menu_init(&menu);
    while (goral_app_frame(app)) {
        const goral_input *input = goral_app_input(app);
        if (goral_key_pressed(input, GORAL_KEY_ESCAPE) && !menu.is_open)
            goral_app_quit(app);
        menu.is_open &= !goral_key_pressed(input, GORAL_KEY_ESCAPE);
        demo_menu_update(&menu, app, MENU_LAYER);
        bool rewinds = goral_key_down(input, GORAL_KEY_R) && !menu.is_open;
        if (rewinds)
            rewind_by(o->scene, goral_app_frame_seconds(app));
        goral_app_set_time_scale(app, rewinds || menu.is_open ? 0 : 1);
    }
    *error = *goral_app_error(app);
    return error->code == GORAL_OK;
}

// Lists the examples over a paused scene, and starts the chosen one as a program of its own.
#include "demo_menu.h"

#include "command.h"
#include "places.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define LINE 26.0f // window units

extern char **environ;

static const struct {
    const char *program, *about;
} demos[] = {
    {"lanterns", "a platformer to play"},
    {"gate", "a third-person game"},
    {"showcase", "sprites, layers and lights"},
    {"dungeon", "a lit Tiled level to play"},
    {"house", "a model, with sun and shadows"},
    {"crowd", "a crowd of characters"},
    {"states", "a state machine"},
    {"layers", "animation layers"},
    {"reach", "full-body IK to drag"},
    {"feet", "foot IK, on and off"},
    {"steps", "a walker to steer"},
    {"ragdolls", "limp, powered and partial"},
    {"playground", "stacks, dominoes and joints"},
    {"door", "a trigger"},
    {"picking", "what is under the mouse"},
};

enum {
    DEMOS = COUNT_OF(demos)
};

// Gives an errno, or zero.
static int launch(demo_menu *menu) {
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", menu->folder.path, demos[menu->chosen].program);
    return posix_spawn(&menu->running, path, NULL, NULL, (char *[]){path, NULL}, environ);
}

static void draw_panel(goral_scene *scene, float height, int32_t layer) {
    goral_scene_draw_rectangle(
        scene, (goral_vec3){0, 0, 0}, (goral_vec2){480, height},
        &(goral_pen){GORAL_SET({0.05f, 0.07f, 0.1f, 0.88f}), .layer = layer});
}

// They are not installed, since they are there to be read and changed.
static void draw_without_examples(goral_scene *scene, int32_t layer) {
    draw_panel(scene, 9 * LINE, layer);
    goral_scene_draw_text(
        scene,
        &(goral_text_draw){"Paused. M goes back.\n\n"
                           "To start a game of your own:  goral new DIR\n\n"
                           "In a build of Goral's source, this menu\n"
                           "also starts the examples.",
                           {-215, 0, 0},
                           .look = {.size = 19, .valign = GORAL_VALIGN_MIDDLE, .layer = layer}});
}

static void draw(const demo_menu *menu, goral_scene *scene, int32_t layer) {
    const goral_color bright = {1, 0.8f, 0.25f, 1}, plain = {1, 1, 1, 1};
    const float top = LINE * (DEMOS + 1) / 2;
    draw_panel(scene, 2 * top + 3 * LINE, layer);
    goral_text_draw line = {.look = {.size = 19, .valign = GORAL_VALIGN_MIDDLE, .layer = layer}};
    for (int i = 0; i < DEMOS; i++)
        for (int column = 0; column < 2; column++) {
            line.text = column ? demos[i].about : demos[i].program;
            line.position = (goral_vec3){column ? -90.0f : -215.0f, top - LINE * (float)i, 0};
            line.look.color = (goral_optional_color)GORAL_SET(i == menu->chosen ? bright : plain);
            goral_scene_draw_text(scene, &line);
        }
    line.text = menu->fault     ? menu->fault
                : menu->running ? "It is running in a window of its own."
                                : "Arrows choose, Enter starts, M goes back.";
    line.position = (goral_vec3){-215, -top, 0};
    line.look.color.value = menu->fault ? bright : plain;
    goral_scene_draw_text(scene, &line);
}

void demo_menu_init(demo_menu *menu) {
    goral_error unused;
    *menu = (demo_menu){.is_open = false};
    menu->has_examples =
        place_beside(&menu->folder, "examples", &unused) && access(menu->folder.path, X_OK) == 0;
}

void demo_menu_update(demo_menu *menu, goral_app *app, int32_t layer) {
    const goral_input *input = goral_app_input(app);
    if (menu->running && waitpid(menu->running, NULL, WNOHANG) != 0)
        menu->running = 0;
    menu->is_open ^= goral_key_pressed(input, GORAL_KEY_M);
    if (!menu->is_open)
        return;
    if (!menu->has_examples) {
        draw_without_examples(goral_app_scene(app), layer);
        return;
    }
    menu->chosen = (menu->chosen + DEMOS + goral_key_pressed(input, GORAL_KEY_DOWN) -
                    goral_key_pressed(input, GORAL_KEY_UP)) %
                   DEMOS;
    if (goral_key_pressed(input, GORAL_KEY_ENTER) && !menu->running) {
        int cause = launch(menu);
        menu->fault = cause == ENOENT ? "That example has not been built."
                      : cause         ? strerror(cause)
                                      : NULL;
    }
    draw(menu, goral_app_scene(app), layer);
}

// The window of either game. The build names the game as GAME.
#include "game.h"

#include <goral/app.h>

#include <stdio.h>

int main(void) {
    goral_error error = {0};
    goral_app *app = goral_app_create(&(goral_app_desc){.title = GAME.name,
                                                        .root = ASSETS,
                                                        .user_folder = "goral-examples",
                                                        .log.write = goral_log_to_stderr},
                                      &error);
    game g = {&GAME, .assets = app ? goral_app_assets(app) : NULL};
    if (app && game_begin(&g, goral_app_scene(app), &error)) {
        while (!g.has_quit && goral_app_frame(app))
            goral_app_set_mouse_captured(app, g.is_playing && GAME.turns_with_mouse);
        error = *goral_app_error(app);
    }
    goral_app_destroy(app);
    if (error.code != GORAL_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != GORAL_OK;
}

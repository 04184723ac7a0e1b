// The editor's window: its events, and all of its OpenGL.
#ifndef ED_SHELL_WINDOW_H
#define ED_SHELL_WINDOW_H

#include "shell/widgets.h"

#include <goral/input.h>
#include <goral/render.h>

typedef struct ed_texture {
    goral_image *image; // retained
    uint32_t name;
} ed_texture;

typedef struct ed_window {
    SDL_Window *handle;
    SDL_GLContext context;
    bool has_video, has_widgets;
    int32_t frames_owed; // before it may wait for an event

    // Of this frame.
    goral_vec2 size;
    double now, elapsed; // seconds
    bool is_asked_to_close;
    char *dropped; // a file's path, or null
    goral_vec2 dropped_at;
    goral_input input; // keys and buttons, for a scene that plays

    ed_texture *textures;
    int32_t texture_count;
    uint32_t framebuffer, view_texture;
    goral_size view_size;
} ed_window;

double ed_seconds(void);

// Close it after a failure too.
bool ed_window_open(ed_window *window, goral_size size, goral_error *error);
void ed_window_close(ed_window *window);

// Unless something `is_moving`, it first waits a little while for an event.
void ed_window_begin_frame(ed_window *window, bool is_moving);
void ed_window_end_frame(ed_window *window);

// Shown pixel for pixel, and repeating. It lasts until the textures are dropped.
uint32_t ed_window_texture(ed_window *window, const goral_image *image);
void ed_window_drop_textures(ed_window *window);

// Renders a list of this size into `view_texture`, whose first row is its lowest.
bool ed_window_render(ed_window *window, goral_renderer *renderer, const goral_draw_list *list,
                      goral_size size, goral_error *error);

#endif

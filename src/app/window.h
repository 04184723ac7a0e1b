// A window with an OpenGL context, or the context alone.
#ifndef GR_APP_WINDOW_H
#define GR_APP_WINDOW_H

#include <goral/app.h>

#include <SDL.h>

typedef struct gr_window {
    bool has_video; // it has started SDL's video, and must stop it
    SDL_Window *handle;
    SDL_GLContext context;
    bool headless;
    goral_size headless_size;
} gr_window;

// Close it whether or not it opened.
bool gr_window_open(gr_window *window, const goral_app_desc *desc, goral_error *error);
void gr_window_close(gr_window *window);

void gr_window_make_current(const gr_window *window);

// Its size in pixels, and its density.
goral_view gr_window_view(const gr_window *window);

// Seconds from one refresh of its screen to the next.
double gr_window_refresh_period(const gr_window *window);

#endif

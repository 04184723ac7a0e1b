// Opens a window with an OpenGL context through SDL.
#include "app/window.h"

#include "base/error.h"

#include <string.h>

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    DEFAULT_REFRESH_HERTZ = 60
};

static bool sdl_failed(const char *what, goral_error *error) {
    return gr_fail(error, GORAL_ERROR_DEVICE, "%s: %s", what, SDL_GetError());
}

// Null leaves the choice to SDL.
static const char *driver_for(bool headless) {
#ifdef __linux__
    // Wayland cannot work without this folder, and its library says so on standard error.
    if (!headless && !SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY") &&
        !SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return "x11,kmsdrm,offscreen";
#endif
    return headless ? "offscreen" : NULL;
}

static bool start_video(gr_window *window, goral_error *error) {
    bool was_running = SDL_WasInit(SDL_INIT_VIDEO);
    const char *driver_wanted = driver_for(window->headless);
    if (driver_wanted)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, driver_wanted, SDL_HINT_OVERRIDE);
    // SDL would turn Ctrl+C into an event, and a headless app reads none.
    if (window->headless)
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    window->has_video = SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    if (driver_wanted)
        SDL_ResetHint(SDL_HINT_VIDEODRIVER);
    if (window->headless)
        SDL_ResetHint(SDL_HINT_NO_SIGNAL_HANDLERS);
    if (!window->has_video)
        return sdl_failed(window->headless ? "cannot start OpenGL with no display"
                                           : "there is no display",
                          error);
    // Left to choose, SDL settles for a driver that shows nothing, and the game would run unseen.
    const char *driver = SDL_GetCurrentVideoDriver();
    bool invisible = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (!window->headless && invisible && !SDL_GetHint(SDL_HINT_VIDEODRIVER))
        return gr_fail(error, GORAL_ERROR_DEVICE,
                       was_running ? "a window must be opened before any headless app"
                                   : "there is no display to open a window on");
    return true;
}

bool gr_window_open(gr_window *window, const goral_app_desc *desc, goral_error *error) {
    goral_size size = {desc->size.width ? desc->size.width : DEFAULT_WIDTH,
                       desc->size.height ? desc->size.height : DEFAULT_HEIGHT};
    *window = (gr_window){.headless = desc->headless, .headless_size = size};
    if (size.width < 0 || size.height < 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the window's size of %dx%d is negative",
                       size.width, size.height);
    if (!start_video(window, error))
        return false;

    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    Uint32 flags = SDL_WINDOW_OPENGL;
    if (desc->headless) {
        flags |= SDL_WINDOW_HIDDEN;
        size = (goral_size){1, 1};
    } else {
        flags |= SDL_WINDOW_ALLOW_HIGHDPI;
        flags |= desc->fixed_size ? 0 : SDL_WINDOW_RESIZABLE;
        flags |= desc->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0;
    }
    window->handle = SDL_CreateWindow(desc->title ? desc->title : "Goral", SDL_WINDOWPOS_CENTERED,
                                      SDL_WINDOWPOS_CENTERED, size.width, size.height, flags);
    if (!window->handle)
        return sdl_failed("cannot open a window for OpenGL", error);
    window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return sdl_failed("OpenGL 3.3 is not available", error);
    if (!desc->headless)
        SDL_GL_SetSwapInterval(desc->no_vsync ? 0 : 1);
    return true;
}

void gr_window_close(gr_window *window) {
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    if (window->has_video)
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

void gr_window_make_current(const gr_window *window) {
    if (window->context)
        SDL_GL_MakeCurrent(window->handle, window->context);
}

goral_view gr_window_view(const gr_window *window) {
    goral_view view = {.size = window->headless_size, .density = 1};
    if (window->headless)
        return view;
    int units = 0;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_GL_GetDrawableSize(window->handle, &view.size.width, &view.size.height);
    view.density = units > 0 ? (float)view.size.width / (float)units : 1;
    return view;
}

double gr_window_refresh_period(const gr_window *window) {
    SDL_DisplayMode mode;
    bool known = SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(window->handle), &mode) == 0 &&
                 mode.refresh_rate > 0;
    return 1.0 / (known ? mode.refresh_rate : DEFAULT_REFRESH_HERTZ);
}

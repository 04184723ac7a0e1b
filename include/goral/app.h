// A window, the input devices, sound and the frame loop, with a scene and assets ready to use. Use
// an app from the program's main thread. Of several at once, only one may have a window, and it
// must be made first.
#ifndef GORAL_APP_H
#define GORAL_APP_H

#include <goral/assets.h>
#include <goral/render.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_app goral_app;

typedef struct goral_app_desc {
    const char *title;
    goral_size size; // window units, each of several pixels on a high-DPI screen; zero is 1280x720
    bool fixed_size; // the user cannot resize the window
    bool fullscreen;
    bool no_vsync;
    bool no_sound;
    bool no_reload; // for a shipped game: files are not watched
    // No window, display, sound or reloading: the same renderer, and exactly one step a frame.
    bool headless;
    int32_t step_rate;   // of the app's own scene; zero is 60
    const char *root;    // the folder that assets' relative paths start from
    bool beside_program; // a relative root is in the program's folder, and not the working one
    // A name for the folder of paths that begin "user:", which is made where the system keeps
    // programs' data. See goral_assets_desc.
    const char *user_folder;
    goral_files files;
    goral_allocator allocator;
    goral_log log;
    goral_jobs jobs;
    goral_profiler profiler;
} goral_app_desc;

// Fails with GORAL_ERROR_DEVICE if there is no display for a window, or no OpenGL 3.3.
goral_app *goral_app_create(const goral_app_desc *desc, goral_error *error);
void goral_app_destroy(goral_app *app);

// Reads the devices, runs as many fixed steps as are due, and draws between the last two. False
// once the window is closed or goral_app_quit has been called, or if it fails: see goral_app_error.
bool goral_app_frame(goral_app *app);
void goral_app_quit(goral_app *app);

// Why goral_app_frame failed; its code is GORAL_OK if it has not.
const goral_error *goral_app_error(const goral_app *app);

goral_assets *goral_app_assets(goral_app *app);
goral_renderer *goral_app_renderer(goral_app *app);

// The scene that is stepped and drawn: the app's own, until another is set.
goral_scene *goral_app_scene(goral_app *app);

// Runs another scene from the next step on, while the present one waits: a menu over a paused
// level. The caller keeps it alive. Null returns to the app's own.
void goral_app_set_scene(goral_app *app, goral_scene *scene);

// Game seconds to a real second, 0 to 100. At zero no step runs, and frames are still drawn.
void goral_app_set_time_scale(goral_app *app, float scale);

// Real seconds from the frame before to the latest, up to 0.25: for what moves during a pause. It
// is one step's time in the first frame, and in a headless app.
double goral_app_frame_seconds(const goral_app *app);

typedef enum goral_bus {
    GORAL_BUS_EFFECTS,
    GORAL_BUS_MUSIC,
} goral_bus;

// The player's own, from 0 to 1, which multiplies those of the scene. Each is 1 at first.
void goral_app_set_volume(goral_app *app, goral_bus bus, float volume);
float goral_app_volume(const goral_app *app, goral_bus bus);

// Hides the pointer and keeps it in the window, so that `mouse_motion` can turn a camera for ever.
void goral_app_set_mouse_captured(goral_app *app, bool captured);

// What happened in the latest frame, for tools and pause keys. Game logic reads a step's input.
const goral_input *goral_app_input(const goral_app *app);

// The window's size in pixels, and its density.
goral_view goral_app_view(const goral_app *app);

void goral_app_set_title(goral_app *app, const char *title);
void goral_app_set_size(goral_app *app, goral_size size);
void goral_app_set_fullscreen(goral_app *app, bool fullscreen);
bool goral_app_fullscreen(const goral_app *app);

// Draws the latest step into a new image, which the caller releases. A zero size is the window's.
goral_image *goral_app_capture(goral_app *app, goral_size size, goral_error *error);

GORAL_END_DECLARATIONS

#endif

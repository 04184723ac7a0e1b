// An app's life and its frame loop.
#include "app/devices.h"
#include "app/folders.h"
#include "app/mixer.h"
#include "app/pacing.h"
#include "app/window.h"
#include "assets/cache.h"
#include "base/error.h"
#include "base/memory.h"
#include "render/renderer.h"
#include "scene/state.h"

#define FASTEST_TIME_SCALE 100.0f

// Where the driver ignores vertical sync, or the window is hidden, frames are held to no less than
// this share of the screen's period, so that the loop does not spin.
#define SHORTEST_FRAME_SHARE 0.75

struct goral_app {
    goral_allocator allocator;
    goral_log log;
    goral_error error;
    bool vsync;
    bool watches_files;
    bool has_sound;
    bool quit;

    gr_window window;
    gr_devices devices;
    gr_mixer mixer;
    goral_input frame_input; // since the last frame
    goral_input step_input;  // since the last step

    gr_pacing pacing;
    Uint64 frame_began; // zero before the first
    double frame_seconds;

    goral_assets *assets;
    goral_scene *own_scene, *scene;
    goral_draw_list *list;
    goral_renderer *renderer;
};

static void note_view_size(goral_app *app) {
    goral_view view = gr_window_view(&app->window);
    app->frame_input.view_size = app->step_input.view_size =
        (goral_vec2){(float)view.size.width, (float)view.size.height};
    app->frame_input.view_density = app->step_input.view_density = view.density;
}

static bool furnish(goral_app *app, const goral_app_desc *d, goral_error *error) {
    app->own_scene = app->scene = goral_scene_create(
        &(goral_scene_desc){d->step_rate, d->allocator, d->log, d->jobs, d->profiler}, error);
    if (!app->scene)
        return false;
    app->assets = gr_app_assets_create(d, error);
    app->list =
        app->assets ? goral_draw_list_create(&(goral_draw_list_desc){d->allocator}, error) : NULL;
    if (!app->list || !gr_window_open(&app->window, d, error))
        return false;
    note_view_size(app);
    if (!d->headless)
        gr_devices_open(&app->devices, &d->log);
    app->renderer = goral_renderer_create(&(goral_renderer_desc){d->allocator, d->log}, error);
    return app->renderer != NULL;
}

static goral_app *create(const goral_app_desc *d, goral_error *error) {
    goral_app *app = gr_allocate(&d->allocator, sizeof *app);
    if (!app) {
        gr_out_of_memory(error);
        return NULL;
    }
    app->allocator = d->allocator;
    app->log = d->log;
    app->vsync = !d->no_vsync;
    app->watches_files = !d->headless && !d->no_reload;
    app->has_sound = !d->headless && !d->no_sound;
    app->mixer = (gr_mixer){d->allocator, d->log, .volumes = {1, 1}};
    app->pacing = (gr_pacing){.owed = 1, .scale = 1};
    if (furnish(app, d, error))
        return app;
    goral_app_destroy(app);
    return NULL;
}

goral_app *goral_app_create(const goral_app_desc *desc, goral_error *error) {
    goral_app_desc d = desc ? *desc : (goral_app_desc){0};
    goral_error cause = {0};
    goral_app *app = create(&d, &cause);
    if (!app)
        gr_error_deliver(&cause, error, &d.log);
    return app;
}

void goral_app_destroy(goral_app *app) {
    if (!app)
        return;
    gr_mixer_close(&app->mixer);
    goral_scene_destroy(app->own_scene);
    goral_assets_destroy(app->assets);
    goral_draw_list_destroy(app->list);
    gr_window_make_current(&app->window);
    goral_renderer_destroy(app->renderer);
    gr_devices_close(&app->devices);
    gr_window_close(&app->window);
    goral_allocator allocator = app->allocator;
    gr_free(&allocator, app, sizeof *app);
}

// ---- The frame

static void read_devices(goral_app *app) {
    goral_input_consume(&app->frame_input);
    float density = gr_window_view(&app->window).density;
    for (SDL_Event event; !app->window.headless && SDL_PollEvent(&event);) {
        app->quit |= event.type == SDL_QUIT;
        gr_devices_plug(&app->devices, &event);
        gr_devices_apply(&app->devices, &event, density, &app->frame_input);
        gr_devices_apply(&app->devices, &event, density, &app->step_input);
    }
    note_view_size(app);
}

static double seconds_between(Uint64 earlier, Uint64 later) {
    return (double)(later - earlier) / (double)SDL_GetPerformanceFrequency();
}

static void watch_files(goral_app *app) {
    if (app->watches_files && app->frame_began)
        goral_assets_watch(app->assets,
                           seconds_between(app->frame_began, SDL_GetPerformanceCounter()));
}

// A scene that was waiting catches up when its turn comes. If memory runs out it tries again.
static goral_scene *current_scene(goral_app *app) {
    if (app->scene->reloads != app->assets->reloads && goral_scene_refresh(app->scene))
        app->scene->reloads = app->assets->reloads;
    return app->scene;
}

// The first frame runs one step, so that behaviours have started before anything is seen.
static int32_t steps_due(goral_app *app) {
    Uint64 before = app->frame_began;
    app->frame_began = SDL_GetPerformanceCounter();
    int32_t rate = goral_scene_step_rate(app->scene);
    bool is_timed = before && !app->window.headless;
    app->frame_seconds = is_timed ? seconds_between(before, app->frame_began) : 1.0 / rate;
    return is_timed ? gr_pacing_steps(&app->pacing, app->frame_seconds, rate)
                    : app->pacing.scale > 0;
}

static bool scene_failed(const goral_scene *scene, goral_error *error) {
    if (error)
        *error = *goral_scene_error(scene);
    return false;
}

static void listen(goral_app *app, goral_scene *scene) {
    goral_view view = goral_view_of_input(&app->step_input);
    if (app->has_sound)
        gr_mixer_follow(&app->mixer, scene, &view);
}

static bool run_steps(goral_app *app) {
    bool may_add_step = !app->window.headless;
    const goral_scene *heard = NULL;
    for (int32_t due = steps_due(app); due > 0 && app->pacing.scale > 0 && !app->quit; due--) {
        goral_scene *scene = current_scene(app);
        uint32_t loads = scene->loads;
        if (!goral_scene_step(scene, &app->step_input))
            return scene_failed(scene, &app->error);
        // As in the first frame, what a behaviour has loaded starts before it is seen.
        if (due == 1 && may_add_step && (scene->loads != loads || app->scene != scene)) {
            due++;
            may_add_step = false;
        }
        listen(app, scene);
        heard = scene;
        goral_input_consume(&app->step_input);
    }
    if (heard != app->scene)
        listen(app, app->scene);
    return true;
}

static bool fill_list(goral_app *app, const goral_view *view, goral_error *error) {
    gr_window_make_current(&app->window);
    goral_draw_list_begin(app->list, view);
    return goral_scene_draw(current_scene(app), app->list) || scene_failed(app->scene, error);
}

static void present(const goral_app *app) {
    SDL_GL_SwapWindow(app->window.handle);
    double early = SHORTEST_FRAME_SHARE * gr_window_refresh_period(&app->window) -
                   seconds_between(app->frame_began, SDL_GetPerformanceCounter());
    if (app->vsync && early > 0)
        SDL_Delay((Uint32)(early * 1000));
}

static bool draw(goral_app *app) {
    bool headless = app->window.headless;
    goral_view view = gr_window_view(&app->window);
    view.lag = gr_pacing_lag(&app->pacing);
    if (!fill_list(app, &view, &app->error))
        return false;
    if (!(headless ? gr_renderer_draw_offscreen : goral_renderer_draw)(app->renderer, app->list,
                                                                       &app->error)) {
        gr_log_error(&app->log, &app->error);
        return false;
    }
    if (!headless)
        present(app);
    return true;
}

bool goral_app_frame(goral_app *app) {
    watch_files(app);
    read_devices(app);
    return !app->quit && run_steps(app) && draw(app) && !app->quit;
}

goral_image *goral_app_capture(goral_app *app, goral_size size, goral_error *error) {
    goral_view view =
        size.width || size.height ? (goral_view){.size = size} : gr_window_view(&app->window);
    view.again = true;
    if (view.size.width < 1 || view.size.height < 1) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a picture of %dx%d has no pixels", size.width,
                     size.height);
        return NULL;
    }
    return fill_list(app, &view, error) ? goral_renderer_capture(app->renderer, app->list, error)
                                        : NULL;
}

// ---- Getting and setting

void goral_app_quit(goral_app *app) {
    app->quit = true;
}

const goral_error *goral_app_error(const goral_app *app) {
    return &app->error;
}

goral_assets *goral_app_assets(goral_app *app) {
    return app->assets;
}

goral_renderer *goral_app_renderer(goral_app *app) {
    return app->renderer;
}

goral_scene *goral_app_scene(goral_app *app) {
    return app->scene;
}

void goral_app_set_scene(goral_app *app, goral_scene *scene) {
    app->scene = scene ? scene : app->own_scene;
}

void goral_app_set_time_scale(goral_app *app, float scale) {
    // What was pressed during a pause was not meant for the game.
    if (app->pacing.scale == 0)
        goral_input_consume(&app->step_input);
    app->pacing.scale = scale > 0 ? GR_MIN(scale, FASTEST_TIME_SCALE) : 0;
}

double goral_app_frame_seconds(const goral_app *app) {
    return GR_MIN(app->frame_seconds, GR_LONGEST_FRAME_SECONDS);
}

void goral_app_set_volume(goral_app *app, goral_bus bus, float volume) {
    if ((size_t)bus >= GR_COUNT_OF(app->mixer.volumes))
        return;
    app->mixer.volumes[bus] = volume > 0 ? GR_MIN(volume, 1) : 0;
    gr_mixer_adjust(&app->mixer);
}

float goral_app_volume(const goral_app *app, goral_bus bus) {
    return (size_t)bus < GR_COUNT_OF(app->mixer.volumes) ? app->mixer.volumes[bus] : 0;
}

void goral_app_set_mouse_captured(goral_app *app, bool captured) {
    if (!app->window.headless)
        SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE);
}

const goral_input *goral_app_input(const goral_app *app) {
    return &app->frame_input;
}

goral_view goral_app_view(const goral_app *app) {
    return gr_window_view(&app->window);
}

void goral_app_set_title(goral_app *app, const char *title) {
    SDL_SetWindowTitle(app->window.handle, title);
}

void goral_app_set_size(goral_app *app, goral_size size) {
    if (size.width < 1 || size.height < 1)
        return;
    app->window.headless_size = size;
    if (!app->window.headless)
        SDL_SetWindowSize(app->window.handle, size.width, size.height);
}

void goral_app_set_fullscreen(goral_app *app, bool fullscreen) {
    if (!app->window.headless)
        SDL_SetWindowFullscreen(app->window.handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

bool goral_app_fullscreen(const goral_app *app) {
    return SDL_GetWindowFlags(app->window.handle) & SDL_WINDOW_FULLSCREEN;
}

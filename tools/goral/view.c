// goral view: the window, its keys and title, and reloading.
#include "report.h"
#include "view_scene.h"
#include "view_sheet.h"
#include "watch.h"

#include <goral/app.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

#define POLL_SECONDS 0.15
#define LONGEST_FRAME_SECONDS 0.1 // so that a stall does not fling the view away

#define KEYS                                                                \
    "  Space            pause            drag, arrows     pan\n"            \
    "  . and ,          step a frame     wheel, + and -   zoom\n"           \
    "  Tab, Shift+Tab   change clip      0                fit the window\n" \
    "  F11              full screen      Esc              quit\n"

typedef struct arguments {
    source source;
    const char *clip;
    goral_size size;
} arguments;

// One load of the file, ready to be drawn.
typedef struct showing {
    document file;
    sheet_view sheet; // whichever of these the file is
    scene_view scene;
} showing;

typedef struct viewer {
    const source *from;
    goral_app *app;
    showing shown;
    watch files;
    lens lens;
    bool paused;
    double last_frame, last_poll; // seconds, on the monotonic clock
    goral_error complaint;        // why the latest reload failed; empty if it did not
    char title[1024];
} viewer;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// ---- Loading

static bool load(viewer *v, showing *next, goral_error *error) {
    watch_free(&v->files);
    return document_open(&next->file, v->from, watch_hook(&v->files), (goral_jobs){0}, error);
}

static bool stage(showing *next, int32_t clip, double time, goral_error *error) {
    return next->file.sheet ? sheet_view_open(&next->sheet, &next->file, clip, time, error)
                            : scene_view_open(&next->scene, &next->file, error);
}

static void unload(showing *old) {
    sheet_view_close(&old->sheet);
    document_close(&old->file);
}

// The file is loaded beside what is on show, and takes its place only if all went well.
static void reload(viewer *v) {
    const sheet_view *before = &v->shown.sheet;
    double time = before->sheet ? goral_sprite_get_state(before->scene, before->sprite).time : 0;
    showing next = {0};
    goral_error error;
    if (load(v, &next, &error) &&
        stage(&next, sheet_view_same_clip(before, next.file.sheet), time, &error)) {
        goral_app_set_scene(v->app, next.file.scene);
        unload(&v->shown);
        v->shown = next;
        v->complaint = (goral_error){0};
        fprintf(stderr, "Reloaded %s\n", v->from->path);
        return;
    }
    unload(&next);
    if (strcmp(error.message, v->complaint.message) != 0)
        fprintf(stderr, "warning: %s; keeping the last good picture\n", error.message);
    v->complaint = error;
}

// ---- Each frame

// Shift may have been let go within the same frame.
static bool shifted(const goral_input *input) {
    const goral_key keys[] = {GORAL_KEY_LEFT_SHIFT, GORAL_KEY_RIGHT_SHIFT};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (goral_key_down(input, keys[i]) || goral_key_released(input, keys[i]))
            return true;
    return false;
}

static bool obey_keys(viewer *v, const goral_input *input, goral_error *error) {
    showing *shown = &v->shown;
    if (goral_key_pressed(input, GORAL_KEY_ESCAPE))
        goral_app_quit(v->app);
    if (goral_key_pressed(input, GORAL_KEY_F11))
        goral_app_set_fullscreen(v->app, !goral_app_fullscreen(v->app));
    if (goral_key_pressed(input, GORAL_KEY_TAB) && shown->file.sheet &&
        !sheet_view_change_clip(&shown->sheet, shifted(input) ? -1 : 1, error))
        return false;

    int step =
        goral_key_pressed(input, GORAL_KEY_PERIOD) - goral_key_pressed(input, GORAL_KEY_COMMA);
    v->paused = step || v->paused != goral_key_pressed(input, GORAL_KEY_SPACE);
    goral_app_set_time_scale(v->app, v->paused ? 0 : 1);
    bool stepped = shown->file.sheet ? !step || sheet_view_step(&shown->sheet, step)
                                     : step <= 0 || goral_scene_step(shown->file.scene, NULL);
    return document_check(&shown->file, stepped, error);
}

static bool aim(viewer *v, const goral_input *input, double seconds, goral_error *error) {
    const showing *shown = &v->shown;
    if (input->view_size.x < 1 || input->view_size.y < 1)
        return true;
    float fit = shown->file.sheet ? sheet_view_fit(&shown->sheet, input->view_size) : 1;
    lens_update(&v->lens, input, fit, (float)fmin(seconds, LONGEST_FRAME_SECONDS));
    bool aimed = shown->file.sheet
                     ? sheet_view_look(&shown->sheet, &v->lens)
                     : scene_view_look(&shown->scene, &v->lens, goral_app_view(v->app).density);
    return document_check(&shown->file, aimed, error);
}

static void update_title(viewer *v) {
    char place[512];
    double time = goral_scene_time(v->shown.file.scene);
    if (v->shown.file.sheet)
        sheet_view_describe(&v->shown.sheet, place, sizeof place);
    else // only whole seconds while it runs, to spare the window manager
        snprintf(place, sizeof place, "%.*f s", v->paused ? 3 : 0, v->paused ? time : floor(time));

    const char *slash = strrchr(v->from->path, '/');
    char title[sizeof v->title];
    snprintf(title, sizeof title, "%s - %s - %.0f%%%s%s", slash ? slash + 1 : v->from->path, place,
             v->lens.zoom * 100, v->paused ? " - paused" : "",
             *v->complaint.message ? " - could not reload" : "");
    if (strcmp(title, v->title) != 0)
        goral_app_set_title(v->app, memcpy(v->title, title, sizeof title));
}

static bool prepare_frame(viewer *v, goral_error *error) {
    double time = now();
    double seconds = time - v->last_frame;
    v->last_frame = time;
    if (time - v->last_poll >= POLL_SECONDS) {
        v->last_poll = time;
        if (watch_poll(&v->files))
            reload(v);
    }
    const goral_input *input = goral_app_input(v->app);
    if (!obey_keys(v, input, error) || !aim(v, input, seconds, error))
        return false;
    update_title(v);
    return true;
}

// ---- The command

static bool open_window(viewer *v, goral_size size, goral_error *error) {
    goral_error cause;
    v->app = goral_app_create(&(goral_app_desc){.size = size, .log = warning_log()}, &cause);
    if (!v->app)
        return fail(error,
                    "goral view: %s\nWithout a display, draw it to a file: goral render FILE -o "
                    "out.gif",
                    cause.message);
    goral_app_set_scene(v->app, v->shown.file.scene);
    fprintf(stderr, "Showing %s, and reloading it when it changes.\n" KEYS, v->from->path);
    return true;
}

static bool show(viewer *v, const arguments *args, goral_error *error) {
    int32_t clip;
    if (!load(v, &v->shown, error) ||
        !document_find_clip(&v->shown.file, args->clip, &clip, error) ||
        !stage(&v->shown, clip, 0, error) || !open_window(v, args->size, error))
        return false;
    // Frames that no clip gathers are often unrelated, and would only flicker past.
    v->paused = clip < 0 && v->shown.sheet.keys.key_count > 1;
    do {
        if (!prepare_frame(v, error))
            return false;
    } while (goral_app_frame(v->app));
    const goral_error *cause = goral_app_error(v->app);
    return cause->code == GORAL_OK || fail(error, "%s: %s", v->from->path, cause->message);
}

static bool run(const void *given, goral_error *error) {
    const arguments *args = given;
    viewer v = {.from = &args->source};
    bool done = show(&v, args, error);
    goral_app_destroy(v.app);
    unload(&v.shown);
    watch_free(&v.files);
    return done;
}

static const option options[] = {
    FILE_OPERAND(arguments),
    {"--clip", .value = "NAME", STORE(arguments, clip, WORD),
     .help = "The clip of a sheet to start with (default: the first)"},
    {"--size", .value = "WxH", STORE(arguments, size, SIZE), .least = 1, .most = LONGEST_SIDE,
     .help = "The window's size (default 1280x720)"},
    GRID_OPTIONS(arguments),
    {0},
};

const command view_command = {
    .name = "view",
    .summary = "Play a file in a window, and reload it when it changes",
    .details = "The window's title shows the clip, the frame and the zoom.\n\nKeys:\n" KEYS,
    .examples = "  goral view hero.aseprite\n"
                "  goral view walk.png --grid 32x48 --fps 16\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = source_check,
    .run = run,
};

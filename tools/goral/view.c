// goral view: the window, its keys and title, and reloading.
#include "gesture.h"
#include "report.h"
#include "view_map.h"
#include "view_scene.h"
#include "view_sheet.h"
#include "view_space.h"

#include <goral/app.h>

#include <stdio.h>
#include <string.h>
#include <time.h>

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
    map_view map;
    scene_view scene;
    space_view space;
} showing;

typedef struct viewer {
    const source *from;
    goral_app *app;
    showing shown;
    lens lens; // for what is flat
    space_state space;
    selection chosen;
    bool paused;
    double last_frame;     // seconds, on the monotonic clock
    goral_error complaint; // why the file could not be opened again; empty if it could
    bool assets_failed;    // the latest reload of them did, and the engine has said why
    char title[2048];
} viewer;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// ---- Loading

static bool load(const viewer *v, showing *next, goral_error *error) {
    return document_open(&next->file, v->from, (goral_files){0}, (goral_jobs){0}, error);
}

static bool stage(showing *next, int32_t clip, double time, goral_error *error) {
    if (next->file.map)
        return map_view_open(&next->map, &next->file, error);
    if (space_view_suits(&next->file))
        return space_view_open(&next->space, &next->file, error);
    return next->file.sheet ? sheet_view_open(&next->sheet, &next->file, clip, time, error)
                            : scene_view_open(&next->scene, &next->file, error);
}

static void unload(showing *old) {
    sheet_view_close(&old->sheet);
    space_view_close(&old->space);
    document_close(&old->file);
}

static bool any_is(goral_changes changes, goral_change_type type) {
    for (int32_t i = 0; i < changes.count; i++)
        if (changes.items[i].type == type)
            return true;
    return false;
}

// A first load takes a shader or an atlas that is cut short, where a reload has refused it.
static bool takes_refused(const document *old, const document *fresh, goral_changes changes) {
    if (!old->sheet != !fresh->sheet || !old->map != !fresh->map || !old->model != !fresh->model)
        return false;
    for (int32_t i = 0; i < changes.count; i++) {
        goral_error cause = {0};
        if (changes.items[i].type == GORAL_CHANGE_FAILED &&
            (goral_assets_identify(fresh->assets, changes.items[i].path, &cause) ==
                 GORAL_FILE_SHEET ||
             cause.code == GORAL_ERROR_FORMAT))
            return true;
    }
    return false;
}

// The file is opened beside what is on show, and takes its place only if all went well. If one of
// the changes has failed, that is done with new assets.
static bool open_again(viewer *v, goral_changes changes, goral_error *error) {
    bool same_assets = !any_is(changes, GORAL_CHANGE_FAILED);
    const sheet_view *before = &v->shown.sheet;
    double time = before->sheet ? goral_sprite_get_state(before->scene, before->sprite).time : 0;
    showing other = {0};
    bool opened =
        (same_assets ? document_open_again(&other.file, v->from, v->shown.file.assets, error)
                     : load(v, &other, error)) &&
        !takes_refused(&v->shown.file, &other.file, changes) &&
        stage(&other, sheet_view_same_clip(before, other.file.sheet), time, error);
    space_state space = v->space;
    space.playing.clip = clips_find_same(&v->shown.space.stage, &space.playing, &other.space.stage);
    opened =
        opened && space_view_begin(&other.space, &space, clips_time(&v->shown.space.stage), error);
    if (opened) {
        v->space = space;
        showing next = other;
        other = v->shown;
        v->shown = next;
        v->complaint = (goral_error){0};
        goral_app_set_scene(v->app, next.file.scene);
    }
    if (same_assets)
        other.file.assets = NULL;
    unload(&other);
    return opened;
}

// A scene runs on with its new assets. Any other file is laid out afresh: its size may differ.
static void follow(viewer *v, goral_changes changes) {
    goral_error error;
    goral_scene_refresh(v->shown.file.scene);
    v->chosen = (selection){0};
    // What failed may no longer be needed, or the file may now be of another kind.
    v->assets_failed = any_is(changes, GORAL_CHANGE_FAILED);
    if (v->assets_failed) {
        v->assets_failed = !open_again(v, changes, &error);
    } else if ((v->shown.file.sheet || v->shown.file.map || v->shown.file.model ||
                *v->complaint.message || any_is(changes, GORAL_CHANGE_NOTICED)) &&
               !open_again(v, changes, &error)) {
        if (strcmp(error.message, v->complaint.message) != 0)
            fprintf(stderr, "warning: %s; keeping the last good version\n", error.message);
        v->complaint = error;
    }
    if (!v->assets_failed && !*v->complaint.message)
        fprintf(stderr, "Reloaded %s\n", v->from->path);
}

// ---- Each frame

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
    if (shown->file.model)
        return clips_obey_keys(&shown->space.stage, &v->space.playing, input, v->paused, step,
                               error);
    bool stepped = shown->file.sheet ? !step || sheet_view_step(&shown->sheet, step)
                                     : step <= 0 || goral_scene_step(shown->file.scene, NULL);
    return document_check(&shown->file, stepped, error);
}

static bool aim_flat(viewer *v, const goral_input *input, float seconds) {
    const showing *shown = &v->shown;
    float fit = shown->file.sheet ? sheet_view_fit(&shown->sheet, input->view_size)
                : shown->file.map ? map_view_fit(&shown->map, input->view_size)
                                  : 1;
    lens_update(&v->lens, input, fit, seconds);
    return shown->file.sheet ? sheet_view_look(&shown->sheet, &v->lens)
           : shown->file.map
               ? map_view_look(&shown->map, &v->lens)
               : scene_view_look(&shown->scene, &v->lens, goral_app_view(v->app).density);
}

static bool aim(viewer *v, goral_input input, float seconds, goral_error *error) {
    showing *shown = &v->shown;
    goral_scene *scene = shown->file.scene;
    if (input.view_size.x < 1 || input.view_size.y < 1)
        return true;
    // A frame in 3D may be slow, and then holds the pointer's way to the place of a click.
    if (shown->space.scene && input.mouse_buttons.pressed)
        input.mouse_motion = (goral_vec2){0};
    bool aimed = (shown->file.sheet || selection_update(&v->chosen, scene, &input)) &&
                 (shown->space.scene
                      ? space_view_update(&shown->space, &v->space, &v->chosen, &input, seconds)
                      : aim_flat(v, &input, seconds)) &&
                 selection_draw(&v->chosen, scene, goral_app_view(v->app));
    return document_check(&shown->file, aimed, error);
}

static void update_title(viewer *v) {
    const showing *shown = &v->shown;
    char place[512] = "", sight[256];
    double time = goral_scene_time(shown->file.scene);
    if (shown->file.sheet)
        sheet_view_describe(&shown->sheet, place, sizeof place);
    else if (shown->file.model)
        clips_describe(&shown->space.stage, &v->space.playing, v->paused, place, sizeof place);
    else // only whole seconds while it runs, to spare the window manager
        snprintf(place, sizeof place, "%.*f s", v->paused ? 3 : 0, v->paused ? time : floor(time));
    if (shown->space.scene)
        space_view_describe(&shown->space, &v->space, sight, sizeof sight);
    else
        snprintf(sight, sizeof sight, "%.0f%%", v->lens.zoom * 100);

    const char *slash = strrchr(v->from->path, '/');
    char title[sizeof v->title];
    snprintf(title, sizeof title, "%s%s%s - %s%s%s%s%s", slash ? slash + 1 : v->from->path,
             *place ? " - " : "", place, sight, *v->chosen.name ? " - " : "", v->chosen.name,
             v->paused ? " - paused" : "",
             v->assets_failed || *v->complaint.message ? " - could not reload" : "");
    if (strcmp(title, v->title) != 0)
        goral_app_set_title(v->app, memcpy(v->title, title, sizeof title));
}

static bool prepare_frame(viewer *v, goral_error *error) {
    double time = now();
    double seconds = time - v->last_frame;
    v->last_frame = time;
    goral_changes changes = goral_assets_watch(v->shown.file.assets, seconds);
    if (changes.count)
        follow(v, changes);
    const goral_input *input = goral_app_input(v->app);
    if (!obey_keys(v, input, error) ||
        !aim(v, *input, (float)fmin(seconds, LONGEST_FRAME_SECONDS), error))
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
    fprintf(stderr, "Showing %s, and reloading it when it changes.\n%s", v->from->path,
            v->shown.space.scene ? SPACE_KEYS CLIP_KEYS : KEYS);
    return true;
}

static bool show(viewer *v, const arguments *args, goral_error *error) {
    int32_t clip;
    const document *file = &v->shown.file;
    if (!load(v, &v->shown, error) ||
        !(file->model ? document_find_motion(file, args->clip, true, &clip, error)
                      : document_find_clip(file, args->clip, &clip, error)))
        return false;
    v->space.playing.clip = file->model && clip > 0 ? clip : 0;
    if (!stage(&v->shown, clip, 0, error) ||
        !space_view_begin(&v->shown.space, &v->space, 0, error) ||
        !open_window(v, args->size, error))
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
    return done;
}

static const option options[] = {
    FILE_OPERAND(arguments),
    {"--clip", .value = "NAME", STORE(arguments, clip, WORD),
     .help = "The clip to start with (default: the first)"},
    CLIPS_OPTION(arguments),
    {"--size", .value = "WxH", STORE(arguments, size, SIZE), .least = 1, .most = LONGEST_SIDE,
     .help = "The window's size (default 1280x720)"},
    GRID_OPTIONS(arguments),
    {0},
};

const command view_command = {
    .name = "view",
    .summary = "Play a file in a window, and reload it when it changes",
    .details = "The window's title shows the clip, the frame, the zoom and what was clicked.\n"
               "\nKeys:\n" KEYS "\nFor a model, or a scene in 3D:\n" SPACE_KEYS CLIP_KEYS,
    .examples = "  goral view hero.aseprite\n"
                "  goral view town.tmx\n"
                "  goral view hero.glb --clip walk\n"
                "  goral view hero.glb --clips capture.bvh\n"
                "  goral view walk.png --grid 32x48 --fps 16\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = source_check,
    .run = run,
};

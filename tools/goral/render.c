// goral render: chooses what to show of a sheet or a scene, and when, and hands that to a film.
#include "document.h"
#include "film.h"
#include "flat.h"
#include "reel.h"
#include "report.h"
#include "watch.h"

#define SCENE_SIZE ((goral_size){1280, 720})
#define SCENE_GIF_SECONDS 2.0
#define SCENE_GIF_FPS 30.0
#define LONGEST_SECONDS 86400.0
#define SHORTEST_SECONDS 0.01 // the unit of a GIF's delays
#define SLACK_SECONDS 1e-6    // what is left of a duration when only rounding is

enum {
    QUIET_STEPS = 3600 // a run up to --time shows no progress unless it is longer
};

typedef struct arguments {
    source source;
    const char *output;
    const char *frame;
    const char *clip;
    goral_optional_double time;
    goral_optional_double duration;
    goral_size size;
} arguments;

typedef struct job {
    const arguments *args;
    document file;
    film out;
    goral_error *error;

    // For a sheet:
    goral_object sprite;
    goral_vec2 origin; // where its pivot lies in the picture
    float zoom;
} job;

static bool is_gif(const arguments *args) {
    return film_format_of(args->output) == FILM_GIF;
}

static double given_or(goral_optional_double number, double otherwise) {
    return number.set ? number.value : otherwise;
}

static int64_t sample_count(double seconds, double fps) {
    return (int64_t)ceil((seconds - SLACK_SECONDS) * fps);
}

// The last is cut short, so that the whole keeps its length.
static double sample_seconds(int64_t sample, double seconds, double fps) {
    return fmin(1 / fps, seconds - (double)sample / fps);
}

// ---- Sheets

// Frames a rectangle, given in pixels from the pivot, on a transparent ground.
static bool begin_sheet(job *j, goral_rect bounds, int64_t pictures) {
    if (!bounds.width || !bounds.height)
        return fail(j->error, "%s: there is nothing to draw: the canvas is %dx%d", j->file.path,
                    bounds.width, bounds.height);
    goral_size size =
        j->args->size.width ? j->args->size : (goral_size){bounds.width, bounds.height};
    goral_vec2 view = {(float)size.width, (float)size.height};
    goral_vec2 subject = {(float)bounds.width, (float)bounds.height};
    float fit = fminf(view.x / subject.x, view.y / subject.y);
    j->zoom = fit < 1 ? fit : floorf(fit);
    j->origin.x = floorf(fmaxf(view.x - subject.x * j->zoom, 0) / 2) - (float)bounds.x * j->zoom;
    j->origin.y = floorf(fmaxf(view.y - subject.y * j->zoom, 0) / 2) - (float)bounds.y * j->zoom;

    goral_scene *scene = j->file.scene;
    goral_scene_settings clear = {.background = GORAL_SET({0, 0, 0, 0})};
    j->sprite = goral_object_create(scene, NULL);
    bool staged = goral_scene_set_settings(scene, &clear) &&
                  flat_camera(scene, goral_object_create(scene, NULL), view);
    return document_check(&j->file, staged, j->error) &&
           film_begin(&j->out, scene, size, pictures, j->error);
}

// `corner` is where the top left of the frame's canvas goes, in the sheet's pixels from the origin.
static bool take_frame_at(job *j, int32_t frame, goral_point corner, double seconds) {
    // The engine will add the frame's offset again.
    goral_vec2 at = goral_vec2_sub((goral_vec2){(float)corner.x, (float)corner.y},
                                   goral_sheet_frame(j->file.sheet, frame)->offset);
    goral_sprite_desc sprite = {
        .sheet = j->file.sheet,
        .frame = GORAL_SET(frame),
        .look = {.pivot = GORAL_SET({0, 0}), .filter = flat_filter(j->zoom)},
    };
    bool placed = goral_sprite_add(j->file.scene, j->sprite, &sprite) &&
                  flat_place(j->file.scene, j->sprite,
                             goral_vec2_add(j->origin, goral_vec2_scale(at, j->zoom)),
                             (goral_vec2){j->zoom, j->zoom});
    return document_check(&j->file, placed, j->error) && film_take(&j->out, seconds, j->error);
}

// Placed by its pivot and offset, to the nearest whole pixel.
static bool take_frame(job *j, int32_t number, double seconds) {
    const goral_frame *frame = goral_sheet_frame(j->file.sheet, number);
    goral_point corner = whole_pixels(frame_corner(frame));
    goral_point offset = whole_pixels(frame->offset);
    return take_frame_at(j, number, (goral_point){corner.x + offset.x, corner.y + offset.y},
                         seconds);
}

static bool render_canvas(job *j) {
    int32_t number = 0;
    if (j->args->frame && !document_find_frame(&j->file, j->args->frame, &number, j->error))
        return false;
    const goral_frame *frame = goral_sheet_frame(j->file.sheet, number);
    return begin_sheet(j, (goral_rect){0, 0, frame->canvas.width, frame->canvas.height}, 1) &&
           take_frame_at(j, number, (goral_point){0, 0}, frame->duration);
}

// A picture for each key that is on show between `start` and so many seconds later.
static bool render_keys(job *j, const reel *keys, double start, double seconds) {
    double first_left;
    double last_left;
    int32_t first = reel_key_at(keys, start, &first_left);
    double end = start + seconds - 2 * SLACK_SECONDS;
    int32_t last = reel_key_at(keys, end, &last_left);
    double loops = floor((end + SLACK_SECONDS) / keys->seconds) -
                   floor((start + SLACK_SECONDS) / keys->seconds);
    int64_t count = (int64_t)loops * keys->key_count + last - first + 1;
    if (!begin_sheet(j, keys->bounds, count))
        return false;
    for (int64_t i = 0; i < count; i++) {
        int32_t key = (int32_t)((first + i) % keys->key_count);
        double shown = fmin(i ? reel_key_seconds(keys, key) : first_left, seconds);
        if (!take_frame(j, reel_frame(keys, key), shown))
            return false;
        seconds -= shown;
    }
    return true;
}

static bool render_samples(job *j, const reel *keys, double start, double seconds, double fps) {
    int64_t count = sample_count(seconds, fps);
    if (!begin_sheet(j, keys->bounds, count))
        return false;
    for (int64_t i = 0; i < count; i++) {
        double time = start + (double)i / fps;
        if (!take_frame(j, goral_sheet_frame_at(keys->sheet, keys->clip, GORAL_LOOP, time),
                        sample_seconds(i, seconds, fps)))
            return false;
    }
    return true;
}

static bool render_reel(job *j, const reel *keys) {
    const arguments *args = j->args;
    double start = args->time.value;
    double seconds = given_or(args->duration, keys->seconds);
    if (!is_gif(args))
        return begin_sheet(j, keys->bounds, 1) &&
               take_frame(j, goral_sheet_frame_at(keys->sheet, keys->clip, GORAL_AS_CLIP, start),
                          0);
    // A grid's keys already come at --fps.
    if (args->source.fps.set && !args->source.grid.width)
        return render_samples(j, keys, start, seconds, args->source.fps.value);
    return render_keys(j, keys, start, seconds);
}

static bool render_sheet(job *j, int32_t clip) {
    const arguments *args = j->args;
    if (args->frame || !(args->clip || args->time.set || is_gif(args)))
        return render_canvas(j);
    reel keys;
    bool done = reel_open(&keys, j->file.sheet, clip, j->error) && render_reel(j, &keys);
    reel_close(&keys);
    return done;
}

// ---- Scenes

// To the step nearest a time.
static bool advance(job *j, double time, bool show_progress) {
    goral_scene *scene = j->file.scene;
    double rate = goral_scene_step_rate(scene);
    int64_t steps = llround(time * rate) - llround(goral_scene_time(scene) * rate);
    progress meter = progress_begin("Running step", steps);
    bool stepped = true;
    for (int64_t i = 1; stepped && i <= steps; i++) {
        stepped = goral_scene_step(scene, NULL);
        if (show_progress && steps > QUIET_STEPS)
            progress_update(&meter, i);
    }
    progress_end(&meter);
    return document_check(&j->file, stepped, j->error);
}

static bool render_scene(job *j) {
    const arguments *args = j->args;
    double seconds = given_or(args->duration, SCENE_GIF_SECONDS);
    double fps = given_or(args->source.fps, SCENE_GIF_FPS);
    int64_t count = is_gif(args) ? sample_count(seconds, fps) : 1;
    if (!film_begin(&j->out, j->file.scene, args->size.width ? args->size : SCENE_SIZE, count,
                    j->error))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!advance(j, args->time.value + (double)i / fps, i == 0) ||
            !film_take(&j->out, sample_seconds(i, seconds, fps), j->error))
            return false;
    return true;
}

// ---- The command

static bool render(job *j, const watch *inputs) {
    int32_t clip;
    if (watch_includes(inputs, j->args->output))
        return fail(j->error, "%s: this is one of the files being drawn; choose another OUT",
                    j->args->output);
    if (!document_find_clip(&j->file, j->args->clip, &clip, j->error))
        return false;
    return (j->file.sheet || j->args->frame ? render_sheet(j, clip) : render_scene(j)) &&
           film_finish(&j->out, j->error);
}

static bool run(const void *given, goral_error *error) {
    const arguments *args = given;
    job j = {.args = args, .out = {.path = args->output}, .error = error};
    watch inputs = {0};
    bool done =
        document_open(&j.file, &args->source, watch_hook(&inputs), (goral_jobs){0}, error) &&
        render(&j, &inputs);
    film_close(&j.out);
    document_close(&j.file);
    watch_free(&inputs);
    return done;
}

static const char *check(const void *given) {
    const arguments *args = given;
    if (film_format_of(args->output) == FILM_UNKNOWN)
        return "OUT must end in .png or .gif";
    if (args->frame && (args->clip || args->time.set || args->duration.set))
        return "--frame picks one frame of the sheet, so it cannot go with --clip, --time or "
               "--duration";
    if (!is_gif(args) && args->duration.set)
        return "--duration is for a GIF, and OUT is a PNG";
    if (!is_gif(args) && args->source.fps.set && !args->source.grid.width)
        return "--fps is for a GIF or for --grid";
    return NULL;
}

static const option options[] = {
    FILE_OPERAND(arguments),
    {"--output", "-o", "OUT", STORE(arguments, output, WORD), .required = true,
     .help = "The file to write: NAME.png or NAME.gif"},
    {"--frame", .value = "N", STORE(arguments, frame, WORD),
     .help = "One frame of a sheet, by number from 0 or by name"},
    {"--clip", .value = "NAME", STORE(arguments, clip, WORD),
     .help = "The clip of a sheet to play (default: the first)"},
    {"--time", .value = "S", STORE(arguments, time, NUMBER), .most = LONGEST_SECONDS,
     .help = "The moment to show, or where a GIF starts (default 0)"},
    {"--duration", .value = "S", STORE(arguments, duration, NUMBER), .least = SHORTEST_SECONDS,
     .most = LONGEST_SECONDS, .help = "A GIF's length (default: one loop; for a scene, 2)"},
    FPS_OPTION(arguments, "Frames a second of a GIF, or of --grid"),
    {"--size", .value = "WxH", STORE(arguments, size, SIZE), .least = 1, .most = LONGEST_SIDE,
     .help = "In pixels (default: a sheet's own; for a scene, 1280x720)"},
    GRID_OPTION(arguments),
    {0},
};

const command render_command = {
    .name = "render",
    .summary = "Draw a file to a PNG or an animated GIF",
    .details = "A sheet is drawn on a transparent ground, and fitted into --size at a whole zoom\n"
               "where it can be. Without --fps, its GIF has one frame for each keyframe, with\n"
               "that keyframe's duration; a scene's has 30 a second. No display is needed.\n",
    .examples = "  goral render hero.aseprite -o run.gif --clip run --size 256x256\n"
                "  goral render atlas.json -o third.png --frame 2\n"
                "  goral render level.json -o level.png --time 1.5\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = check,
    .run = run,
};

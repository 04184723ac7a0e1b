// `goral hike`: sends a humanoid up a mountain, in a window or on film.
#include "command.h"
#include "film.h"
#include "outing.h"
#include "places.h"
#include "report.h"

#include <stdio.h>

#define FILM_SIZE ((goral_size){480, 270})
#define NEAR_THE_TOP 1.0f // metres

typedef struct arguments {
    const char *model, *terrain, *output, *fallback, *record, *replay;
    int32_t seed;
    goral_size size;
} arguments;

static const option options[] = {
    {.value = "MODEL",
     STORE(arguments, model, WORD),
     .help = "Any rigged humanoid (default: the mannequin)"},
    {"--terrain", .value = "FILE", STORE(arguments, terrain, WORD),
     .help = "A height map or a mesh, in place of the usual mountain"},
    {"--seed", .value = "N", STORE(arguments, seed, INTEGER), .least = 1, .most = 1e9,
     .help = "Which mountain (default 1)"},
    {"--output", "-o", "OUT", STORE(arguments, output, WORD),
     .help = "Write a GIF of the highlights, and open no window"},
    {"--or-output", .value = "OUT", STORE(arguments, fallback, WORD),
     .help = "Write that GIF only if there is no display"},
    {"--size", .value = "WxH", STORE(arguments, size, SIZE), .least = 16, .most = 4096,
     .help = "Of the window, or of the GIF (default 480x270)"},
    {"--record", .value = "FILE", STORE(arguments, record, WORD),
     .help = "Save what the player does, when the window closes"},
    {"--replay", .value = "FILE", STORE(arguments, replay, WORD), .help = "Play such a recording"},
    {0},
};

static const char *check(const void *given) {
    const arguments *args = given;
    const char *gif = args->output ? args->output : args->fallback;
    return gif && film_format_of(gif) != FILM_GIF ? "OUT must end in .gif"
           : args->output && args->record         ? "--record needs a window, and -o opens none"
                                                  : NULL;
}

static bool load_terrain(const outing *o, const char *path, hike_desc *desc, goral_error *error) {
    goral_file_kind kind = goral_assets_identify(o->assets, path, error);
    if (kind == GORAL_FILE_IMAGE)
        return (desc->height_map = goral_image_load(o->assets, path, error));
    if (kind == GORAL_FILE_MODEL)
        return (desc->terrain = goral_model_load(o->assets, path, error));
    return kind != GORAL_FILE_UNKNOWN && fail(error, "%s: a terrain is an image or a model", path);
}

static bool load(outing *o, const arguments *args, hike_desc *desc, goral_error *error) {
    o->assets = goral_assets_create(
        &(goral_assets_desc){.codecs = goral_codecs_all(), .log = warning_log()}, error);
    if (!o->assets || !(desc->model = goral_model_load(o->assets, args->model, error)))
        return false;
    goral_error cause;
    goral_humanoid *humanoid =
        goral_humanoid_create(&(goral_humanoid_desc){.model = desc->model}, &cause);
    goral_humanoid_release(humanoid);
    return (humanoid || fail(error, "%s: %s", args->model, cause.message)) &&
           (!args->terrain || load_terrain(o, args->terrain, desc, error));
}

static bool make(outing *o, const arguments *args, const hike_desc *desc, goral_error *error) {
    goral_error cause;
    if (!(o->scene = goral_scene_create(&(goral_scene_desc){.log = warning_log()}, error)))
        return false;
    if (!(o->hike = hike_create(o->scene, desc, &cause)))
        return fail(error, "%s: %s", args->terrain ? args->terrain : args->model, cause.message);
    if (hike_shortfall(o->hike) > NEAR_THE_TOP)
        fprintf(stderr, "%s: the top is too steep to climb, and the route ends %.0f m below it\n",
                args->terrain, (double)hike_shortfall(o->hike));
    return true;
}

static bool show(const outing *o, const arguments *args, goral_app *app, goral_error *error) {
    goral_recording *replay =
        args->replay ? goral_recording_load(o->assets, args->replay, error) : NULL;
    goral_recording *record = args->record ? goral_recording_create(NULL, error) : NULL;
    const char *gif = args->output ? args->output : args->fallback;
    bool done = (replay || !args->replay) && (record || !args->record) &&
                ((goral_scene_replay(o->scene, replay) && goral_scene_record(o->scene, record)) ||
                 fail(error, "%s", goral_scene_error(o->scene)->message)) &&
                (app ? outing_play(o, app, error) &&
                           (!record || goral_recording_save(record, o->assets, args->record, error))
                     : outing_film(o, gif, args->size.width ? args->size : FILM_SIZE, error));
    if (done && !app && !args->output)
        puts(gif);
    goral_recording_destroy(record);
    goral_recording_destroy(replay);
    return done;
}

// With no window and no failure, it is to be filmed.
static bool open_window(const arguments *args, goral_app **app, goral_error *error) {
    goral_error cause;
    if (args->output || (*app = goral_app_create(
                             &(goral_app_desc){"Goral", args->size, .log = warning_log()}, &cause)))
        return true;
    if (cause.code != GORAL_ERROR_DEVICE || !args->fallback)
        return fail(error, "%s%s", cause.message,
                    cause.code == GORAL_ERROR_DEVICE ? "; -o OUT.gif needs no display" : "");
    fprintf(stderr, "%s\nRendering the hike to a file instead.\n", cause.message);
    return true;
}

static bool go(const arguments *args, goral_error *error) {
    outing o = {.path = args->model};
    hike_desc desc = {.seed = args->seed ? (uint32_t)args->seed : 1};
    goral_app *app = NULL;
    bool done = load(&o, args, &desc, error) && open_window(args, &app, error);
    desc.for_film = !app;
    done = done && make(&o, args, &desc, error) && show(&o, args, app, error);
    goral_app_destroy(app);
    goral_scene_destroy(o.scene);
    hike_destroy(o.hike);
    goral_assets_destroy(o.assets);
    return done;
}

static bool run(const void *given, goral_error *error) {
    arguments args = *(const arguments *)given;
    place mannequin;
    if (!args.model) {
        if (!place_of_data(&mannequin, "mannequin.glb", error))
            return false;
        args.model = mannequin.path;
    }
    return go(&args, error);
}

const command hike_command = {
    "hike",
    "Send a humanoid up a mountain",
    "It needs no clips. The window lists its keys: hold R to rewind, steer with the\n"
    "arrows, and switch each technique with a number.\n",
    "  goral hike\n"
    "  goral hike anyone.glb\n"
    "  goral hike anyone.glb --seed 7 -o hike.gif\n"
    "  goral hike anyone.glb --terrain island.png\n",
    options,
    sizeof(arguments),
    check,
    run,
};

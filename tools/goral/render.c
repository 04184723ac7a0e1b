// goral render: its options, and the guard on its output.
#include "render_file.h"
#include "report.h"

#include <sys/stat.h>

typedef struct output_guard {
    struct stat status; // all zero if there is no such file yet
    bool was_read;      // by any name
} output_guard;

static bool read_guarded(const goral_file_read *request, void *context) {
    output_guard *output = context;
    struct stat input;
    output->was_read |= stat(request->path, &input) == 0 && input.st_dev == output->status.st_dev &&
                        input.st_ino == output->status.st_ino;
    return goral_files_read_disk(request, NULL);
}

static bool render(render_job *j, const output_guard *output) {
    if (output->was_read)
        return fail(j->error, "%s: this is one of the files being drawn; choose another OUT",
                    j->args->output);
    return render_file(j) && film_finish(&j->out, j->error);
}

static bool run(const void *given, goral_error *error) {
    const render_arguments *args = given;
    render_job j = {.args = args, .out = {.path = args->output}, .error = error};
    output_guard output = {0};
    (void)stat(args->output, &output.status);
    goral_files files = {.read = read_guarded, .context = &output};
    bool done =
        document_open(&j.file, &args->source, files, (goral_jobs){0}, error) && render(&j, &output);
    film_close(&j.out);
    document_close(&j.file);
    return done;
}

static const char *check(const void *given) {
    const render_arguments *args = given;
    if (film_format_of(args->output) == FILM_UNKNOWN)
        return "OUT must end in .png or .gif";
    if (args->frame && (args->clip || args->time.set || args->duration.set))
        return "--frame picks one frame of the sheet, so it cannot go with --clip, --time or "
               "--duration";
    if (args->rest && (args->clip || args->source.clips || args->time.set))
        return "--rest plays no clip, so it cannot go with --clip, --clips or --time";
    if (!is_gif(args) && args->duration.set)
        return "--duration is for a GIF, and OUT is a PNG";
    if (!is_gif(args) && args->source.fps.set && !args->source.grid.width)
        return "--fps is for a GIF or for --grid";
    return NULL;
}

static const option options[] = {
    FILE_OPERAND(render_arguments),
    {"--output", "-o", "OUT", STORE(render_arguments, output, WORD), .required = true,
     .help = "The file to write: NAME.png or NAME.gif"},
    {"--frame", .value = "N", STORE(render_arguments, frame, WORD),
     .help = "One frame of a sheet, by number from 0 or by name"},
    {"--clip", .value = "NAME", STORE(render_arguments, clip, WORD),
     .help = "The clip of a sheet or a model (default: the first)"},
    CLIPS_OPTION(render_arguments),
    {"--rest", STORE(render_arguments, rest, FLAG),
     .help = "A model's rest pose, which a GIF shows on a turntable"},
    {"--time", .value = "S", STORE(render_arguments, time, NUMBER), .most = LONGEST_SECONDS,
     .help = "The moment to show, or where a GIF starts (default 0)"},
    {"--duration", .value = "S", STORE(render_arguments, duration, NUMBER),
     .least = SHORTEST_SECONDS, .most = LONGEST_SECONDS,
     .help = "A GIF's length (default: a clip's loop, a turn 4, else 2)"},
    FPS_OPTION(render_arguments, "Frames a second of a GIF, or of --grid"),
    {"--size", .value = "WxH", STORE(render_arguments, size, SIZE), .least = 1,
     .most = LONGEST_SIDE, .help = "Pixels (default: its own; scene 1280x720, model 1024x1024)"},
    GRID_OPTION(render_arguments),
    {0},
};

const command render_command = {
    .name = "render",
    .summary = "Draw a file to a PNG or an animated GIF",
    .details = "A sheet or a map is drawn on a transparent ground, and fitted into --size at a\n"
               "whole zoom where it can be. A map's object layers are left out. Without --fps, a\n"
               "sheet's GIF has one frame for each keyframe, with that keyframe's duration; a\n"
               "map's or scene's has 30 a second. A model is framed and lit by itself, on a\n"
               "transparent ground, with room for the whole clip. Its PNG is the rest pose\n"
               "unless a clip or a time is given, and with no clip its GIF is a turntable. No\n"
               "display is needed.\n",
    .examples = "  goral render hero.aseprite -o run.gif --clip run --size 256x256\n"
                "  goral render atlas.json -o third.png --frame 2\n"
                "  goral render town.tmx -o town.png\n"
                "  goral render hero.glb -o walk.gif --clip walk\n"
                "  goral render hero.fbx -o dance.gif --clips dance.fbx\n"
                "  goral render level.json -o level.png --time 1.5\n",
    .options = options,
    .arguments_size = sizeof(render_arguments),
    .check = check,
    .run = run,
};

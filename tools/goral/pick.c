// goral pick: stages a file as goral render does, and prints what lies under a pixel.
#include "json.h"
#include "render_file.h"
#include "report.h"

#include <stdlib.h>

typedef struct arguments {
    source source;
    goral_point pixel;
    goral_optional_double radius, time;
    goral_size size;
    const char *clip;
} arguments;

static void write_model_keys(json *out, const goral_scene *scene, const goral_hit *hit) {
    goral_model_desc desc;
    goral_model_describe(scene, hit->object, &desc);
    const goral_model_node *nodes = goral_model_contents(desc.model)->nodes;
    json_int(out, "node", hit->node);
    json_text(out, "node_name", nodes[hit->node].name);
    if (hit->joint >= 0) {
        json_int(out, "joint", hit->joint);
        json_text(out, "joint_name", nodes[hit->joint].name);
    }
}

static void write_map_keys(json *out, const goral_scene *scene, const goral_hit *hit) {
    const goral_map_desc *map = goral_map_describe(goral_tilemap_map(scene, hit->object));
    const goral_map_layer *layer = &map->layers[hit->map_layer];
    json_text(out, "map_layer", layer->name);
    if (layer->kind == GORAL_MAP_LAYER_TILES)
        json_ints(out, "cell", (int32_t[]){hit->cell.x, hit->cell.y}, 2);
    if (hit->map_object >= 0)
        json_int(out, "map_object", hit->map_object);
    if (hit->tile)
        json_int(out, "tile", (int32_t)(hit->tile & GORAL_TILE_NUMBER));
}

static void write_hit(json *out, const goral_scene *scene, const goral_hit *hit, const char *path) {
    static const char *const kinds[] = {"mesh",    "lines", "model", "sprite",
                                        "tilemap", "shape", "text"};
    json_begin_object(out, NULL);
    json_text(out, "name", goral_object_name(scene, hit->object));
    json_text(out, "path", path);
    json_text(out, "kind", kinds[hit->kind]);
    json_float(out, "distance", hit->distance);
    json_vec3(out, "point", hit->point);
    json_vec3(out, "normal", hit->normal);
    json_int(out, "layer", hit->layer);
    if (hit->kind == GORAL_HIT_MODEL)
        write_model_keys(out, scene, hit);
    if (hit->triangle >= 0)
        json_int(out, "triangle", hit->triangle);
    if (hit->kind == GORAL_HIT_TILEMAP)
        write_map_keys(out, scene, hit);
    json_end_object(out);
}

static bool write_hits(const goral_scene *scene, const goral_hit *hits, int32_t count,
                       goral_error *error) {
    size_t room = 1;
    for (int32_t i = 0; i < count; i++) {
        size_t length = goral_object_path(scene, hits[i].object, NULL, 0);
        room = length < room ? room : length + 1;
    }
    char *path = malloc(room);
    if (!path)
        return fail(error, "out of memory");
    json out = {.out = stdout};
    json_begin_object(&out, NULL);
    json_begin_array(&out, "hits");
    for (int32_t i = 0; i < count; i++) {
        goral_object_path(scene, hits[i].object, path, room);
        write_hit(&out, scene, &hits[i], path);
    }
    json_end_array(&out);
    json_end_object(&out);
    free(path);
    return true;
}

static bool pick(const render_job *j, const arguments *args) {
    goral_scene *scene = j->file.scene;
    goral_size size = j->out.size;
    if (args->pixel.x >= size.width || args->pixel.y >= size.height)
        return fail(j->error, "%s: pixel %d, %d is outside the picture, which is %dx%d; see --size",
                    j->file.path, args->pixel.x, args->pixel.y, size.width, size.height);
    int32_t most = goral_object_count(scene);
    goral_hit *hits = calloc((size_t)most + 1, sizeof *hits);
    if (!hits)
        return fail(j->error, "out of memory");
    goral_vec2 centre = {(float)args->pixel.x + 0.5f, (float)args->pixel.y + 0.5f};
    goral_pick_desc desc = {
        .radius = {.set = args->radius.set, .value = (float)args->radius.value}};
    int32_t count =
        goral_pick_pixel(scene, &(goral_sight){.view.size = size}, centre, &desc, hits, most);
    bool done =
        document_check(&j->file, count >= 0, j->error) && write_hits(scene, hits, count, j->error);
    free(hits);
    return done;
}

static bool run(const void *given, goral_error *error) {
    const arguments *args = given;
    render_arguments picture = {args->source, "", .clip = args->clip, .time = args->time,
                                .size = args->size};
    render_job j = {.args = &picture, .error = error};
    bool done = document_open(&j.file, &args->source, (goral_files){0}, (goral_jobs){0}, error) &&
                render_file(&j) && pick(&j, args);
    document_close(&j.file);
    return done;
}

static const option options[] = {
    FILE_OPERAND(arguments),
    {.value = "X",
     STORE(arguments, pixel.x, INTEGER),
     .required = true,
     .most = LONGEST_SIDE - 1,
     .help = "The pixel's column, from 0 at the left"},
    {.value = "Y",
     STORE(arguments, pixel.y, INTEGER),
     .required = true,
     .most = LONGEST_SIDE - 1,
     .help = "The pixel's row, from 0 at the top"},
    {"--radius", .value = "PX", STORE(arguments, radius, NUMBER), .most = LONGEST_SIDE,
     .help = "How far beside a line still hits it (default 2)"},
    {"--time", .value = "S", STORE(arguments, time, NUMBER), .most = LONGEST_SECONDS,
     .help = "The moment to pick at (default 0)"},
    {"--size", .value = "WxH", STORE(arguments, size, SIZE), .least = 1, .most = LONGEST_SIDE,
     .help = "Of the picture, in pixels (default: as for render)"},
    {"--clip", .value = "NAME", STORE(arguments, clip, WORD),
     .help = "The clip of a sheet or a model (default: the first)"},
    CLIPS_OPTION(arguments),
    GRID_OPTIONS(arguments),
    {0},
};

const command pick_command = {
    .name = "pick",
    .summary = "Print all that lies under a pixel, as JSON",
    .details = "The picture is the one that render makes with the same options. There is one hit\n"
               "for each object, the nearest first. No display or OpenGL is needed.\n",
    .examples = "  goral pick level.json 640 360\n"
                "  goral pick house.glb 200 150 --size 400x300\n",
    .options = options,
    .arguments_size = sizeof(arguments),
    .check = source_check,
    .run = run,
};

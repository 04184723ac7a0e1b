// The tiles workload: one scrolling view over a vast map, against the same over a small one.
#include "harness.h"

#include <goral/goral.h>

#include <epoxy/gl.h>

#include <stdlib.h>

enum {
    VIEW_WIDTH = 1280,
    VIEW_HEIGHT = 720,
    CELL = 16,
    SMALL_SIDE = 256,
    VAST_SIDE = 4096,
    LAYERS = 4,
    TILES = 64,   // in each of two tilesets
    ANIMATED = 4, // of those
    SPEED = 5,    // pixels a frame, along each axis
    FRAMES_IN_A_RUN = 200,
};

static const float coverage[LAYERS] = {1, 0.5f, 0.25f, 0.05f};

// The small map. The vast one repeats it, so that both show the same.
typedef goral_tile pattern[LAYERS][SMALL_SIDE][SMALL_SIDE];

typedef struct level {
    goral_app *app;
    goral_object camera;
    goral_point start;  // pixels: the top left of the copy of the pattern that is in view
    goral_point corner; // of the view, from `start`
    size_t map_bytes;
    int frames_run;
    double drawn, uploaded_bytes; // in all frames
    bool failed;
} level;

static void fill_pattern(pattern cells) {
    uint32_t random = BENCH_SEED;
    for (int layer = 0; layer < LAYERS; layer++)
        for (int i = 0; i < SMALL_SIDE * SMALL_SIDE; i++)
            cells[layer][i / SMALL_SIDE][i % SMALL_SIDE] =
                bench_random(&random) < coverage[layer]
                    ? 1 + (goral_tile)(bench_random(&random) * 2 * TILES)
                    : 0;
}

static goral_sheet *make_sheet(goral_error *error) {
    const int32_t frames[] = {4, 5, 6, 7};
    const goral_sprite_clip clips[ANIMATED] = {
        {"a", .indices = frames, .index_count = 4, .fps = 5},
        {"b", .indices = frames, .index_count = 4, .fps = 8},
        {"c", .indices = frames, .index_count = 3, .fps = 10},
        {"d", .indices = frames, .index_count = 2, .fps = 12}};
    goral_image *image =
        goral_image_create(&(goral_image_desc){.size = {TILES * CELL, CELL}}, error);
    goral_sheet_desc desc = {
        .image = image, .grid.cell = {CELL, CELL}, .clips = clips, .clip_count = ANIMATED};
    goral_sheet *sheet = image ? goral_sheet_create(&desc, error) : NULL;
    goral_image_release(image);
    return sheet;
}

static goral_map *make_map(level *l, pattern cells, int32_t side, goral_error *error) {
    enum {
        MOST_COPIES = VAST_SIDE / SMALL_SIDE * VAST_SIDE / SMALL_SIDE
    };
    goral_tile_block blocks[LAYERS][MOST_COPIES];
    goral_map_layer layers[LAYERS];
    int32_t across = side / SMALL_SIDE;
    for (int layer = 0; layer < LAYERS; layer++) {
        for (int32_t i = 0; i < across * across; i++)
            blocks[layer][i] = (goral_tile_block){
                {i % across * SMALL_SIDE, i / across * SMALL_SIDE, SMALL_SIDE, SMALL_SIDE},
                *cells[layer]};
        layers[layer] = (goral_map_layer){.blocks = blocks[layer], .block_count = across * across};
    }
    goral_sheet *sheet = make_sheet(error);
    const goral_tile_info tiles[ANIMATED] = {
        {0, .clip = "a"}, {1, .clip = "b"}, {2, .clip = "c"}, {3, .clip = "d"}};
    const goral_tileset tileset = {.sheet = sheet, .tiles = tiles, .tile_count = ANIMATED};
    goral_map_desc desc = {.size = {side, side},
                           .cell = {CELL, CELL},
                           .tilesets = (goral_tileset[]){tileset, tileset},
                           .tileset_count = 2,
                           .layers = layers,
                           .layer_count = LAYERS,
                           .allocator = bench_counting_allocator(&l->map_bytes)};
    goral_map *map = sheet ? goral_map_create(&desc, error) : NULL;
    goral_sheet_release(sheet);
    return map;
}

static bool set_up(level *l, pattern cells, int32_t side, int scale, goral_error *error) {
    int32_t start = side / SMALL_SIDE / 2 * SMALL_SIDE * CELL;
    *l = (level){.start = {start, start}};
    l->app = goral_app_create(
        &(goral_app_desc){.size = {VIEW_WIDTH, VIEW_HEIGHT}, .headless = true}, error);
    goral_map *map = l->app ? make_map(l, cells, side, error) : NULL;
    if (!map)
        return false;
    goral_scene *scene = goral_app_scene(l->app);
    l->camera = goral_object_create(scene, NULL);
    goral_camera_add(scene, l->camera, &(goral_camera_desc){.ortho_height = VIEW_HEIGHT});
    for (int i = 0; i < scale; i++)
        goral_tilemap_add(scene, goral_object_create(scene, NULL),
                          &(goral_tilemap_desc){.map = map});
    goral_map_release(map);
    *error = *goral_scene_error(scene);
    return error->code == GORAL_OK;
}

// To and fro, a cell clear of the pattern's edges.
static int32_t bounce(int32_t travel, int32_t view) {
    int32_t room = (SMALL_SIDE - 2) * CELL - view;
    return CELL + abs((travel + room) % (2 * room) - room);
}

static void run_frame(void *data) {
    level *l = data;
    int32_t travel = SPEED * l->frames_run++;
    l->corner = (goral_point){bounce(travel, VIEW_WIDTH), bounce(travel, VIEW_HEIGHT)};
    goral_object_set_position(goral_app_scene(l->app), l->camera,
                              (goral_vec3){(float)(l->start.x + l->corner.x) + VIEW_WIDTH / 2.0f,
                                           -(float)(l->start.y + l->corner.y) - VIEW_HEIGHT / 2.0f,
                                           0});
    l->failed |= !goral_app_frame(l->app);
    glFinish();
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(l->app));
    l->drawn += stats.sprites;
    l->uploaded_bytes += (double)stats.uploaded_bytes;
}

static bool check(const level *l, pattern cells, int scale, goral_error *error) {
    if (l->failed)
        return bench_fail(error, "%s", goral_app_error(l->app)->message);
    int32_t in_view = 0;
    for (int layer = 0; layer < LAYERS; layer++)
        for (int32_t y = l->corner.y / CELL; y * CELL < l->corner.y + VIEW_HEIGHT; y++)
            for (int32_t x = l->corner.x / CELL; x * CELL < l->corner.x + VIEW_WIDTH; x++)
                in_view += cells[layer][y][x] ? scale : 0;
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(l->app));
    return (stats.sprites >= in_view && stats.sprites <= 3 * in_view &&
            stats.draws == 2 * LAYERS * scale) ||
           bench_fail(error, "%d tiles are in view, and Goral drew %d in %d draws", in_view,
                      stats.sprites, stats.draws);
}

bool bench_tiles(int scale, bench_result *result, goral_error *error) {
    bench_use_idle_driver();
    pattern *cells = malloc(sizeof *cells);
    if (!cells)
        return bench_fail(error, "out of memory");
    fill_pattern(*cells);
    level vast = {0};
    level small = {0};
    bool done = set_up(&vast, *cells, VAST_SIDE, scale, error) &&
                set_up(&small, *cells, SMALL_SIDE, scale, error);
    if (done) {
        bench_side sides[] = {{.work = run_frame, .data = &vast},
                              {.work = run_frame, .data = &small}};
        bench_compare(sides, 2, FRAMES_IN_A_RUN);
        done = check(&vast, *cells, scale, error) && check(&small, *cells, scale, error) &&
               (vast.drawn == small.drawn || bench_fail(error, "the maps drew different tiles"));
        *result = (bench_result){
            .ms = sides[0].ms,
            .bytes_each = (double)vast.map_bytes / VAST_SIDE / VAST_SIDE / LAYERS,
            .peers = {{"small_map", sides[1].ms}},
            .details = {{"tiles_a_frame", vast.drawn / vast.frames_run},
                        {"uploaded_bytes_a_frame", vast.uploaded_bytes / vast.frames_run}}};
    }
    goral_app_destroy(small.app);
    goral_app_destroy(vast.app);
    free(cells);
    return done;
}

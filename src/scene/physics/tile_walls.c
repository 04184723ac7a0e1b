// A tile gives no wall on a side that its neighbour covers, and full tiles' walls in line are one.
#include "scene/physics/solids.h"
#include "scene/tilemap/looks.h"
#include "scene/tilemap/tiles.h"

enum {
    SIDE = GR_CHUNK_SIDE,
    SPAN = SIDE + 2, // a chunk, with the cells round it
    ROUND_SIDES = 16,
};

// The sides of its cell that a tile covers.
enum {
    TOP = 1,
    BOTTOM = 2,
    LEFT = 4,
    RIGHT = 8,
    FULL = 31, // and all that is between them
};

typedef struct mason {
    const goral_allocator *allocator;
    gr_corners *corners;
    const gr_tilemap *tilemap;
    goral_mat4 to_object; // from the layer's pixels
    float depth;
    bool all_solid;
    bool only_tops; // a wall has two sides, so the bottom of a one-way tile would be a floor
    bool whole;
} mason;

static void add_wall(mason *m, goral_vec2 from, goral_vec2 to) {
    if (from.x == to.x && from.y == to.y)
        return;
    for (int i = 0; i < 6; i++) {
        goral_vec2 end = 0x16 >> i & 1 ? to : from;
        goral_vec3 corner = goral_mat4_transform_point(m->to_object, (goral_vec3){end.x, end.y, 0});
        corner.z = (0x34 >> i & 1 ? m->depth : -m->depth) / 2;
        m->whole &= gr_array_push(m->allocator, m->corners, corner);
    }
}

// From the top left of its tile.
static goral_vec2 point_of(const goral_map_object *shape, int32_t index) {
    goral_vec2 half = goral_vec2_scale(shape->size, 0.5f), p;
    if (shape->point_count) {
        p = shape->points[index];
    } else if (shape->shape == GORAL_MAP_SHAPE_RECTANGLE) {
        p = (goral_vec2){index == 1 || index == 2 ? shape->size.x : 0,
                         index > 1 ? shape->size.y : 0};
    } else {
        float angle = 2 * GORAL_PI * ((float)index + 0.5f) / ROUND_SIDES;
        goral_vec2 way = {goral_cos(angle), goral_sin(angle)}, round = half;
        if (shape->shape == GORAL_MAP_SHAPE_CAPSULE)
            round.x = round.y = GR_MIN(half.x, half.y);
        p = (goral_vec2){half.x + copysignf(half.x - round.x, way.x) + way.x * round.x,
                         half.y + copysignf(half.y - round.y, way.y) + way.y * round.y};
    }
    float c = goral_cos(shape->rotation), s = goral_sin(shape->rotation);
    return goral_vec2_add(shape->position, (goral_vec2){p.x * c - p.y * s, p.x * s + p.y * c});
}

static goral_vec2 cell_size(const mason *m) {
    goral_size cell = m->tilemap->map->desc.cell;
    return (goral_vec2){(float)cell.width, (float)cell.height};
}

// A tile stands on its cell's bottom left corner, whatever its size.
static goral_vec2 place_in_cell(const mason *m, goral_tile tile, goral_point cell, goral_vec2 p) {
    const goral_tileset *set = goral_map_tileset_of(m->tilemap->map, tile);
    const goral_tile_info *info = goral_map_tile_info(m->tilemap->map, tile);
    const goral_frame *frame =
        goral_sheet_frame(set->sheet, info->frame.set ? info->frame.value : info->id);
    goral_vec2 grid = cell_size(m), size = grid;
    if (frame)
        size = (goral_vec2){(float)frame->canvas.width, (float)frame->canvas.height};
    if (tile & GORAL_TILE_FLIP_DIAGONAL) {
        GR_SWAP(p.x, p.y);
        GR_SWAP(size.x, size.y);
    }
    p.x = tile & GORAL_TILE_FLIP_X ? size.x - p.x : p.x;
    p.y = (tile & GORAL_TILE_FLIP_Y ? size.y - p.y : p.y) - size.y;
    if (set->fit_to_grid)
        p = (goral_vec2){p.x * grid.x / size.x, p.y * grid.y / size.y};
    return goral_vec2_add(goral_vec2_add(p, set->offset),
                          goral_vec2_mul((goral_vec2){(float)cell.x, (float)cell.y + 1}, grid));
}

// Above zero if its top edges run to the right.
static float signed_area(const mason *m, goral_tile tile, const goral_map_object *shape,
                         int32_t count) {
    float area = 0;
    for (int32_t i = 0; i < count; i++) {
        goral_vec2 a = place_in_cell(m, tile, (goral_point){0}, point_of(shape, i));
        goral_vec2 b = place_in_cell(m, tile, (goral_point){0}, point_of(shape, (i + 1) % count));
        area += (a.x * b.y - a.y * b.x) / 2;
    }
    return area;
}

static int32_t corner_count(const goral_map_object *shape) {
    return shape->point_count                          ? shape->point_count
           : shape->shape == GORAL_MAP_SHAPE_RECTANGLE ? 4
                                                       : ROUND_SIDES;
}

// The bit of the cell's side that an edge of a shape with that area covers from within, or zero.
static uint32_t side_covered(const mason *m, goral_vec2 from, goral_vec2 to, float area) {
    static const goral_vec2 ends[4][2] = {
        {{0, 0}, {1, 0}}, {{1, 1}, {0, 1}}, {{0, 1}, {0, 0}}, {{1, 0}, {1, 1}}};
    for (int side = 0; area != 0 && side < 4; side++) {
        goral_vec2 a = goral_vec2_mul(ends[side][area < 0], cell_size(m));
        goral_vec2 b = goral_vec2_mul(ends[side][area > 0], cell_size(m));
        if (from.x == a.x && from.y == a.y && to.x == b.x && to.y == b.y)
            return 1U << side;
    }
    return 0;
}

// Gives the sides of the cell that its shapes cover. With a cell, it makes their walls there, but
// for those on the `buried` sides.
static uint32_t trace_shapes(mason *m, goral_tile tile, const goral_point *cell, uint32_t buried) {
    const goral_tile_info *info = goral_map_tile_info(m->tilemap->map, tile);
    uint32_t covered = 0;
    for (int32_t k = 0; info && k < info->shape_count; k++) {
        const goral_map_object *shape = &info->shapes[k];
        int32_t count = corner_count(shape);
        bool is_open = shape->shape == GORAL_MAP_SHAPE_POLYLINE;
        float area = is_open ? 0 : signed_area(m, tile, shape, count);
        for (int32_t i = 0; i < count - is_open; i++) {
            goral_vec2 a = point_of(shape, i), b = point_of(shape, (i + 1) % count);
            goral_vec2 from = place_in_cell(m, tile, (goral_point){0}, a);
            goral_vec2 to = place_in_cell(m, tile, (goral_point){0}, b);
            uint32_t side = side_covered(m, from, to, area);
            covered |= side;
            if (cell && !(side & buried) &&
                (!m->only_tops || area == 0 || (to.x - from.x) * area > 0))
                add_wall(m, place_in_cell(m, tile, *cell, a), place_in_cell(m, tile, *cell, b));
        }
    }
    return covered;
}

static bool fills_cell(const mason *m, goral_tile tile) {
    const goral_tile_info *info = goral_map_tile_info(m->tilemap->map, tile);
    if (!info || !info->shape_count)
        return tile & GORAL_TILE_NUMBER &&
               (info ? goral_property_bool(info->properties, "solid", m->all_solid) : m->all_solid);
    if (info->shape_count > 1 || info->shapes->shape != GORAL_MAP_SHAPE_RECTANGLE)
        return false;
    goral_vec2 a = place_in_cell(m, tile, (goral_point){0}, point_of(info->shapes, 0));
    goral_vec2 b = place_in_cell(m, tile, (goral_point){0}, point_of(info->shapes, 2));
    return GR_MIN(a.x, b.x) == 0 && GR_MIN(a.y, b.y) == 0 && GR_MAX(a.x, b.x) == cell_size(m).x &&
           GR_MAX(a.y, b.y) == cell_size(m).y;
}

// The walls on one side of a row or a column of a chunk's cells.
static void add_line(mason *m, uint8_t (*covers)[SPAN], goral_point origin, int line, int side) {
    int upright = side / 2, beyond = side % 2 ? line + 1 : line - 1, start = 0;
    for (int i = 1; i <= SIDE + 1; i++) {
        bool borders = i <= SIDE && (upright ? covers[i][line] : covers[line][i]) == FULL &&
                       !((upright ? covers[i][beyond] : covers[beyond][i]) & 1 << (side ^ 1));
        if (!borders && start) {
            goral_vec2 ends[2];
            for (int k = 0; k < 2; k++) {
                int along = k ? i : start, across = GR_MAX(line, beyond);
                ends[k] =
                    goral_vec2_mul((goral_vec2){(float)(origin.x + (upright ? across : along)),
                                                (float)(origin.y + (upright ? along : across))},
                                   cell_size(m));
            }
            add_wall(m, ends[0], ends[1]);
        }
        start = !borders ? 0 : start ? start : i;
    }
}

static void add_chunk(mason *m, int32_t layer, goral_rect area) {
    goral_tile tiles[SPAN][SPAN];
    uint8_t covers[SPAN][SPAN];
    goral_point origin = {area.x - 1, area.y - 1};
    gr_edits_read(&m->tilemap->edits, layer, (goral_rect){origin.x, origin.y, SPAN, SPAN},
                  tiles[0]);
    for (int y = 0; y < SPAN; y++)
        for (int x = 0; x < SPAN; x++)
            covers[y][x] =
                (uint8_t)(x && tiles[y][x] == tiles[y][x - 1] ? covers[y][x - 1]
                          : fills_cell(m, tiles[y][x])        ? FULL
                                                       : trace_shapes(m, tiles[y][x], NULL, 0));
    for (int y = 1; y <= SIDE; y++)
        for (int x = 1; x <= SIDE; x++) {
            if (!tiles[y][x] || covers[y][x] == FULL)
                continue;
            uint32_t buried =
                (covers[y - 1][x] & BOTTOM ? TOP : 0) | (covers[y + 1][x] & TOP ? BOTTOM : 0) |
                (covers[y][x - 1] & RIGHT ? LEFT : 0) | (covers[y][x + 1] & LEFT ? RIGHT : 0);
            trace_shapes(m, tiles[y][x], &(goral_point){origin.x + x, origin.y + y}, buried);
        }
    for (int i = 0; i < 4 * SIDE; i += m->only_tops ? 4 : 1)
        add_line(m, covers, origin, 1 + i / 4, i % 4);
}

// Only the chunks that the map or its edits have, however far apart those are.
static void add_layer(mason *m, int32_t layer) {
    const gr_index_array *edited = &m->tilemap->edits.layers.items[layer].keys;
    const goral_map_layer *given = &m->tilemap->map->desc.layers[layer];
    for (uint32_t i = 0; i < edited->count; i++)
        add_chunk(m, layer, gr_chunk_area(edited->items[i]));
    for (int32_t i = 0; i < given->block_count; i++) {
        goral_point corner = {given->blocks[i].area.x, given->blocks[i].area.y};
        uint32_t key = gr_chunk_key(corner), at = gr_chunk_rank(edited->items, edited->count, key);
        if (at == edited->count || edited->items[at] != key)
            add_chunk(m, layer, gr_chunk_area(key));
    }
}

// Zero with no name, and below that if the map can give no walls.
static int32_t layer_for(const goral_map *map, const char *name, goral_error *error) {
    if (map->desc.orientation != GORAL_MAP_ORTHOGONAL) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "only an orthogonal map's tiles can collide");
        return -1;
    }
    int32_t layer = name ? gr_tilemap_find_layer(map, name, error) : 0;
    if (name && layer >= 0 && map->desc.layers[layer].kind != GORAL_MAP_LAYER_TILES) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "\"%s\" is not a layer of tiles", name);
        return -1;
    }
    return layer;
}

bool gr_tile_walls(goral_scene *scene, uint32_t slot, const goral_object_collider *collider,
                   gr_corners *corners, goral_error *error) {
    const gr_tilemap *t = gr_tilemap_in(scene, slot);
    if (!t)
        return true;
    const goral_map_desc *map = &t->map->desc;
    goral_error cause;
    int32_t named = layer_for(t->map, collider->layer, &cause);
    if (named < 0) { // the map may have been swapped since, and a save must still load
        gr_scene_warn_of(scene, slot, cause.message);
        return true;
    }
    mason m = {&scene->allocator,
               corners,
               t,
               .depth = collider->size.z == 0 ? 1 : collider->size.z,
               .only_tops = collider->one_way && !collider->trigger,
               .whole = true};
    for (int32_t i = 0; i < map->layer_count; i++) {
        if (collider->layer && i != named)
            continue;
        m.to_object = gr_tilemap_to_world(scene, t, goral_mat4_identity(), i);
        m.all_solid =
            collider->layer || goral_property_bool(map->layers[i].properties, "solid", false);
        add_layer(&m, i);
    }
    return m.whole || gr_out_of_memory(error);
}

// The ground, in square pieces that can be culled: fine where it is walked, and ever coarser out to
// the horizon. Or else the user's own mesh.
#include "plan.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    PIECE = 16, // cells along a side
    PIECES = 10,
    SAMPLES = PIECE * PIECES + 1,
    FINE = 56, // cells from the middle
};

#define CELL 0.5f
#define GROWTH 1.2f
#define MAP_HEIGHT 16.0f    // at full red
#define LEAST_TERRAIN 15.0f // metres across, outside which a mesh is taken to be in other units
#define MOST_TERRAIN 400.0f

typedef struct land {
    float lines[SAMPLES]; // the X of each column, and the Z of each row
    float heights[SAMPLES][SAMPLES], worn[SAMPLES][SAMPLES];
    float summit;
} land;

static float map_pixel(const goral_image *map, int32_t x, int32_t z) {
    goral_size size = goral_image_size(map);
    x = x < 0 ? 0 : x >= size.width ? size.width - 1 : x;
    z = z < 0 ? 0 : z >= size.height ? size.height - 1 : z;
    return (float)goral_image_pixels(map)[4 * ((size_t)z * (size_t)size.width + (size_t)x)] / 255;
}

// A mean over a cell or so, which smooths the steps between its 256 heights.
static float map_height(const goral_image *map, float x, float z) {
    goral_size size = goral_image_size(map);
    const float half = FINE * CELL;
    float scale = (float)((size.width > size.height ? size.width : size.height) - 1) / (2 * half),
          sum = 0;
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++) {
            float u = (clamped(x, -half, half) + 0.6f * CELL * (float)column) * scale +
                      (float)(size.width - 1) / 2;
            float v = (clamped(z, -half, half) + 0.6f * CELL * (float)row) * scale +
                      (float)(size.height - 1) / 2;
            int32_t left = (int32_t)floorf(u), top = (int32_t)floorf(v);
            sum +=
                mix(mix(map_pixel(map, left, top), map_pixel(map, left + 1, top), u - (float)left),
                    mix(map_pixel(map, left, top + 1), map_pixel(map, left + 1, top + 1),
                        u - (float)left),
                    v - (float)top);
        }
    float beyond =
        goral_vec3_length(VEC(x - clamped(x, -half, half), 0, z - clamped(z, -half, half)));
    return MAP_HEIGHT * sum / 9 - 30 * smooth(beyond, 0, 50);
}

static void survey(hike *h, land *l) {
    float at = 0, cell = CELL;
    for (int i = 0; i <= SAMPLES / 2; i++) {
        l->lines[SAMPLES / 2 + i] = at;
        l->lines[SAMPLES / 2 - i] = -at;
        cell *= i >= FINE ? GROWTH : 1;
        at += cell;
    }
    const float half = FINE * CELL;
    for (int row = 0; row < SAMPLES; row++)
        for (int column = 0; column < SAMPLES; column++) {
            float x = l->lines[column], z = l->lines[row];
            float height = l->heights[row][column] =
                h->height_map ? map_height(h->height_map, x, z)
                              : mountain_height(h, x, z, &l->worn[row][column]);
            if (fabsf(x) <= half && fabsf(z) <= half && height > l->summit)
                l->summit = height;
        }
    h->bounds = (goral_aabb){{-half, -40, -half}, {half, l->summit + 8, half}};
}

static goral_vec3 normal_at(const land *l, int row, int column) {
    int left = column - (column > 0), right = column + (column < SAMPLES - 1);
    int near = row - (row > 0), far = row + (row < SAMPLES - 1);
    return goral_vec3_normalize(VEC(
        (l->heights[row][left] - l->heights[row][right]) / (l->lines[right] - l->lines[left]), 1,
        (l->heights[near][column] - l->heights[far][column]) / (l->lines[far] - l->lines[near])));
}

// In linear light.
static goral_vec4 color_at(const hike *h, const land *l, int row, int column) {
    const goral_vec3 grass = {0.13f, 0.27f, 0.06f}, hay = {0.33f, 0.36f, 0.1f},
                     rock = {0.27f, 0.25f, 0.24f};
    const goral_vec3 snow = {0.85f, 0.88f, 0.95f}, earth = {0.46f, 0.32f, 0.18f};
    float x = l->lines[column], z = l->lines[row], up = normal_at(l, row, column).y;
    float patch = noise(h->seed + 21, x / 3.1f, z / 3.1f) * ramp(fabsf(x) + fabsf(z), 80, 45),
          high = l->heights[row][column] - l->summit + patch;
    goral_vec3 color = goral_vec3_lerp(grass, hay, ramp(patch + high / 12, -1.4f, 0.6f));
    color = goral_vec3_lerp(color, goral_vec3_scale(rock, 1 + 0.2f * patch),
                            smooth(up + 0.04f * patch, 0.79f, 0.7f));
    color = goral_vec3_lerp(color, snow, smooth(high, -2.6f, -1.8f) * smooth(up, 0.6f, 0.75f));
    color = goral_vec3_lerp(color, earth,
                            l->worn[row][column] * mix(1, 0.5f, ramp(high, -2.6f, -1.8f)));
    return (goral_vec4){color.x, color.y, color.z, 1};
}

static bool add_piece(hike *h, const land *l, int top, int left, goral_error *error) {
    goral_vec3 positions[(PIECE + 1) * (PIECE + 1)];
    goral_vec4 colors[(PIECE + 1) * (PIECE + 1)];
    uint32_t indices[6 * PIECE * PIECE], *index = indices, count = 0;
    for (int row = top; row <= top + PIECE; row++)
        for (int column = left; column <= left + PIECE; column++, count++) {
            positions[count] = VEC(l->lines[column], l->heights[row][column], l->lines[row]);
            colors[count] = color_at(h, l, row, column);
            if (row == top + PIECE || column == left + PIECE)
                continue;
            // Each cell is cut along whichever diagonal is more nearly level.
            const uint32_t corners[] = {count, count + PIECE + 1, count + PIECE + 2, count + 1};
            int first = fabsf(l->heights[row][column] - l->heights[row + 1][column + 1]) >
                        fabsf(l->heights[row + 1][column] - l->heights[row][column + 1]);
            for (int i = 0; i < 6; i++)
                *index++ = corners[(first + i - i / 3) % 4];
        }
    goral_geometry *geometry = goral_geometry_create(
        &(goral_geometry_desc){
            .positions = positions, (int32_t)count, .colors = colors, indices, 6 * PIECE * PIECE},
        error);
    bool is_far =
        top == 0 || left == 0 || top + PIECE == SAMPLES - 1 || left + PIECE == SAMPLES - 1;
    goral_object piece = goral_object_create(h->scene, &(goral_object_desc){.name = "ground"});
    bool is_added =
        geometry &&
        goral_mesh_add(h->scene, piece,
                       &(goral_mesh_desc){
                           .geometry = geometry, .roughness = GORAL_SET(1), .no_shadow = is_far}) &&
        goral_colliders_add(h->scene, piece,
                            &(goral_object_collider){GORAL_COLLIDER_MESH, .friction = GORAL_SET(1)},
                            1);
    goral_geometry_release(geometry);
    return is_added;
}

bool land_build(hike *h, goral_error *error) {
    land *l = calloc(1, sizeof *l);
    bool whole = l;
    if (l)
        survey(h, l);
    else
        *error = (goral_error){GORAL_ERROR_MEMORY, "out of memory"};
    for (int i = 0; whole && i < PIECES * PIECES; i++)
        whole = add_piece(h, l, i / PIECES * PIECE, i % PIECES * PIECE, error);
    free(l);
    return whole;
}

bool land_adopt(hike *h, const goral_model *terrain, goral_error *error) {
    goral_aabb box = goral_model_bounds(terrain);
    goral_vec3 size = goral_vec3_sub(box.max, box.min);
    float across = size.x > size.z ? size.x : size.z;
    if (!(size.x > 0 && size.z > 0)) {
        *error = (goral_error){GORAL_ERROR_ARGUMENT, "the terrain has no triangles to walk on"};
        return false;
    }
    float scale = across >= LEAST_TERRAIN && across <= MOST_TERRAIN ? 1 : 2 * FINE * CELL / across;
    size = goral_vec3_scale(size, scale);
    h->bounds = (goral_aabb){{-size.x / 2, -1, -size.z / 2}, {size.x / 2, size.y + 8, size.z / 2}};
    goral_vec3 foot = {(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2};
    goral_object ground = goral_object_create(
        h->scene, &(goral_object_desc){"ground", .position = goral_vec3_scale(foot, -scale),
                                       .scale = GORAL_SET({scale, scale, scale})});
    return goral_model_add(h->scene, ground, &(goral_model_desc){.model = terrain}) &&
           goral_colliders_add(
               h->scene, ground,
               &(goral_object_collider){GORAL_COLLIDER_MESH, .friction = GORAL_SET(1)}, 1);
}

// Between a tilemap's cells and objects, and the world.
#include "scene/tilemap/looks.h"
#include "sprite/map/pose.h"

static goral_mat4 to_world(const goral_scene *scene, goral_object object, const gr_tilemap *t,
                           int32_t layer) {
    return gr_tilemap_to_world(scene, t, goral_object_world_matrix(scene, object), layer);
}

static goral_vec3 place(goral_mat4 m, goral_vec2 pixel) {
    return goral_mat4_transform_point(m, (goral_vec3){pixel.x, pixel.y, 0});
}

goral_vec3 goral_tilemap_cell_to_world(const goral_scene *scene, goral_object object,
                                       const char *layer, goral_point cell) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    if (!t)
        return (goral_vec3){0};
    gr_grid grid = gr_grid_of(&t->map->desc);
    return place(to_world(scene, object, t, goral_map_find_layer(t->map, layer)),
                 goral_vec2_add(gr_grid_corner(&grid, cell), goral_vec2_scale(grid.cell, 0.5f)));
}

static double dot(const float *a, const double *b) {
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2];
}

// By least squares, which needs no Z axis, so a map that is scaled flat has its cells too.
goral_point goral_tilemap_world_to_cell(const goral_scene *scene, goral_object object,
                                        const char *layer, goral_vec3 point) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    if (!t)
        return (goral_point){0};
    goral_mat4 m = to_world(scene, object, t, goral_map_find_layer(t->map, layer));
    const float *right = m.m;
    const float *down = m.m + 4;
    const double u[3] = {right[0], right[1], right[2]};
    const double v[3] = {down[0], down[1], down[2]};
    const double p[3] = {point.x - m.m[12], point.y - m.m[13], point.z - m.m[14]};
    double slant = dot(right, v);
    double area = dot(right, u) * dot(down, v) - slant * slant;
    if (!(area > 0))
        return (goral_point){0};
    goral_vec2 pixel = {(float)((dot(right, p) * dot(down, v) - dot(down, p) * slant) / area),
                        (float)((dot(down, p) * dot(right, u) - dot(right, p) * slant) / area)};
    gr_grid grid = gr_grid_of(&t->map->desc);
    return gr_grid_cell_at(&grid, pixel);
}

goral_vec3 goral_tilemap_object_position(const goral_scene *scene, goral_object object,
                                         int32_t id) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    const gr_map_entry *entry = t ? gr_map_entry_of(t->map, id) : NULL;
    if (!entry)
        return (goral_vec3){0};
    gr_grid grid = gr_grid_of(&t->map->desc);
    return place(to_world(scene, object, t, entry->layer),
                 gr_grid_project(&grid, entry->object->position));
}

static bool has_points(const goral_map_object *o) {
    return o->shape == GORAL_MAP_SHAPE_POLYGON || o->shape == GORAL_MAP_SHAPE_POLYLINE;
}

// In pixels from the object's position, before its rotation. Tiles and texts stand upright on an
// isometric map, and other shapes lie along its axes.
static goral_vec2 point_of(const goral_map *map, const gr_grid *grid, const goral_map_object *o,
                           int32_t i) {
    goral_vec2 corner = {i == 1 || i == 2 ? 1 : 0, i >= 2 ? 1 : 0};
    gr_tile_art art = gr_map_art(map, o->tile);
    if (art.tileset) {
        gr_tile_pose pose = gr_pose_on_object(map, o, &art, art.frame);
        goral_size canvas = goral_sheet_frame(art.tileset->sheet, art.frame)->canvas;
        goral_vec2 x = goral_vec2_scale(pose.right, (corner.x - 0.5f) * (float)canvas.width);
        goral_vec2 y = goral_vec2_scale(pose.down, (corner.y - 0.5f) * (float)canvas.height);
        return goral_vec2_add(pose.centre, goral_vec2_add(x, y));
    }
    goral_vec2 point = has_points(o) ? o->points[i] : goral_vec2_mul(corner, o->size);
    if (o->shape == GORAL_MAP_SHAPE_TEXT)
        return point;
    return goral_vec2_sub(gr_grid_project(grid, point), gr_grid_project(grid, (goral_vec2){0}));
}

int32_t goral_tilemap_object_points(const goral_scene *scene, goral_object object, int32_t id,
                                    goral_vec3 *points, int32_t capacity) {
    const gr_tilemap *t = gr_tilemap_find(scene, object);
    const gr_map_entry *entry = t ? gr_map_entry_of(t->map, id) : NULL;
    if (!entry)
        return 0;
    const goral_map_object *o = entry->object;
    gr_grid grid = gr_grid_of(&t->map->desc);
    goral_mat4 m = to_world(scene, object, t, entry->layer);
    goral_vec2 origin = gr_grid_project(&grid, o->position);
    int32_t count = has_points(o) ? o->point_count : o->shape == GORAL_MAP_SHAPE_POINT ? 1 : 4;
    for (int32_t i = 0; i < GR_MIN(count, capacity); i++) {
        goral_vec2 point = gr_pose_turn_vector(point_of(t->map, &grid, o, i), o->rotation);
        points[i] = place(m, goral_vec2_add(origin, point));
    }
    return count;
}

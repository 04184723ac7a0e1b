// Reads and changes the map's tiles: what is solid, and the gate.
#include "game.h"

#define HALF_WIDTH 5.0f // of the box round a walker's feet
#define HALF_DEPTH 3.0f

goral_vec3 tiles_place(const goral_scene *scene, goral_object level, const char *name) {
    const goral_map_object *place = goral_map_find_object(goral_tilemap_map(scene, level), name);
    return place ? goral_tilemap_object_position(scene, level, place->id) : (goral_vec3){0};
}

// A cell with no tile is the chasm.
static bool is_solid(const goral_scene *scene, goral_object level, goral_vec3 point) {
    goral_point cell = goral_tilemap_world_to_cell(scene, level, "ground", point);
    goral_tile tile = goral_tilemap_tile(scene, level, "ground", cell);
    const goral_tile_info *info = goral_map_tile_info(goral_tilemap_map(scene, level), tile);
    return !tile || (info && goral_property_bool(info->properties, "solid", false));
}

static bool has_room(const goral_scene *scene, goral_object level, goral_vec3 feet) {
    for (int corner = 0; corner < 4; corner++) {
        goral_vec3 reach = {corner & 1 ? HALF_WIDTH : -HALF_WIDTH,
                            corner & 2 ? HALF_DEPTH : -HALF_DEPTH, 0};
        if (is_solid(scene, level, goral_vec3_add(feet, reach)))
            return false;
    }
    return true;
}

void tiles_walk(const goral_step *step, goral_object level, goral_vec3 velocity) {
    const goral_vec3 moves[] = {{.x = velocity.x * step->dt}, {.y = velocity.y * step->dt}};
    for (int32_t i = 0; i < COUNT(moves); i++) {
        goral_vec3 next = goral_vec3_add(goral_object_position(step->scene, step->self), moves[i]);
        if (has_room(step->scene, level, next))
            goral_object_set_position(step->scene, step->self, next);
    }
}

// The floor and the carpet in front of the gate are laid on through it.
void tiles_open_gate(goral_scene *scene, goral_object level) {
    const char *const layers[] = {"ground", "cover"};
    const goral_map *map = goral_tilemap_map(scene, level);
    const goral_map_object *box = goral_map_find_object(map, "gate");
    if (!box)
        return;
    goral_size cell = goral_map_describe(map)->cell;
    goral_rect gate = {(int32_t)box->position.x / cell.width,
                       (int32_t)box->position.y / cell.height, (int32_t)box->size.x / cell.width,
                       (int32_t)box->size.y / cell.height};
    for (int32_t i = 0; i < COUNT(layers); i++) {
        for (int32_t x = gate.x; x < gate.x + gate.width; x++) {
            goral_point front = {x, gate.y + gate.height};
            goral_tilemap_fill(scene, level, layers[i], (goral_rect){x, gate.y, 1, gate.height},
                               goral_tilemap_tile(scene, level, layers[i], front));
        }
    }
}

// The tilemap component: shows a map, and keeps the changes that a game makes to it.
// Include <goral/scene.h>, which says how calls fail.
//
// The map lies in its object's XY plane, with its pixel (0, 0) at the origin and its y along -Y.
// One of its layers is named as for goral_map_find_layer, and one of its objects by its id.
#ifndef GORAL_SCENE_TILEMAP_H
#define GORAL_SCENE_TILEMAP_H

#include <goral/draw.h>
#include <goral/map.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_tilemap_look {
    // The map's top layer is drawn at `order` - 1, the next at `order` - 2, and so on, so a sprite
    // of the same layer and order is on top of them all.
    int32_t layer, order;
    bool hidden;
    goral_optional_color tint; // multiplies the layers' own
    float pixels_per_unit;     // zero is the scene's
    goral_filter filter;
    bool unlit;
    bool no_parallax; // the map's own factors are ignored
} goral_tilemap_look;

// Changes how one of the map's layers is drawn or, for a group, all that it holds.
typedef struct goral_tilemap_layer {
    const char *name;         // required; one that the map lacks is a warning, and is kept
    goral_optional_int layer; // of the scene
    // Given an order, in a layer that sorts by Y, its rows of tiles and its objects each take their
    // own place among the sprites of that order.
    goral_optional_int order;
    goral_optional_bool hidden; // unset is as the map has it
    goral_optional_color tint;  // multiplies its own
    goral_blend blend;
    bool unlit;
} goral_tilemap_layer;

// A rectangle of cells that hold this tile, whatever the map has there.
typedef struct goral_tile_edit {
    const char *layer;
    int32_t x, y;
    int32_t width, height; // zero is 1
    goral_tile tile;
    // With this name, `tile` counts from 1 within that tileset, and so holds when Tiled renumbers.
    const char *tileset;
} goral_tile_edit;

typedef struct goral_tilemap_desc {
    const goral_map *map; // required
    goral_tilemap_look look;
    const goral_tilemap_layer *layers;
    int32_t layer_count;
    // Made in order. What does not fit the map is dropped with a warning, so a descriptor serves
    // for the map's next version too.
    const goral_tile_edit *edits;
    int32_t edit_count;
    const int32_t *spawned; // ids of the map's objects that it leaves out
    int32_t spawned_count;
} goral_tilemap_desc;

// Adds a tilemap, or replaces the object's.
bool goral_tilemap_add(goral_scene *scene, goral_object object, const goral_tilemap_desc *desc);
void goral_tilemap_remove(goral_scene *scene, goral_object object);

// False if the object has no tilemap. The edits are the cells that differ from the map's, and the
// arrays last until the tilemap next changes.
bool goral_tilemap_describe(const goral_scene *scene, goral_object object,
                            goral_tilemap_desc *desc);

// Null if the object has no tilemap.
const goral_map *goral_tilemap_map(const goral_scene *scene, goral_object object);

goral_tilemap_look goral_tilemap_get_look(const goral_scene *scene, goral_object object);
bool goral_tilemap_set_look(goral_scene *scene, goral_object object,
                            const goral_tilemap_look *look);

// Replaces what was set under that name, which the map must have.
bool goral_tilemap_set_layer(goral_scene *scene, goral_object object,
                             const goral_tilemap_layer *layer);

// ---- Tiles

// Zero for an empty cell, one outside the map, or a layer that has no cells.
goral_tile goral_tilemap_tile(const goral_scene *scene, goral_object object, const char *layer,
                              goral_point cell);

// These change the object's tilemap, and never the map. A cell outside the map is a failure, but a
// rectangle is cut to fit. On failure no cell has changed.
bool goral_tilemap_set_tile(goral_scene *scene, goral_object object, const char *layer,
                            goral_point cell, goral_tile tile);
bool goral_tilemap_fill(goral_scene *scene, goral_object object, const char *layer,
                        goral_rect cells, goral_tile tile);

// ---- Places
//
// A layer's offset counts, and its parallax does not. A null layer is the map's bare grid.

// The cell's centre.
goral_vec3 goral_tilemap_cell_to_world(const goral_scene *scene, goral_object object,
                                       const char *layer, goral_point cell);

// The cell under a point, or under the nearest point of the map's plane. It may be outside the map.
goral_point goral_tilemap_world_to_cell(const goral_scene *scene, goral_object object,
                                        const char *layer, goral_vec3 point);

goral_vec3 goral_tilemap_object_position(const goral_scene *scene, goral_object object, int32_t id);

// The points of a polygon, a polyline or a point, or else the four corners of the object's box.
// Fills in up to `capacity`, and returns how many there are.
int32_t goral_tilemap_object_points(const goral_scene *scene, goral_object object, int32_t id,
                                    goral_vec3 *points, int32_t capacity);

// ---- Tile objects as sprites

// Makes a child with a sprite that looks as the tile object did, and leaves that out of the map
// from then on. The child has its name, or else its class. Zero, which is no failure, if it has
// been spawned before.
goral_object goral_tilemap_spawn(goral_scene *scene, goral_object object, int32_t id);

// Spawns those of a layer's tile objects that have not been, in the order in which they are drawn.
bool goral_tilemap_spawn_layer(goral_scene *scene, goral_object object, const char *layer);

// What a spawned object, or a clone of one, was in its map: for its id, class and properties. Null
// for any other object, or if the map has been reloaded without it.
const goral_map_object *goral_tilemap_spawned_from(const goral_scene *scene, goral_object spawned);

GORAL_END_DECLARATIONS

#endif

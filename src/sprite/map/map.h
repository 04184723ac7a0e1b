// A map's insides.
#ifndef GR_SPRITE_MAP_MAP_H
#define GR_SPRITE_MAP_MAP_H

#include "sprite/sheet.h"

#include <goral/map.h>

enum {
    GR_MAP_MOST_LAYERS = 1024,
    GR_MAP_MOST_TILESETS = 4096,
    GR_MAP_MOST_ITEMS = 1 << 20,     // of one layer's objects or blocks, one object's points...
    GR_MAP_LONGEST_ANIMATION = 1024, // frames: the bounds of each object look at them all
    GR_MAP_MOST_CHUNKS = 1 << 20,
    GR_MAP_MOST_PROPERTIES = 1 << 22,
    GR_MAP_DEEPEST_PROPERTY = 64,
    GR_MAP_FURTHEST_CELL = 1 << 19,
    GR_MAP_FURTHEST_PIXEL = 1 << 24, // beyond it, a float skips whole numbers
};

typedef struct gr_map_entry {
    const goral_map_object *object;
    int32_t layer;
    int32_t turn;     // in the order in which the layer is drawn
    goral_rect reach; // pixels that hold its tile; empty if it has none
} gr_map_entry;

// What is worked out once for each layer.
typedef struct gr_map_extra {
    const uint32_t *keys;        // of its blocks, which are chunks in that order
    goral_rect cells;            // spans those
    float overhang;              // the most pixels by which one of its tiles leaves its cell
    const char *reference;       // finds this layer and no other: its name, or else its number
    const gr_map_entry *entries; // its objects, by turn
    goral_rect reach;            // spans theirs
    goral_sheet *picture;        // an image layer's image, as one frame
} gr_map_extra;

struct goral_map {
    gr_shared shared;
    gr_arena arena;
    goral_map_desc desc;
    gr_map_extra *extras;
    const gr_timeline ***clips; // by tileset, and then as its `tiles`; null for a still tile
    const gr_map_entry **by_id;
    size_t object_count;
    goral_rect bounds;
};

// How a tile looks.
typedef struct gr_tile_art {
    const goral_tileset *tileset; // null if the map has no such tile
    const gr_timeline *clip;      // null for a still one
    int32_t frame;                // gives it its size, also while the clip plays
} gr_tile_art;

gr_tile_art gr_map_art(const goral_map *map, goral_tile tile);

// The last that starts at or before a tile, whether it has that tile or not. `desc` may be null.
const goral_tileset *gr_map_tileset_for(const goral_map_desc *desc, goral_tile number);

// In another version of a map, by name; of several with one name, the first goes with the first.
// Null if it has gone.
const goral_tileset *gr_map_same_tileset(const goral_map_desc *old, int32_t number,
                                         const goral_map_desc *fresh);

// The first number that a tileset leaves free. Its tiles are in the order of their ids.
goral_tile gr_map_tile_after(const goral_tileset *tileset);

// All the frames that it ever shows.
static inline uint32_t gr_tile_frame_count(const gr_tile_art *art) {
    return art->clip ? art->clip->key_count : art->tileset != NULL;
}

static inline int32_t gr_tile_frame(const gr_tile_art *art, uint32_t i) {
    return art->clip ? art->clip->keys[i].frame : art->frame;
}

// Null if no object has that id.
const gr_map_entry *gr_map_entry_of(const goral_map *map, int32_t id);

// Accepts zero, with or without flags.
bool gr_map_check_tile(const goral_map *map, goral_tile tile, goral_error *error);

// A chunk's cells, or null if it has no tile.
const goral_tile *gr_map_chunk(const goral_map *map, int32_t layer, uint32_t key);

// The cells that may hold a tile.
goral_rect gr_map_room(const goral_map *map);

#endif

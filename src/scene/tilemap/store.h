// What a scene holds for its tilemaps.
#ifndef GR_SCENE_TILEMAP_STORE_H
#define GR_SCENE_TILEMAP_STORE_H

#include "draw/draw_list.h"
#include "scene/layers.h"
#include "scene/tilemap/edits.h"

// Records that are drawn together, and take one place in the order.
typedef struct gr_tile_run {
    uint32_t first, count;
    int32_t style, page;
    goral_vec3 origin; // in the map's pixels
} gr_tile_run;

// The records that play one clip. They all show the same frame.
typedef struct gr_tile_troupe {
    const gr_timeline *clip;
    const gr_atlas *atlas;
    int32_t frame;
    uint32_t latest; // in the window's `actors`, from 1
} gr_tile_troupe;

typedef struct gr_tile_actor {
    uint32_t record, earlier;
} gr_tile_actor;

// The records of the part of a layer that lies round one camera's view, in the map's pixels.
typedef struct gr_tile_window {
    goral_rect area; // cells, copies of an image or, for objects, pixels
    bool is_fresh;
    bool is_split; // each row or object is sorted by itself
    gr_sprite_set *set;
    GR_ARRAY(gr_sprite_style) styles; // by tileset; its count is not used
    GR_ARRAY(gr_tile_run) runs;
    GR_ARRAY(gr_tile_troupe) troupes;
    GR_ARRAY(gr_tile_actor) actors;
} gr_tile_window;

// How a layer is drawn, with all that its groups and the tilemap add.
typedef struct gr_layer_look {
    int32_t layer, order;
    bool has_own_order;
    bool hidden, unlit;
    goral_blend blend;
    goral_color tint;
    goral_vec2 offset, parallax;
} gr_layer_look;

typedef struct gr_tilemap_layer {
    gr_layer_look look;
    bool has_spawned;
    GR_ARRAY(gr_tile_window) windows; // by pass; all its capacity is in use
} gr_tilemap_layer;

typedef struct gr_tilemap {
    const goral_map *map; // owned
    goral_tilemap_look look;
    GR_ARRAY(goral_tilemap_layer) overrides; // the names are the scene's constants
    gr_index_array spawned;                  // sorted
    gr_edits edits;
    uint64_t latest_edit; // its number among all the scene's
    GR_ARRAY(gr_tilemap_layer) layers;
} gr_tilemap;

typedef struct gr_tilemaps {
    gr_type type;
    gr_members members;
    GR_ARRAY(gr_tilemap) all;   // by dense index; its count is not used
    GR_ARRAY(goral_tile) cells; // of the window that is being filled
    uint64_t edit_count;
} gr_tilemaps;

static inline gr_tilemaps *gr_tilemaps_of(const goral_scene *scene) {
    return (gr_tilemaps *)scene->types.items[GR_TILEMAP_TYPE];
}

// These two are null if the object has none.
static inline gr_tilemap *gr_tilemap_in(const goral_scene *scene, uint32_t slot) {
    const gr_tilemaps *tilemaps = gr_tilemaps_of(scene);
    uint32_t index = gr_members_find(&tilemaps->members, slot);
    return index == GR_ABSENT ? NULL : &tilemaps->all.items[index];
}

static inline gr_tilemap *gr_tilemap_find(const goral_scene *scene, goral_object object) {
    return gr_tilemap_in(scene, gr_hierarchy_slot(&scene->tree, object));
}

static inline float gr_tilemap_pixels_per_unit(const goral_scene *scene, const gr_tilemap *t) {
    return t->look.pixels_per_unit > 0 ? t->look.pixels_per_unit
                                       : gr_layer_pixels_per_unit(scene, t->look.layer);
}

static inline bool gr_tilemap_has_spawned(const gr_tilemap *t, int32_t id) {
    uint32_t at = gr_chunk_rank(t->spawned.items, t->spawned.count, (uint32_t)id);
    return at < t->spawned.count && t->spawned.items[at] == (uint32_t)id;
}

// Pixels toward the viewer. Sprites of one order are sorted by depth, so a sliver of it keeps
// spawned objects in their turn, among each other and among those that the map still draws.
static inline float gr_tile_object_depth(const goral_map_layer *layer, int32_t turn) {
    return (float)(turn + 1) / (float)layer->object_count / 16;
}

static inline void gr_tilemap_layer_spoil(gr_tilemap_layer *layer) {
    for (uint32_t i = 0; i < layer->windows.capacity; i++)
        layer->windows.items[i].is_fresh = false;
}

#endif

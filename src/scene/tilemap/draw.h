// Hands a picture the parts of tilemaps that its camera sees.
#ifndef GR_SCENE_TILEMAP_DRAW_H
#define GR_SCENE_TILEMAP_DRAW_H

#include "scene/picture.h"
#include "scene/tilemap/store.h"
#include "sprite/map/grid.h"

bool gr_tilemaps_prepare(goral_scene *scene, gr_type *type, const goral_view *view);
bool gr_tilemaps_draw(gr_type *type, const gr_picture *picture);

// A layer, as squares of which a window holds a rectangle.
typedef struct gr_tile_lattice {
    gr_grid grid;
    goral_rect room; // those that may hold something
    int32_t block;   // a window's edges are multiples of this power of two
    float overhang;
} gr_tile_lattice;

gr_tile_lattice gr_tile_lattice_of(const gr_tilemap *t, int32_t number);

// From a layer's pixels to the world, with the map's own parallax.
goral_mat4 gr_tilemap_as_seen(const gr_picture *picture, const gr_layer_view *seen,
                              const gr_tilemap *t, goral_mat4 object, int32_t number);

// Whether each of its rows or objects is sorted by itself.
static inline bool gr_tilemap_layer_is_split(const gr_tilemap_layer *layer,
                                             const gr_layer_view *seen) {
    return layer->has_spawned || (seen->sorts_by_y && layer->look.has_own_order);
}

#endif

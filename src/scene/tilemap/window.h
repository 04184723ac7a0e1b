// Keeps the records of a part of a layer.
#ifndef GR_SCENE_TILEMAP_WINDOW_H
#define GR_SCENE_TILEMAP_WINDOW_H

#include "scene/tilemap/store.h"
#include "sprite/map/grid.h"

// Fills the window again if it is not fresh, and else brings its animated tiles up to the scene's
// time. False if out of memory.
bool gr_tile_window_refresh(gr_tile_window *window, goral_scene *scene, const gr_tilemap *t,
                            int32_t layer);

void gr_tile_window_free(gr_tile_window *window, const goral_allocator *allocator);

int32_t gr_tile_frame_now(const goral_scene *scene, const gr_tile_art *art);

// By which a row with this cell is sorted: the base of a row of squares. Other cells come to a
// point there, between the next row's, and what stands beside one passes from behind it to the
// front at its middle.
static inline goral_vec3 gr_tile_row_origin(const gr_grid *grid, goral_point cell) {
    goral_vec2 corner = gr_grid_corner(grid, cell);
    bool is_square = grid->orientation == GORAL_MAP_ORTHOGONAL;
    return (goral_vec3){corner.x, corner.y + grid->cell.y / (is_square ? 1 : 2), 0};
}

// Whether the map draws an object, and that may reach these pixels.
static inline bool gr_tile_object_is_in(const gr_tilemap *t, const gr_map_entry *entry,
                                        goral_rect area) {
    return !entry->object->hidden && !gr_rect_is_empty(gr_rect_overlap(entry->reach, area)) &&
           !gr_tilemap_has_spawned(t, entry->object->id);
}

#endif

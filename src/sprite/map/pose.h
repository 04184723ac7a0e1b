// How a tile's frame is laid in a cell, or on an object.
#ifndef GR_SPRITE_MAP_POSE_H
#define GR_SPRITE_MAP_POSE_H

#include "sprite/map/grid.h"
#include "sprite/map/map.h"

// In the map's pixels.
typedef struct gr_tile_pose {
    goral_vec2 centre;      // of the frame's canvas
    goral_vec2 right, down; // one pixel of the frame
} gr_tile_pose;

// With the centre counted from the cell's corner. `frame` is the one on show.
gr_tile_pose gr_pose_in_cell(const goral_map *map, const gr_grid *grid, goral_tile tile,
                             const gr_tile_art *art, int32_t frame);

// With the centre counted from the object's position, and before its rotation.
gr_tile_pose gr_pose_on_object(const goral_map *map, const goral_map_object *object,
                               const gr_tile_art *art, int32_t frame);

// Clockwise on the screen, about the point from which the centre counts.
goral_vec2 gr_pose_turn_vector(goral_vec2 vector, float radians);
gr_tile_pose gr_tile_pose_turn(gr_tile_pose pose, float radians);

// Where one of the four corners of a frame's trimmed rectangle lies.
goral_vec2 gr_pose_corner(gr_tile_pose pose, const gr_tile_art *art, int32_t frame, int corner);

// The most pixels by which any frame of a tile leaves its cell's box.
float gr_pose_overhang(const goral_map *map, goral_tile tile);

#endif

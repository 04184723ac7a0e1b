// Where the cells of each orientation lie, in the map's pixels.
#ifndef GR_SPRITE_MAP_GRID_H
#define GR_SPRITE_MAP_GRID_H

#include <goral/map.h>

typedef struct gr_grid {
    goral_map_orientation orientation;
    goral_vec2 cell; // the size of the box round one
    goral_vec2 step; // from a column to the next, and from a row to the next
    float start;     // isometric: x of the first cell's top corner
    bool shifts_columns, shifts_rows, shifts_even;
} gr_grid;

gr_grid gr_grid_of(const goral_map_desc *desc);

static inline bool gr_grid_is_shifted(const gr_grid *grid, int32_t line) {
    return (line & 1) != grid->shifts_even;
}

// The top left of the box round a cell.
goral_vec2 gr_grid_corner(const gr_grid *grid, goral_point cell);

// The cell that holds a point, and a rectangle of cells with all whose boxes meet a box. Far points
// are clamped, well outside any map.
goral_point gr_grid_cell_at(const gr_grid *grid, goral_vec2 pixel);
goral_rect gr_grid_cells_in(const gr_grid *grid, goral_vec2 low, goral_vec2 high);

// The pixels that a rectangle of cells covers.
goral_rect gr_grid_bounds(const gr_grid *grid, goral_rect cells);

// Where a point that is given as objects' positions are lies.
goral_vec2 gr_grid_project(const gr_grid *grid, goral_vec2 position);

#endif

// The geometry of the four orientations.
#include "sprite/map/grid.h"

#include "sprite/map/chunk.h"
#include "sprite/map/map.h"

gr_grid gr_grid_of(const goral_map_desc *desc) {
    goral_vec2 cell = {(float)desc->cell.width, (float)desc->cell.height};
    gr_grid grid = {desc->orientation, cell, cell, .shifts_even = desc->stagger_even};
    if (desc->orientation == GORAL_MAP_ORTHOGONAL)
        return grid;
    if (desc->orientation == GORAL_MAP_ISOMETRIC) {
        grid.step = goral_vec2_scale(cell, 0.5f);
        grid.start = floorf((float)desc->size.height * grid.step.x);
        return grid;
    }
    // A staggered cell is a hexagon with no side. Both have whole pixels to either side of that.
    float side = desc->orientation == GORAL_MAP_HEXAGONAL ? (float)desc->hex_side : 0;
    grid.shifts_columns = desc->stagger_columns;
    grid.shifts_rows = !desc->stagger_columns;
    goral_vec2 flat = {grid.shifts_columns ? side : 0, grid.shifts_rows ? side : 0};
    goral_vec2 slope = {floorf((cell.x - flat.x) / 2), floorf((cell.y - flat.y) / 2)};
    grid.cell = (goral_vec2){2 * slope.x + flat.x, 2 * slope.y + flat.y};
    grid.step = grid.shifts_columns ? (goral_vec2){slope.x + side, grid.cell.y}
                                    : (goral_vec2){grid.cell.x, slope.y + side};
    return grid;
}

goral_vec2 gr_grid_corner(const gr_grid *grid, goral_point cell) {
    float x = (float)cell.x;
    float y = (float)cell.y;
    if (grid->orientation == GORAL_MAP_ISOMETRIC)
        return (goral_vec2){grid->start + (x - y - 1) * grid->step.x, (x + y) * grid->step.y};
    if (grid->shifts_rows && gr_grid_is_shifted(grid, cell.y))
        x += 0.5f;
    if (grid->shifts_columns && gr_grid_is_shifted(grid, cell.x))
        y += 0.5f;
    return (goral_vec2){x * grid->step.x, y * grid->step.y};
}

static int32_t whole(double cells) {
    return (int32_t)floor(
        fmin(fmax(cells, -4.0 * GR_MAP_FURTHEST_PIXEL), 4.0 * GR_MAP_FURTHEST_PIXEL));
}

// Lines of cells follow each other along y, and every other one is shifted along x. The top of each
// is a zigzag, and a point above that belongs to the line before.
static goral_point staggered_cell_at(const gr_grid *grid, double x, double y, double width,
                                     double step, double height) {
    int32_t line = whole(y / step);
    double along = x / width - (gr_grid_is_shifted(grid, line) ? 0.5 : 0);
    double from_middle = fabs(2 * (along - floor(along)) - 1);
    if (y - line * step < from_middle * (height - step))
        line--;
    return (goral_point){whole(x / width - (gr_grid_is_shifted(grid, line) ? 0.5 : 0)), line};
}

goral_point gr_grid_cell_at(const gr_grid *grid, goral_vec2 pixel) {
    if (grid->shifts_rows)
        return staggered_cell_at(grid, pixel.x, pixel.y, grid->cell.x, grid->step.y, grid->cell.y);
    if (grid->shifts_columns) {
        goral_point turned =
            staggered_cell_at(grid, pixel.y, pixel.x, grid->cell.y, grid->step.x, grid->cell.x);
        return (goral_point){turned.y, turned.x};
    }
    double x = ((double)pixel.x - (double)grid->start) / (double)grid->cell.x;
    double y = (double)pixel.y / (double)grid->cell.y;
    return grid->orientation == GORAL_MAP_ISOMETRIC ? (goral_point){whole(y + x), whole(y - x)}
                                                    : (goral_point){whole(x), whole(y)};
}

goral_rect gr_grid_cells_in(const gr_grid *grid, goral_vec2 low, goral_vec2 high) {
    goral_rect cells = {0};
    for (int i = 0; i < 4; i++) {
        goral_point cell =
            gr_grid_cell_at(grid, (goral_vec2){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y});
        cells = gr_rect_union(cells, (goral_rect){cell.x, cell.y, 1, 1});
    }
    int32_t more = grid->orientation != GORAL_MAP_ORTHOGONAL; // boxes overlap their neighbours'
    return (goral_rect){cells.x - more, cells.y - more, cells.width + 2 * more,
                        cells.height + 2 * more};
}

goral_rect gr_grid_bounds(const gr_grid *grid, goral_rect cells) {
    goral_vec2 count = {(float)cells.width, (float)cells.height};
    goral_vec2 corner = {(float)cells.x * grid->step.x, (float)cells.y * grid->step.y};
    goral_vec2 size = {(count.x - 1) * grid->step.x + grid->cell.x,
                       (count.y - 1) * grid->step.y + grid->cell.y};
    if (grid->shifts_rows && cells.height > 1)
        size.x += grid->cell.x / 2;
    if (grid->shifts_columns && cells.width > 1)
        size.y += grid->cell.y / 2;
    if (grid->orientation == GORAL_MAP_ISOMETRIC) {
        corner.x = gr_grid_corner(grid, (goral_point){cells.x, cells.y + cells.height - 1}).x;
        corner.y = gr_grid_corner(grid, (goral_point){cells.x, cells.y}).y;
        size = goral_vec2_scale(grid->step, count.x + count.y);
    }
    return (goral_rect){(int32_t)ceilf(corner.x), (int32_t)corner.y, (int32_t)size.x,
                        (int32_t)size.y};
}

goral_vec2 gr_grid_project(const gr_grid *grid, goral_vec2 position) {
    if (grid->orientation != GORAL_MAP_ISOMETRIC)
        return position;
    return (goral_vec2){grid->start + (position.x - position.y) * grid->step.x / grid->cell.y,
                        (position.x + position.y) / 2};
}

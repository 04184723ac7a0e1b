// Height fields.
#include "mesh/terrain.h"

#include "mesh/copier.h"
#include "mesh/lattice.h"

static bool check(const goral_terrain_desc *d, goral_error *error) {
    if (!d->heights || d->samples.width < 2 || d->samples.height < 2)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a terrain needs heights, and at least 2x2 samples");
    int64_t count = (int64_t)d->samples.width * d->samples.height;
    if (count > GR_GEOMETRY_MOST_VERTICES)
        return gr_fail(error, GORAL_ERROR_LIMIT, "%dx%d samples are past the limit of %d",
                       d->samples.width, d->samples.height, GR_GEOMETRY_MOST_VERTICES);
    return gr_check_between("size.x", d->size.x, 0, GR_LARGEST_NUMBER, error) &&
           gr_check_between("size.y", d->size.y, 0, GR_LARGEST_NUMBER, error) &&
           gr_check_numbers("heights", d->heights, (size_t)count, sizeof(float), error);
}

// The rise from one sample to the next, at sample `i` of `count` that are `stride` apart.
static float rise(const float *here, int32_t i, int32_t count, ptrdiff_t stride) {
    ptrdiff_t back = i > 0, on = i + 1 < count;
    return (here[on * stride] - here[-back * stride]) / (float)(back + on);
}

goral_geometry *goral_geometry_create_terrain(const goral_terrain_desc *desc, goral_error *error) {
    goral_terrain_desc d = desc ? *desc : (goral_terrain_desc){0};
    int32_t columns = d.samples.width, rows = d.samples.height;
    gr_lattice lattice;
    if (!check(&d, error) || !gr_lattice_begin(&lattice, d.allocator, columns * rows, error))
        return NULL;
    goral_vec2 cells = {(float)(columns - 1), (float)(rows - 1)};
    goral_vec2 size = {d.size.x > 0 ? d.size.x : cells.x, d.size.y > 0 ? d.size.y : cells.y};
    // In doubles, so that the edges are at half the size exactly, where the next terrain's are.
    double step_x = (double)size.x / cells.x, step_z = (double)size.y / cells.y;
    for (int32_t row = 0; row < rows; row++)
        for (int32_t column = 0; column < columns; column++) {
            const float *here = d.heights + (ptrdiff_t)row * columns + column;
            double x = -rise(here, column, columns, 1) / step_x;
            double z = -rise(here, row, rows, columns) / step_z, length = sqrt(x * x + 1 + z * z);
            goral_vec3 position = {(float)((column - cells.x / 2.0) * step_x), *here,
                                   (float)((row - cells.y / 2.0) * step_z)};
            goral_vec3 normal = {(float)(x / length), (float)(1 / length), (float)(z / length)};
            gr_lattice_vertex(&lattice, position, normal,
                              (goral_vec2){(float)column / cells.x, (float)row / cells.y});
        }
    lattice.colors = d.colors;
    gr_lattice_join(&lattice, 0, columns, rows);
    return gr_lattice_end(&lattice, error);
}

bool gr_heights_read(gr_heights *heights, const goral_image *map, goral_vec3 scale,
                     const goral_allocator *allocator, goral_error *error) {
    size_t columns = (size_t)goral_image_size(map).width;
    size_t rows = (size_t)goral_image_size(map).height;
    if (columns < 2 || rows < 2)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "height_map needs at least 2x2 pixels");
    if (!gr_array_reserve(allocator, heights, columns * rows) || !heights->items)
        return gr_out_of_memory(error);
    const uint8_t *pixel = goral_image_pixels(map);
    for (size_t z = 0; z < rows; z++)
        for (size_t x = 0; x < columns; x++, pixel += 4)
            heights->items[(scale.z < 0 ? rows - 1 - z : z) * columns +
                           (scale.x < 0 ? columns - 1 - x : x)] =
                scale.y * (float)*pixel / UINT8_MAX;
    return true;
}

goral_geometry *gr_terrain_of_map(const goral_image *map, goral_vec3 size,
                                  const goral_allocator *allocator, goral_error *error) {
    size = (goral_vec3){size.x > 0 ? size.x : 1, size.y > 0 ? size.y : 1, size.z > 0 ? size.z : 1};
    gr_heights heights = {0};
    goral_geometry *terrain = NULL;
    if (gr_heights_read(&heights, map, size, allocator, error))
        terrain = goral_geometry_create_terrain(
            &(goral_terrain_desc){
                heights.items, goral_image_size(map), {size.x, size.z}, .allocator = *allocator},
            error);
    gr_array_free(allocator, &heights);
    return terrain;
}

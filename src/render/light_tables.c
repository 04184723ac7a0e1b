// Uploads lights and their grid.
#include "render/light_tables.h"

#include "base/error.h"
#include "draw/light_grid.h"
#include "render/programs.h"

enum {
    LIGHT_TEXELS = sizeof(gr_light) / sizeof(goral_vec4)
};

bool gr_light_tables_fill(gr_light_tables *tables, gr_residents *residents, const gr_light *lights,
                          uint32_t count, goral_error *error) {
    static const gr_table light_table = {
        GL_RGBA32F, GL_RGBA, GL_FLOAT, sizeof(goral_vec4), {LIGHT_TEXELS, GR_MOST_LIGHTS}};
    static const gr_table cell_table = {
        GL_R8UI, GL_RED_INTEGER, GL_UNSIGNED_BYTE, 1, {GR_MOST_LIGHTS + 1, GR_GRID_CELLS}};
    if (!gr_array_reserve(&residents->allocator, &tables->grid,
                          (size_t)(GR_MOST_LIGHTS + 1) * GR_GRID_CELLS))
        return gr_out_of_memory(error);
    gr_light_grid_fill(lights, count, tables->grid.items);
    int32_t rows = (int32_t)count;
    return gr_residents_fill_table(residents, &tables->lights, &light_table, lights,
                                   (goral_size){LIGHT_TEXELS, rows}, GR_UNIT_LIGHTS, error) &&
           gr_residents_fill_table(residents, &tables->cells, &cell_table, tables->grid.items,
                                   (goral_size){rows + 1, GR_GRID_CELLS}, GR_UNIT_CELLS, error);
}

void gr_light_tables_bind(const gr_light_tables *tables) {
    gr_texture_bind(&tables->lights, GR_UNIT_LIGHTS);
    gr_texture_bind(&tables->cells, GR_UNIT_CELLS);
}

void gr_light_tables_free(gr_light_tables *tables, const goral_allocator *allocator) {
    glDeleteTextures(1, &tables->lights.name);
    glDeleteTextures(1, &tables->cells.name);
    gr_array_free(allocator, &tables->grid);
}

// A pass's lights on the GPU, with the grid that says which reach each part of the view.
#ifndef GR_RENDER_LIGHT_TABLES_H
#define GR_RENDER_LIGHT_TABLES_H

#include "draw/light.h"
#include "render/residents.h"

// All zero is ready to use.
typedef struct gr_light_tables {
    gr_texture lights, cells;
    gr_byte_array grid;
} gr_light_tables;

bool gr_light_tables_fill(gr_light_tables *tables, gr_residents *residents, const gr_light *lights,
                          uint32_t count, goral_error *error);
void gr_light_tables_bind(const gr_light_tables *tables);
void gr_light_tables_free(gr_light_tables *tables, const goral_allocator *allocator);

#endif

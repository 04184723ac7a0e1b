// Gathers vertices and triangles, and makes a geometry of them.
#include "mesh/lattice.h"

bool gr_lattice_begin(gr_lattice *lattice, goral_allocator allocator, int32_t vertices,
                      goral_error *error) {
    *lattice = (gr_lattice){.arena.allocator = allocator};
    size_t count = (size_t)vertices;
    if ((lattice->positions = gr_arena_new(&lattice->arena, goral_vec3, count)) &&
        (lattice->normals = gr_arena_new(&lattice->arena, goral_vec3, count)) &&
        (lattice->uvs = gr_arena_new(&lattice->arena, goral_vec2, count)) &&
        (lattice->indices = gr_arena_new(&lattice->arena, uint32_t, 6 * count)))
        return true;
    gr_arena_free(&lattice->arena);
    return gr_out_of_memory(error);
}

void gr_lattice_vertex(gr_lattice *lattice, goral_vec3 position, goral_vec3 normal, goral_vec2 uv) {
    lattice->positions[lattice->vertex_count] = position;
    lattice->normals[lattice->vertex_count] = normal;
    lattice->uvs[lattice->vertex_count++] = uv;
}

void gr_lattice_triangle(gr_lattice *lattice, int32_t a, int32_t b, int32_t c) {
    lattice->indices[lattice->index_count++] = (uint32_t)a;
    lattice->indices[lattice->index_count++] = (uint32_t)b;
    lattice->indices[lattice->index_count++] = (uint32_t)c;
}

void gr_lattice_join(gr_lattice *lattice, int32_t first, int32_t columns, int32_t rows) {
    for (int32_t row = 0; row + 1 < rows; row++)
        for (int32_t column = 0; column + 1 < columns; column++) {
            int32_t top = first + row * columns + column, bottom = top + columns;
            gr_lattice_triangle(lattice, top, bottom, bottom + 1);
            gr_lattice_triangle(lattice, bottom + 1, top + 1, top);
            lattice->quad_count++;
        }
}

goral_geometry *gr_lattice_end(gr_lattice *lattice, goral_error *error) {
    goral_geometry_desc desc = {
        .positions = lattice->positions,
        .vertex_count = lattice->vertex_count,
        .normals = lattice->normals,
        .uvs = lattice->uvs,
        .colors = lattice->colors,
        .indices = lattice->indices,
        .index_count = lattice->index_count,
        .allocator = lattice->arena.allocator,
    };
    goral_geometry *geometry = goral_geometry_create(&desc, error);
    if (geometry)
        geometry->quad_count = lattice->quad_count;
    gr_arena_free(&lattice->arena);
    return geometry;
}

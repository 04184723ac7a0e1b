// Ready-made geometry while it is built: vertices in rows, joined by quadrilaterals.
#ifndef GR_MESH_LATTICE_H
#define GR_MESH_LATTICE_H

#include "mesh/geometry.h"

typedef struct gr_lattice {
    gr_arena arena;
    goral_vec3 *positions, *normals;
    goral_vec2 *uvs;
    const goral_vec4 *colors;
    uint32_t *indices;
    int32_t vertex_count, index_count, quad_count;
} gr_lattice;

// Makes room for this many vertices, and two triangles for each. On failure there is nothing to
// free.
bool gr_lattice_begin(gr_lattice *lattice, goral_allocator allocator, int32_t vertices,
                      goral_error *error);

void gr_lattice_vertex(gr_lattice *lattice, goral_vec3 position, goral_vec3 normal, goral_vec2 uv);

// Joins `rows` rows of `columns` vertices, which seen from the front run from the top left. All
// joins come before any single triangle.
void gr_lattice_join(gr_lattice *lattice, int32_t first, int32_t columns, int32_t rows);
void gr_lattice_triangle(gr_lattice *lattice, int32_t a, int32_t b, int32_t c);

// Frees the lattice, whatever the result.
goral_geometry *gr_lattice_end(gr_lattice *lattice, goral_error *error);

#endif

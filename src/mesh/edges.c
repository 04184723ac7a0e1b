// A geometry's wireframe. Vertices that are always in one place count as one, so a seam is not
// drawn twice.
#include "mesh/geometry.h"
#include "mesh/weld.h"

// For each vertex, the first that is in its place, and is skinned and morphed as it is.
static const uint32_t *find_places(gr_arena *arena, const goral_geometry_desc *d) {
    size_t count = 0, each = (size_t)d->influences;
    goral_vec3 *places = gr_arena_new(arena, goral_vec3, (size_t)d->vertex_count);
    gr_column *columns = gr_arena_new(arena, gr_column, 3 + (size_t)d->morph_count);
    if (!places || !columns)
        return NULL;
    for (int32_t i = 0; i < d->vertex_count; i++)
        places[i] = goral_vec3_add(d->positions[i], (goral_vec3){0}); // no negative zero
    columns[count++] = (gr_column){places, sizeof *places};
    columns[count++] = (gr_column){d->joints, each * sizeof *d->joints};
    columns[count++] = (gr_column){d->weights, each * sizeof *d->weights};
    for (int32_t i = 0; i < d->morph_count; i++)
        if (d->morphs[i].positions)
            columns[count++] = (gr_column){d->morphs[i].positions, sizeof *places};
    return gr_weld(arena, columns, count, (size_t)d->vertex_count);
}

static goral_geometry *create_edges(gr_arena *arena, const goral_geometry *geometry) {
    goral_geometry_desc d = geometry->desc;
    const uint32_t *places = find_places(arena, &d);
    uint64_t *keys = gr_arena_new(arena, uint64_t, (size_t)d.index_count);
    uint32_t *ends = gr_arena_new(arena, uint32_t, 2 * (size_t)d.index_count);
    if (!places || !keys || !ends)
        return NULL;
    size_t found = 0, kept = 0;
    for (int32_t i = 0; i < d.index_count; i++) {
        bool is_last = i % 3 == 2;
        uint64_t a = places[ends[2 * found] = d.indices[i]];
        uint64_t b = places[ends[2 * found + 1] = d.indices[is_last ? i - 2 : i + 1]];
        if (a != b && !(is_last && i / 6 < geometry->quad_count))
            keys[found++] = GR_MIN(a, b) << 32 | GR_MAX(a, b);
    }
    const uint32_t *firsts = gr_weld(arena, &(gr_column){keys, sizeof *keys}, 1, found);
    if (!firsts)
        return NULL;
    for (size_t i = 0; i < found; i++)
        if (firsts[i] == i) {
            ends[kept++] = ends[2 * i];
            ends[kept++] = ends[2 * i + 1];
        }
    d.topology = GORAL_TOPOLOGY_LINES;
    d.indices = ends;
    d.index_count = kept ? (int32_t)kept : 2; // triangles that are all points leave a point
    return goral_geometry_create(&d, NULL);
}

const goral_geometry *gr_geometry_edges(const goral_geometry *geometry) {
    if (geometry->desc.topology != GORAL_TOPOLOGY_TRIANGLES)
        return geometry;
    const goral_geometry *kept =
        atomic_load(&((goral_geometry *)geometry)->derived[GR_DERIVED_EDGES]);
    if (kept)
        return kept;
    gr_arena scratch = {.allocator = geometry->shared.allocator};
    goral_geometry *edges = create_edges(&scratch, geometry);
    gr_arena_free(&scratch);
    return edges ? gr_geometry_keep(geometry, GR_DERIVED_EDGES, edges) : NULL;
}

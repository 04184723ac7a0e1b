// Turns strips, fans and loops into lists.
#include "assets/formats/gltf/topology.h"

#include "assets/formats/gltf/accessors.h"

enum {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
};

static size_t shape_count(int32_t mode, size_t count, size_t corners) {
    if (count < corners)
        return 0;
    if (mode == POINTS || mode == LINES || mode == TRIANGLES)
        return count / corners;
    return mode == LINE_LOOP ? count : count - corners + 1;
}

// The place among the primitive's `count` vertices of a corner of a shape.
static size_t place_of(int32_t mode, size_t shape, size_t corner, size_t corners, size_t count) {
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (shape + corner) % count;
    case TRIANGLE_STRIP: // every other one is turned over
        return shape + (shape % 2 && corner ? 3 - corner : corner);
    case TRIANGLE_FAN:
        return corner == 2 ? 0 : shape + corner + 1;
    default:
        return shape * corners + corner;
    }
}

bool gr_gltf_read_topology(gr_gltf *g, const gr_json *primitive, int32_t vertex_count,
                           gr_arena *scratch, goral_geometry_desc *desc, uint32_t **indices) {
    gr_json at = gr_json_key(primitive, "indices");
    int32_t mode = TRIANGLES;
    gr_gltf_values given;
    if (!gr_json_int(gr_json_key(primitive, "mode"), POINTS, TRIANGLE_FAN, &mode) ||
        !gr_gltf_read_ints(g, at, GR_GLTF_SCALAR, &given))
        return false;
    size_t corners = mode == POINTS ? 1 : mode < TRIANGLES ? 2 : 3;
    size_t count = (size_t)(given.ints ? given.count : vertex_count);
    size_t shapes = shape_count(mode, count, corners), size = 0;
    if (!gr_gltf_spend(g, *primitive, 4 * (uint64_t)shapes * corners))
        return false;
    if (shapes * corners > INT32_MAX)
        return gr_json_fail(*primitive, "it has too many indices");
    uint32_t *list = *indices = gr_arena_new(scratch, uint32_t, shapes * corners);
    if (!list)
        return gr_gltf_out_of_memory(g);
    if (shapes * corners < count || !shapes)
        gr_gltf_warn(g, *primitive,
                     "its %zu vertices do not make whole shapes; the rest is left out", count);
    for (size_t shape = 0; shape < shapes; shape++) {
        uint32_t *c = list + size;
        for (size_t corner = 0; corner < corners; corner++) {
            size_t place = place_of(mode, shape, corner, corners, count);
            c[corner] = given.ints ? given.ints[place] : (uint32_t)place;
            if (c[corner] >= (uint32_t)vertex_count)
                return gr_json_fail(at, "one is %u, but there are %d vertices", c[corner],
                                    vertex_count);
        }
        // Strips are joined by triangles with a corner repeated, which a wireframe would show.
        if (mode <= TRIANGLES || (c[0] != c[1] && c[1] != c[2] && c[2] != c[0]))
            size += corners;
    }
    desc->topology = corners == 1   ? GORAL_TOPOLOGY_POINTS
                     : corners == 2 ? GORAL_TOPOLOGY_LINES
                                    : GORAL_TOPOLOGY_TRIANGLES;
    desc->indices = list;
    desc->index_count = (int32_t)size;
    return true;
}

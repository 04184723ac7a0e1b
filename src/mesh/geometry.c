// Making and sharing geometry.
#include "mesh/geometry.h"

#include "mesh/copier.h"
#include "mesh/reach.h"

static int32_t corners_of(goral_topology topology) {
    return topology == GORAL_TOPOLOGY_TRIANGLES ? 3 : topology == GORAL_TOPOLOGY_LINES ? 2 : 1;
}

static bool check_counts(const goral_geometry_desc *d, goral_error *error) {
    if ((unsigned)d->topology > GORAL_TOPOLOGY_POINTS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "topology is not a goral_topology");
    if (!gr_check_array("positions", d->positions, d->vertex_count, GR_GEOMETRY_MOST_VERTICES,
                        error) ||
        !gr_check_array("indices", d->indices, d->index_count, GR_GEOMETRY_MOST_INDICES, error) ||
        !gr_check_array("morphs", d->morphs, d->morph_count, GR_GEOMETRY_MOST_MORPHS, error))
        return false;
    if (!d->vertex_count)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a geometry needs positions and vertex_count");
    if (d->indices && !d->index_count)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it has indices, but their count is zero");
    int32_t count = d->indices ? d->index_count : d->vertex_count;
    if (count % corners_of(d->topology))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is %d, which is not a multiple of %d",
                       d->indices ? "index_count" : "vertex_count", count, corners_of(d->topology));
    if (d->influences < 0 || d->influences > GR_GEOMETRY_MOST_INFLUENCES)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "influences is %d; it must be 0 to %d",
                       d->influences, GR_GEOMETRY_MOST_INFLUENCES);
    if (d->influences ? !d->joints || !d->weights : d->joints || d->weights)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "give all of influences, joints and weights, or none");
    return true;
}

static bool copy_indices(gr_copier *c, goral_geometry_desc *d) {
    if (d->indices) {
        for (int32_t i = 0; i < d->index_count; i++)
            if (d->indices[i] >= (uint32_t)d->vertex_count)
                return gr_fail(c->error, GORAL_ERROR_ARGUMENT,
                               "indices[%d] is %u, but there are %d vertices", i, d->indices[i],
                               d->vertex_count);
        return gr_copy(c, (void *)&d->indices, (size_t)d->index_count, sizeof *d->indices);
    }
    uint32_t *indices = gr_arena_new(c->arena, uint32_t, (size_t)d->vertex_count);
    if (!indices)
        return gr_out_of_memory(c->error);
    for (int32_t i = 0; i < d->vertex_count; i++)
        indices[i] = (uint32_t)i;
    d->indices = indices;
    d->index_count = d->vertex_count;
    return true;
}

#define COPY_VERTICES(owner, field)                                              \
    gr_copy_numbers(c, #field, (void *)&(owner)->field, (size_t)d->vertex_count, \
                    sizeof *(owner)->field)

static bool copy_vertices(gr_copier *c, goral_geometry_desc *d) {
    if (!COPY_VERTICES(d, positions) || !COPY_VERTICES(d, normals) || !COPY_VERTICES(d, tangents) ||
        !COPY_VERTICES(d, uvs) || !COPY_VERTICES(d, second_uvs) || !COPY_VERTICES(d, colors) ||
        !gr_copy(c, (void *)&d->morphs, (size_t)d->morph_count, sizeof *d->morphs))
        return false;
    for (int32_t i = 0; i < d->morph_count; i++) {
        goral_morph *morph = (goral_morph *)&d->morphs[i];
        if (!gr_copy_name(c, &morph->name) || !COPY_VERTICES(morph, positions) ||
            !COPY_VERTICES(morph, normals) || !COPY_VERTICES(morph, tangents)) {
            gr_error_prefix(c->error, "morphs[%d]", i);
            return false;
        }
    }
    return true;
}

// A vertex with no weight follows its first joint. Any other joint with none becomes joint zero,
// so that all are safe to look up.
static bool copy_skin(gr_copier *c, goral_geometry *geometry) {
    goral_geometry_desc *d = &geometry->desc;
    size_t each = (size_t)d->influences, count = each * (size_t)d->vertex_count;
    if (!gr_copy(c, (void *)&d->joints, count, sizeof *d->joints) ||
        !gr_copy_numbers(c, "weights", (void *)&d->weights, count, sizeof *d->weights))
        return false;
    uint16_t *joints = (uint16_t *)d->joints;
    float *weights = (float *)d->weights;
    for (size_t first = 0; first < count; first += each) {
        float sum = 0;
        for (size_t i = first; i < first + each; i++) {
            if (weights[i] < 0)
                return gr_fail(c->error, GORAL_ERROR_ARGUMENT, "weights[%zu] is %g, below zero", i,
                               weights[i]);
            sum += weights[i];
        }
        if (sum == 0)
            sum = weights[first] = 1;
        for (size_t i = first; i < first + each; i++) {
            weights[i] /= sum;
            joints[i] = weights[i] > 0 ? joints[i] : 0;
            geometry->joints_needed = GR_MAX(geometry->joints_needed, joints[i] + 1);
        }
    }
    return true;
}

static bool is_zero(goral_vec3 v) {
    return v.x == 0 && v.y == 0 && v.z == 0;
}

// A normal of no length takes that of a triangle that uses it, or else points up.
static void normalize_normals(const goral_geometry_desc *d) {
    goral_vec3 *normals = (goral_vec3 *)d->normals;
    bool any_lacking = false;
    for (int32_t i = 0; i < d->vertex_count; i++) {
        normals[i] = goral_vec3_normalize(normals[i]);
        any_lacking |= is_zero(normals[i]);
    }
    if (!any_lacking)
        return;
    for (int32_t i = 0; d->topology == GORAL_TOPOLOGY_TRIANGLES && i < d->index_count; i++) {
        const uint32_t *corners = d->indices + (i - i % 3);
        if (!is_zero(normals[d->indices[i]]))
            continue;
        goral_vec3 a = d->positions[corners[0]];
        normals[d->indices[i]] = goral_vec3_normalize(
            goral_vec3_cross(goral_vec3_normalize(goral_vec3_sub(d->positions[corners[1]], a)),
                             goral_vec3_normalize(goral_vec3_sub(d->positions[corners[2]], a))));
    }
    for (int32_t i = 0; i < d->vertex_count; i++)
        if (is_zero(normals[i]))
            normals[i].y = 1;
}

static void measure(goral_geometry *geometry) {
    const goral_geometry_desc *d = &geometry->desc;
    geometry->box = goral_aabb_from_points(d->positions, d->vertex_count);
    goral_vec3 center = goral_vec3_lerp(geometry->box.min, geometry->box.max, 0.5f);
    float square = 0;
    for (int32_t i = 0; i < d->vertex_count; i++) {
        goral_vec3 out = goral_vec3_sub(d->positions[i], center);
        square = GR_MAX(square, goral_vec3_dot(out, out));
    }
    // Rounding must not leave the farthest vertex outside.
    geometry->sphere = (goral_sphere){center, sqrtf(square) * (1 + 4 * FLT_EPSILON)};
}

static void empty(void *block) {
    goral_geometry *geometry = block;
    for (int kind = 0; kind < GR_DERIVED_COUNT; kind++)
        gr_shared_release(atomic_load(&geometry->derived[kind]));
    gr_arena_free(&geometry->arena);
}

goral_geometry *goral_geometry_create(const goral_geometry_desc *desc, goral_error *error) {
    goral_geometry_desc d = desc ? *desc : (goral_geometry_desc){0};
    if (!check_counts(&d, error))
        return NULL;
    goral_geometry *geometry = gr_shared_create(&d.allocator, sizeof *geometry, empty);
    if (!geometry) {
        gr_out_of_memory(error);
        return NULL;
    }
    geometry->arena.allocator = d.allocator;
    geometry->desc = d;
    gr_copier copier = {.arena = &geometry->arena, .error = error};
    if (!copy_indices(&copier, &geometry->desc) || !copy_vertices(&copier, &geometry->desc) ||
        !copy_skin(&copier, geometry) ||
        !(gr_geometry_find_reaches(geometry) || gr_out_of_memory(error))) {
        gr_shared_release(geometry);
        return NULL;
    }
    if (d.normals)
        normalize_normals(&geometry->desc);
    measure(geometry);
    return geometry;
}

goral_geometry *goral_geometry_retain(const goral_geometry *geometry) {
    return gr_shared_retain(geometry);
}

void goral_geometry_release(goral_geometry *geometry) {
    gr_shared_release(geometry);
}

const goral_geometry_desc *goral_geometry_describe(const goral_geometry *geometry) {
    static const goral_geometry_desc nothing;
    return geometry ? &geometry->desc : &nothing;
}

goral_aabb goral_geometry_bounds(const goral_geometry *geometry) {
    return geometry ? geometry->box : goral_aabb_from_points(NULL, 0);
}

const void *gr_geometry_keep(const goral_geometry *geometry, gr_derived kind, void *block) {
    void *kept = NULL;
    if (atomic_compare_exchange_strong(&((goral_geometry *)geometry)->derived[kind], &kept, block))
        return block;
    gr_shared_release(block);
    return kept;
}

// Adds up morphs, then blends each vertex's joints' matrices, as glTF 2.0 has it.
#include "mesh/deform.h"

#include "mesh/copier.h"

int32_t gr_deformation_passes(const goral_geometry *geometry, gr_deformation deformation) {
    int32_t passes = deformation.joints && geometry->desc.influences;
    for (int32_t i = 0; i < GR_MIN(deformation.weight_count, geometry->desc.morph_count); i++)
        passes += deformation.weights[i] != 0;
    return passes;
}

// `vectors` have `width` floats each.
static void add_changes(const void *vectors, size_t width, const goral_vec3 *changes, float weight,
                        int32_t count) {
    float *vector = (float *)vectors;
    for (int32_t i = 0; vector && changes && weight != 0 && i < count; i++, vector += width) {
        vector[0] += weight * changes[i].x;
        vector[1] += weight * changes[i].y;
        vector[2] += weight * changes[i].z;
    }
}

static goral_mat4 blend(const goral_geometry_desc *d, size_t vertex, const goral_mat4 *joints) {
    goral_mat4 sum = {0};
    for (size_t each = (size_t)d->influences, i = vertex * each; i < (vertex + 1) * each; i++)
        for (int k = 0; k < 16; k++)
            sum.m[k] += d->weights[i] * joints[d->joints[i]].m[k];
    return sum;
}

// Returns whether the matrix mirrors.
static bool move_vertex(const goral_geometry_desc *d, size_t i, goral_mat4 m) {
    ((goral_vec3 *)d->positions)[i] = goral_mat4_transform_point(m, d->positions[i]);
    // Directions only, so that the products below stay in range at any scale.
    float largest = FLT_MIN;
    for (int k = 0; k < 12; k++)
        largest = GR_MAX(largest, fabsf(m.m[k]));
    for (int k = 0; k < 12; k++)
        m.m[k] /= largest;
    goral_vec3 x = {m.m[0], m.m[1], m.m[2]}, y = {m.m[4], m.m[5], m.m[6]},
               z = {m.m[8], m.m[9], m.m[10]};
    float sign = goral_vec3_dot(x, goral_vec3_cross(y, z)) < 0 ? -1.0f : 1.0f;
    if (d->normals) {
        // By the cofactors, which are the inverse's transpose but for a factor.
        goral_vec3 n = goral_vec3_scale(d->normals[i], sign);
        ((goral_vec3 *)d->normals)[i] =
            goral_vec3_add(goral_vec3_add(goral_vec3_scale(goral_vec3_cross(y, z), n.x),
                                          goral_vec3_scale(goral_vec3_cross(z, x), n.y)),
                           goral_vec3_scale(goral_vec3_cross(x, y), n.z));
    }
    if (d->tangents) {
        goral_vec4 t = d->tangents[i];
        goral_vec3 along =
            goral_vec3_normalize(goral_mat4_transform_vector(m, (goral_vec3){t.x, t.y, t.z}));
        ((goral_vec4 *)d->tangents)[i] = (goral_vec4){along.x, along.y, along.z, t.w * sign};
    }
    return sign < 0;
}

static bool apply_skin(gr_copier *c, goral_geometry_desc *d, const goral_mat4 *joints) {
    int32_t mirrored = 0;
    for (size_t i = 0; i < (size_t)d->vertex_count; i++)
        mirrored += move_vertex(d, i, blend(d, i, joints));
    if (d->topology != GORAL_TRIANGLES || mirrored <= d->vertex_count / 2)
        return true;
    // A mirrored skeleton would leave the mesh inside out.
    if (!gr_copy(c, (void *)&d->indices, (size_t)d->index_count, sizeof *d->indices))
        return false;
    uint32_t *indices = (uint32_t *)d->indices;
    for (int32_t i = 0; i < d->index_count; i += 3)
        GR_SWAP(indices[i], indices[i + 2]);
    return true;
}

static goral_geometry *deform(gr_copier *c, goral_geometry_desc d, gr_deformation deformation) {
    size_t count = (size_t)d.vertex_count;
    if (!gr_copy(c, (void *)&d.positions, count, sizeof *d.positions) ||
        !gr_copy(c, (void *)&d.normals, count, sizeof *d.normals) ||
        !gr_copy(c, (void *)&d.tangents, count, sizeof *d.tangents))
        return NULL;
    for (int32_t i = 0; i < GR_MIN(deformation.weight_count, d.morph_count); i++) {
        float weight = deformation.weights[i];
        add_changes(d.positions, 3, d.morphs[i].positions, weight, d.vertex_count);
        add_changes(d.normals, 3, d.morphs[i].normals, weight, d.vertex_count);
        add_changes(d.tangents, 4, d.morphs[i].tangents, weight, d.vertex_count);
    }
    if (deformation.joints && d.influences && !apply_skin(c, &d, deformation.joints))
        return NULL;
    d.influences = d.morph_count = 0;
    d.joints = NULL;
    d.weights = NULL;
    d.morphs = NULL;
    d.allocator = c->arena->allocator;
    return goral_geometry_create(&d, c->error);
}

goral_geometry *gr_geometry_deform(const goral_geometry *geometry, gr_deformation deformation,
                                   goral_allocator allocator, goral_error *error) {
    gr_arena scratch = {.allocator = allocator};
    goral_geometry *deformed =
        deform(&(gr_copier){.arena = &scratch, .error = error}, geometry->desc, deformation);
    gr_arena_free(&scratch);
    return deformed;
}

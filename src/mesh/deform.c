// Adds up morphs, then blends each vertex's joints' matrices, as glTF 2.0 has it.
#include "mesh/deform.h"

#include <float.h>
#include <string.h>

enum {
    RUN = 256 // vertices that are on the stack at once
};

int32_t gr_deformation_passes(gr_deformation deformation) {
    int32_t passes = deformation.joints != NULL;
    for (int32_t i = 0; i < deformation.weight_count; i++)
        passes += deformation.weights[i] != 0;
    return passes;
}

static goral_vec3 row_of(const gr_affine *m, int row) {
    return (goral_vec3){m->rows[row][0], m->rows[row][1], m->rows[row][2]};
}

bool gr_affine_mirrors(const gr_affine *matrix) {
    const float *x = matrix->rows[0], *y = matrix->rows[1], *z = matrix->rows[2];
    return ((double)y[1] * z[2] - (double)y[2] * z[1]) * x[0] +
               ((double)y[2] * z[0] - (double)y[0] * z[2]) * x[1] +
               ((double)y[0] * z[1] - (double)y[1] * z[0]) * x[2] <
           0;
}

static void morph(const goral_geometry *geometry, gr_deformation deformation, bool of_normals,
                  int32_t first, int32_t count, goral_vec3 *vectors) {
    const goral_geometry_desc *d = &geometry->desc;
    memcpy(vectors, (of_normals ? d->normals : d->positions) + first,
           (size_t)count * sizeof *vectors);
    for (int32_t m = 0; m < deformation.weight_count; m++) {
        const goral_vec3 *changes = of_normals ? d->morphs[m].normals : d->morphs[m].positions;
        const gr_morph_reach *reach = &geometry->morph_reaches[m];
        float weight = deformation.weights[m];
        if (!changes || weight == 0)
            continue;
        int32_t end = GR_MIN(first + count, reach->first + reach->count);
        for (int32_t i = GR_MAX(first, reach->first); i < end; i++)
            vectors[i - first] =
                goral_vec3_add(vectors[i - first], goral_vec3_scale(changes[i], weight));
    }
}

static inline gr_affine blend(const goral_geometry_desc *d, int32_t vertex,
                              const gr_affine *joints) {
    gr_affine sum = {0};
    size_t each = (size_t)d->influences, first = (size_t)vertex * each;
    for (size_t i = first; i < first + each; i++) {
        const gr_affine *joint = &joints[d->joints[i]];
        float weight = d->weights[i];
        if (weight == 0)
            continue;
#pragma GCC unroll 3
        for (int row = 0; row < 3; row++)
            for (int k = 0; k < 4; k++)
                sum.rows[row][k] += weight * joint->rows[row][k];
    }
    return sum;
}

void gr_deform_positions(const goral_geometry *geometry, gr_deformation deformation,
                         const goral_mat4 *then, int32_t first, int32_t count,
                         goral_vec3 *positions) {
    morph(geometry, deformation, false, first, count, positions);
    for (int32_t i = 0; deformation.joints && i < count; i++) {
        gr_affine m = blend(&geometry->desc, first + i, deformation.joints);
        goral_vec3 p = positions[i];
        positions[i] = (goral_vec3){goral_vec3_dot(row_of(&m, 0), p) + m.rows[0][3],
                                    goral_vec3_dot(row_of(&m, 1), p) + m.rows[1][3],
                                    goral_vec3_dot(row_of(&m, 2), p) + m.rows[2][3]};
    }
    for (int32_t i = 0; then && i < count; i++)
        positions[i] = goral_mat4_transform_point(*then, positions[i]);
}

// By the cofactors, which are the inverse's transpose but for a factor.
static goral_vec3 turn_normal(const gr_affine *m, goral_vec3 normal) {
    // Directions only, so that the products below stay in range at any scale.
    float largest = FLT_MIN;
    for (int k = 0; k < 9; k++)
        largest = GR_MAX(largest, fabsf(m->rows[k / 3][k % 3]));
    goral_vec3 x = goral_vec3_scale(row_of(m, 0), 1 / largest);
    goral_vec3 y = goral_vec3_scale(row_of(m, 1), 1 / largest);
    goral_vec3 z = goral_vec3_scale(row_of(m, 2), 1 / largest);
    goral_vec3 turned = {goral_vec3_dot(goral_vec3_cross(y, z), normal),
                         goral_vec3_dot(goral_vec3_cross(z, x), normal),
                         goral_vec3_dot(goral_vec3_cross(x, y), normal)};
    return gr_affine_mirrors(m) ? goral_vec3_scale(turned, -1) : turned;
}

void gr_deform_normals(const goral_geometry *geometry, gr_deformation deformation,
                       const goral_mat4 *then, int32_t first, int32_t count, goral_vec3 *normals) {
    morph(geometry, deformation, true, first, count, normals);
    gr_affine last = then ? gr_affine_of(then) : (gr_affine){0};
    for (int32_t i = 0; i < count; i++) {
        if (deformation.joints) {
            gr_affine m = blend(&geometry->desc, first + i, deformation.joints);
            normals[i] = turn_normal(&m, normals[i]);
        }
        normals[i] = goral_vec3_normalize(then ? turn_normal(&last, normals[i]) : normals[i]);
    }
}

goral_aabb gr_deform_bounds(const goral_geometry *geometry, gr_deformation deformation,
                            const goral_mat4 *then) {
    goral_aabb box = goral_aabb_from_points(NULL, 0);
    goral_vec3 positions[RUN];
    for (int32_t first = 0; first < geometry->desc.vertex_count; first += RUN) {
        int32_t count = GR_MIN(geometry->desc.vertex_count - first, (int32_t)RUN);
        gr_deform_positions(geometry, deformation, then, first, count, positions);
        box = goral_aabb_union(box, goral_aabb_from_points(positions, count));
    }
    return box;
}

// The batch kernels. Each rounds in the same order as the public function that takes one item, and
// leaves to it the last few items that do not fill the lanes.
#include "math/batch.h"
#include "math/wide_matrix.h"

enum {
    TRANSFORM_FLOATS = sizeof(goral_transform) / sizeof(float),
    ROTATION_AT = offsetof(goral_transform, rotation) / sizeof(float),
};

// Where the round after the one at `i` starts, or `i` again for the last. Loading it a round early
// gives the processor work while this round's long chain of steps drains, for a gain of a tenth.
GR_WIDE_INLINE size_t next_round(size_t i, size_t whole) {
    return i + GR_WIDTH < whole ? i + GR_WIDTH : i;
}

// From `offset` floats into each transform.
GR_WIDE_INLINE gr_wide4 load_part(const goral_transform *transforms, size_t offset) {
    return gr_wide_load4((const float *)transforms + offset, TRANSFORM_FLOATS);
}

// A position is only copied, so it need not pass through the lanes.
GR_WIDE_INLINE void copy_positions(const goral_transform *transforms, goral_mat4 *results) {
    GR_UNROLL
    for (size_t i = 0; i < GR_WIDTH; i++) {
        float column __attribute__((vector_size(4 * sizeof(float))));
        memcpy(&column, transforms + i, sizeof column);
        column[3] = 1;
        memcpy(results[i].m + 12, &column, sizeof column);
    }
}

static void from_transform(const goral_transform *transforms, goral_mat4 *results, size_t count) {
    size_t whole = count - count % GR_WIDTH;
    gr_wide4 q = whole ? load_part(transforms, ROTATION_AT) : (gr_wide4){0};
    for (size_t i = 0; i < whole; i += GR_WIDTH) {
        // The scale ends the record, so its four floats begin one early.
        gr_wide4 last = load_part(transforms + i, TRANSFORM_FLOATS - 4);
        gr_wide_axes axes = gr_wide_axes_of(q, (gr_wide3){last.y, last.z, last.w});
        q = load_part(transforms + next_round(i, whole), ROTATION_AT);

        // A matrix is written in four pieces, far apart in time, which all wait for its line.
        GR_UNROLL
        for (size_t k = 0; k < GR_WIDTH; k++)
            __builtin_prefetch(results + next_round(i, whole) + k, 1);
        copy_positions(transforms + i, results + i);
        gr_wide_store_axes(results + i, axes);
    }
    for (size_t i = whole; i < count; i++)
        results[i] = goral_mat4_from_transform(transforms[i]);
}

static void mat4_mul(const goral_mat4 *a, const goral_mat4 *b, goral_mat4 *results, size_t count) {
    for (size_t i = 0; i < count; i++)
        gr_wide_mat4_mul(&a[i], &b[i], &results[i]);
}

GR_WIDE_INLINE gr_wide quat_product(const float *a, const float *b, size_t at) {
    static const float signs[] = {1, 1, 1, -1};
    gr_wide first = GR_WIDE_SWIZZLE(a, at, 3, 3, 3, 3) * gr_wide_load(b + at) -
                    GR_WIDE_SWIZZLE(a, at, 2, 0, 1, 2) * GR_WIDE_SWIZZLE(b, at, 1, 2, 0, 2);
    gr_wide second = GR_WIDE_SWIZZLE(a, at, 0, 1, 2, 0) * GR_WIDE_SWIZZLE(b, at, 3, 3, 3, 0) +
                     GR_WIDE_SWIZZLE(a, at, 1, 2, 0, 1) * GR_WIDE_SWIZZLE(b, at, 2, 0, 1, 1);
    return first + second * gr_wide_repeat(signs, at);
}

static void quat_mul(const goral_quat *a, const goral_quat *b, goral_quat *results, size_t count) {
    size_t whole = count - count % 4;
    for (size_t i = 0; i < whole; i += 4) {
        gr_wide product[16 / GR_WIDTH];
        GR_UNROLL
        for (size_t at = 0; at < 16; at += GR_WIDTH)
            product[at / GR_WIDTH] =
                quat_product((const float *)(a + i), (const float *)(b + i), at);
        GR_UNROLL
        for (size_t at = 0; at < 16; at += GR_WIDTH)
            gr_wide_store((float *)(results + i) + at, product[at / GR_WIDTH]);
    }
    for (size_t i = whole; i < count; i++)
        results[i] = goral_quat_mul(a[i], b[i]);
}

static void transform_point(goral_mat4 m, const goral_vec3 *points, goral_vec3 *results,
                            size_t count) {
    size_t whole = count - count % GR_WIDTH;
    gr_wide3 next = whole ? gr_wide_load3((const float *)points) : (gr_wide3){0};
    for (size_t i = 0; i < whole; i += GR_WIDTH) {
        gr_wide3 p = next;
        next = gr_wide_load3((const float *)(points + next_round(i, whole)));
        gr_wide3 moved = {
            m.m[0] * p.x + m.m[4] * p.y + m.m[8] * p.z + m.m[12],
            m.m[1] * p.x + m.m[5] * p.y + m.m[9] * p.z + m.m[13],
            m.m[2] * p.x + m.m[6] * p.y + m.m[10] * p.z + m.m[14],
        };
        gr_wide_store3((float *)(results + i), moved);
    }
    for (size_t i = whole; i < count; i++)
        results[i] = goral_mat4_transform_point(m, points[i]);
}

const gr_batch_kernels GR_WIDE_NAME(gr_batch) = {from_transform, mat4_mul, quat_mul,
                                                 transform_point};

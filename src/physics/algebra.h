// The sums on boxes and tensors that only physics needs.
#ifndef GR_PHYSICS_ALGEBRA_H
#define GR_PHYSICS_ALGEBRA_H

#include "base/memory.h"
#include "math/algebra.h"

static inline goral_aabb gr_box_grown(goral_aabb box, float margin) {
    return (goral_aabb){v_sub(box.min, v_all(margin)), v_add(box.max, v_all(margin))};
}

// All that it passes through.
static inline goral_aabb gr_box_swept(goral_aabb box, goral_vec3 way) {
    return goral_aabb_union(box, (goral_aabb){v_add(box.min, way), v_add(box.max, way)});
}

// ---- Symmetric matrices

typedef struct gr_tensor {
    float xx, xy, xz, yy, yz, zz;
} gr_tensor;

static inline gr_tensor gr_tensor_diagonal(goral_vec3 v) {
    return (gr_tensor){.xx = v.x, .yy = v.y, .zz = v.z};
}

static inline goral_vec3 gr_tensor_times(const gr_tensor *t, goral_vec3 v) {
    return (goral_vec3){t->xx * v.x + t->xy * v.y + t->xz * v.z,
                        t->xy * v.x + t->yy * v.y + t->yz * v.z,
                        t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

static inline gr_tensor gr_tensor_step(gr_tensor a, gr_tensor b, float times) {
    return (gr_tensor){a.xx + b.xx * times, a.xy + b.xy * times, a.xz + b.xz * times,
                       a.yy + b.yy * times, a.yz + b.yz * times, a.zz + b.zz * times};
}

static inline gr_tensor gr_tensor_outer(goral_vec3 v) {
    return (gr_tensor){v.x * v.x, v.x * v.y, v.x * v.z, v.y * v.y, v.y * v.z, v.z * v.z};
}

// From the second moments of a mass about a point to its inertia about that.
static inline gr_tensor gr_tensor_of_moments(gr_tensor m) {
    return (gr_tensor){m.yy + m.zz, -m.xy, -m.xz, m.xx + m.zz, -m.yz, m.xx + m.yy};
}

static inline gr_tensor gr_tensor_turned(const gr_tensor *t, goral_quat rotation) {
    gr_axes rows = gr_axes_of(q_inverse(rotation));
    goral_vec3 x = gr_tensor_times(t, rows.of[0]), y = gr_tensor_times(t, rows.of[1]);
    return (gr_tensor){v_dot(x, rows.of[0]), v_dot(x, rows.of[1]),
                       v_dot(x, rows.of[2]), v_dot(y, rows.of[1]),
                       v_dot(y, rows.of[2]), v_dot(gr_tensor_times(t, rows.of[2]), rows.of[2])};
}

#endif

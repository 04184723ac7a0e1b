// Vectors, rotations and bodies with one in each lane, for the solver's kernels.
#ifndef GR_PHYSICS_SOLVER_LANES_H
#define GR_PHYSICS_SOLVER_LANES_H

#include "math/wide.h"
#include "physics/solver/batches.h"

#define GR_EACH_LANE(lane) for (size_t lane = 0; (lane) < GR_LANES; (lane) += GR_WIDTH)

// These read and write a row at the caller's `lane`.
#define GET(row) gr_wide_load((row) + lane)
#define PUT(row, value) gr_wide_store((row) + lane, value)
#define GET3(rows) ((gr_wide3){GET((rows)[0]), GET((rows)[1]), GET((rows)[2])})
#define PUT3(rows, value) w_put((rows)[0] + lane, (rows)[1] + lane, (rows)[2] + lane, value)
#define GET4(rows) ((gr_wide4){GET((rows)[0]), GET((rows)[1]), GET((rows)[2]), GET((rows)[3])})

#define W_ZERO gr_wide_splat(0)
#define W_ONE gr_wide_splat(1)
#define W_IF(condition, yes, no) gr_wide_select(GR_MASK(condition), yes, no)

GR_WIDE_INLINE void w_put(float *x, float *y, float *z, gr_wide3 v) {
    gr_wide_store(x, v.x);
    gr_wide_store(y, v.y);
    gr_wide_store(z, v.z);
}

GR_WIDE_INLINE gr_wide3 w_all(gr_wide value) {
    return (gr_wide3){value, value, value};
}

GR_WIDE_INLINE gr_wide3 w_axis(int axis) {
    return (gr_wide3){gr_wide_splat(axis == 0), gr_wide_splat(axis == 1), gr_wide_splat(axis == 2)};
}

GR_WIDE_INLINE gr_wide3 w_xyz(gr_wide4 v) {
    return (gr_wide3){v.x, v.y, v.z};
}

GR_WIDE_INLINE gr_wide4 w_with(gr_wide3 v, gr_wide w) {
    return (gr_wide4){v.x, v.y, v.z, w};
}

GR_WIDE_INLINE gr_wide3 w_add(gr_wide3 a, gr_wide3 b) {
    return (gr_wide3){a.x + b.x, a.y + b.y, a.z + b.z};
}

GR_WIDE_INLINE gr_wide3 w_sub(gr_wide3 a, gr_wide3 b) {
    return (gr_wide3){a.x - b.x, a.y - b.y, a.z - b.z};
}

GR_WIDE_INLINE gr_wide3 w_mul(gr_wide3 a, gr_wide3 b) {
    return (gr_wide3){a.x * b.x, a.y * b.y, a.z * b.z};
}

GR_WIDE_INLINE gr_wide3 w_scale(gr_wide3 v, gr_wide times) {
    return w_mul(v, w_all(times));
}

GR_WIDE_INLINE gr_wide3 w_step(gr_wide3 from, gr_wide3 way, gr_wide times) {
    return w_add(from, w_scale(way, times));
}

GR_WIDE_INLINE gr_wide w_dot(gr_wide3 a, gr_wide3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

GR_WIDE_INLINE gr_wide3 w_cross(gr_wide3 a, gr_wide3 b) {
    return (gr_wide3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

GR_WIDE_INLINE gr_wide3 w_choose(gr_mask mask, gr_wide3 a, gr_wide3 b) {
    return (gr_wide3){gr_wide_select(mask, a.x, b.x), gr_wide_select(mask, a.y, b.y),
                      gr_wide_select(mask, a.z, b.z)};
}

// Zero where the value is not above `least`.
GR_WIDE_INLINE gr_wide w_inverse(gr_wide value, gr_wide least) {
    gr_mask counts = GR_MASK(value > gr_wide_max(least, gr_wide_splat(1e-30f)));
    return gr_wide_select(counts, 1.0f / gr_wide_select(counts, value, W_ONE), W_ZERO);
}

GR_WIDE_INLINE gr_wide3 w_rotate(gr_wide4 q, gr_wide3 v) {
    gr_wide3 across = w_cross(w_xyz(q), v);
    across = w_add(across, across);
    return w_add(v, w_step(w_cross(w_xyz(q), across), across, q.w));
}

GR_WIDE_INLINE gr_wide4 w_turn(gr_wide4 a, gr_wide4 b) {
    gr_wide3 axis = w_step(w_step(w_cross(w_xyz(a), w_xyz(b)), w_xyz(a), b.w), w_xyz(b), a.w);
    return w_with(axis, a.w * b.w - w_dot(w_xyz(a), w_xyz(b)));
}

// The spin that a torque gives.
GR_WIDE_INLINE gr_wide3 w_spin_of(const gr_yield *yield, size_t lane, gr_wide3 v) {
    const gr_row *t = yield->inertia;
    return (gr_wide3){GET(t[0]) * v.x + GET(t[1]) * v.y + GET(t[2]) * v.z,
                      GET(t[1]) * v.x + GET(t[3]) * v.y + GET(t[4]) * v.z,
                      GET(t[2]) * v.x + GET(t[4]) * v.y + GET(t[5]) * v.z};
}

// ---- Records

// Four floats from that many bytes into each record.
GR_WIDE_INLINE gr_wide4 w_fetch(const void *const *records, size_t offset) {
    const float *at[GR_WIDTH];
    GR_UNROLL
    for (size_t i = 0; i < GR_WIDTH; i++)
        at[i] = (const float *)((const char *)records[i] + offset);
    return gr_wide_gather4(at);
}

GR_WIDE_INLINE void w_leave(void *const *records, size_t offset, gr_wide4 value) {
    float *at[GR_WIDTH];
    GR_UNROLL
    for (size_t i = 0; i < GR_WIDTH; i++)
        at[i] = (float *)((char *)records[i] + offset);
    gr_wide_scatter4(at, value);
}

// A velocity and a spin; or a way and a turn.
typedef struct w_motion {
    gr_wide3 linear, angular;
} w_motion;

GR_WIDE_INLINE void w_point_at(void *array, size_t stride, const uint32_t *seats, void **records) {
    GR_UNROLL
    for (size_t i = 0; i < GR_WIDTH; i++)
        records[i] = (char *)array + seats[i] * stride;
}

GR_WIDE_INLINE w_motion w_motion_at(void *array, size_t stride, const uint32_t *seats) {
    void *records[GR_WIDTH];
    w_point_at(array, stride, seats, records);
    return (w_motion){w_xyz(w_fetch((const void **)records, 0)),
                      w_xyz(w_fetch((const void **)records, 4 * sizeof(float)))};
}

GR_WIDE_INLINE w_motion w_speeds(const gr_plan *plan, const uint32_t *seats) {
    return w_motion_at(plan->speeds, sizeof *plan->speeds, seats);
}

GR_WIDE_INLINE w_motion w_shifts(const gr_plan *plan, const uint32_t *seats) {
    return w_motion_at(plan->shifts, sizeof *plan->shifts, seats);
}

// With `spare`, what is not dynamic is written there instead: other tasks may be reading it.
GR_WIDE_INLINE void w_set_speeds(const gr_plan *plan, const uint32_t *seats, w_motion speeds,
                                 gr_speeds *spare) {
    void *records[GR_WIDTH];
    w_point_at(plan->speeds, sizeof *plan->speeds, seats, records);
    for (size_t i = 0; spare && i < GR_WIDTH; i++)
        records[i] = seats[i] < plan->first_dynamic_seat ? spare : records[i];
    w_leave(records, offsetof(gr_speeds, velocity), w_with(speeds.linear, W_ZERO));
    w_leave(records, offsetof(gr_speeds, spin), w_with(speeds.angular, W_ZERO));
}

#endif

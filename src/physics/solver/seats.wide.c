// Moves the bodies on through a substep.
#include "physics/solver/lanes.h"

enum {
    FLOATS = sizeof(gr_speeds) / sizeof(float)
};

// The impulses of one substep are the first guess at those of the next. What they did to a body is
// how its speeds differ from its free ones, so they are applied again with no pass over them.
static void accelerate(const gr_solving *solving, uint32_t first, uint32_t end) {
    for (size_t seat = (size_t)first * GR_LANES; seat < (size_t)end * GR_LANES; seat++) {
        float *speeds = (float *)&solving->plan->speeds[seat];
        float *gain = (float *)&solving->plan->pulls[seat], *keep = gain + FLOATS,
              *free = keep + FLOATS;
        GR_EACH_LANE(lane) {
            gr_wide now = GET(speeds), held = now - GET(free), next = (now + GET(gain)) * GET(keep);
            PUT(free, next);
            PUT(speeds, next + held);
        }
    }
}

static void move(const gr_solving *solving, uint32_t first, uint32_t end) {
    const size_t stride = sizeof(gr_shift) / sizeof(float);
    for (size_t seat = (size_t)first * GR_LANES; seat < (size_t)end * GR_LANES; seat += GR_WIDTH) {
        float *speeds = (float *)&solving->plan->speeds[seat];
        float *shifts = (float *)&solving->plan->shifts[seat];
        for (size_t i = 0; i < GR_WIDTH; i++)
            GR_EACH_LANE(lane) {
                PUT(shifts + i * stride,
                    GET(shifts + i * stride) + GET(speeds + i * FLOATS) * solving->substep);
            }
        gr_wide3 half =
            w_scale(w_xyz(gr_wide_load4(speeds + 4, FLOATS)), gr_wide_splat(solving->substep / 2));
        gr_wide square = w_dot(half, half);
        // The tangent of the half angle, by its series.
        half = w_scale(half, 1.0f + gr_wide_min(square, W_ONE) * (1.0f / 3 + square * (2.0f / 15)));
        gr_wide4 q = w_turn(w_with(half, W_ONE), gr_wide_load4(shifts + FLOATS, stride));
        gr_wide scale = 1.0f / gr_wide_sqrt(w_dot(w_xyz(q), w_xyz(q)) + q.w * q.w);
        gr_wide_store4(shifts + FLOATS, stride, w_with(w_scale(w_xyz(q), scale), q.w * scale));
    }
}

const gr_seat_kernels GR_WIDE_NAME(gr_seat_math) = {accelerate, move};

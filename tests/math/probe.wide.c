// The wide type's operations, run over plain arrays.
#include "math/probe.h"
#include "math/wide.h"

static probe_results operate(const float a[PROBE_LANES], const float b[PROBE_LANES]) {
    probe_results out = {0};
    for (size_t i = 0; i < PROBE_LANES; i += GR_WIDTH) {
        gr_wide x = gr_wide_load(a + i), y = gr_wide_load(b + i);
        gr_wide_store(out.sum + i, x + y);
        gr_wide_store(out.difference + i, x - y);
        gr_wide_store(out.product + i, x * y);
        gr_wide_store(out.quotient + i, x / y);
        gr_wide_store(out.negative + i, -x);
        gr_wide_store(out.root + i, gr_wide_sqrt(x));
        gr_wide_store(out.magnitude + i, gr_wide_abs(x));
        gr_wide_store(out.min + i, gr_wide_min(x, y));
        gr_wide_store(out.max + i, gr_wide_max(x, y));
        gr_wide_store(out.square_less_b + i, x * x - y);
        gr_wide_store(out.a_if_at_least_b + i,
                      gr_wide_select(GR_MASK(x >= y), x, gr_wide_splat(7)));
        out.less |= gr_mask_bits(GR_MASK(x < y)) << i;
        out.equal |= gr_mask_bits(GR_MASK(x == y)) << i;
        out.unordered |= gr_mask_bits(~(GR_MASK(x <= y) | GR_MASK(x > y))) << i;
    }
    return out;
}

static void cycle4(const float *const from[PROBE_LANES], float *const to[PROBE_LANES],
                   const float addends[PROBE_LANES]) {
    for (size_t i = 0; i < PROBE_LANES; i += GR_WIDTH) {
        gr_wide4 v = gr_wide_gather4(from + i);
        gr_wide_scatter4(to + i, (gr_wide4){v.y, v.z, v.w, v.x + gr_wide_load(addends + i)});
    }
}

static void cycle3(const float *from, float *to, const float addends[PROBE_LANES]) {
    for (size_t i = 0; i < PROBE_LANES; i += GR_WIDTH) {
        gr_wide3 v = gr_wide_load3(from + 3 * i);
        gr_wide_store3(to + 3 * i, (gr_wide3){v.y, v.z, v.x + gr_wide_load(addends + i)});
    }
}

const probe_kernels GR_WIDE_NAME(probe) = {GR_WIDTH, operate, cycle4, cycle3};

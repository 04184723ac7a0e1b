// Interpolates positions as plain floats, since x, y and z are all treated alike.
#include "scene/sprites/glide.h"

#include "math/wide.h"

// Of the floats of eight positions, a bit for each that is a z.
#define Z_BITS 0x924924u

static bool interpolate(goral_vec3 *shown, const goral_vec3 *now, const goral_vec3 *before,
                        size_t count, float lag) {
    unsigned changed = 0;
    for (size_t first = 0; first < count; first += GR_WIDTH) {
        GR_UNROLL
        for (size_t at = 0; at < 3 * GR_WIDTH; at += GR_WIDTH) {
            float *out = (float *)(shown + first) + at;
            gr_wide to = gr_wide_load((const float *)(now + first) + at);
            gr_wide value = to + (gr_wide_load((const float *)(before + first) + at) - to) * lag;
            changed |= (unsigned)gr_mask_bits(GR_MASK(value != gr_wide_load(out))) << at;
            gr_wide_store(out, value);
        }
    }
    return changed & Z_BITS;
}

const gr_glide_kernels GR_WIDE_NAME(gr_glide) = {interpolate};

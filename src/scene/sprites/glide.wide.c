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

static void enclose(goral_aabb *box, const goral_vec3 *points, size_t count) {
    size_t whole = count - count % GR_WIDTH;
    for (size_t i = whole; i < count; i++)
        *box =
            (goral_aabb){goral_vec3_min(box->min, points[i]), goral_vec3_max(box->max, points[i])};
    if (!whole)
        return;
    gr_wide low[3], high[3];
    GR_UNROLL
    for (size_t k = 0; k < 3; k++)
        low[k] = high[k] = gr_wide_load((const float *)points + k * GR_WIDTH);
    for (size_t first = GR_WIDTH; first < whole; first += GR_WIDTH) {
        GR_UNROLL
        for (size_t k = 0; k < 3; k++) {
            gr_wide value = gr_wide_load((const float *)(points + first) + k * GR_WIDTH);
            low[k] = gr_wide_min(value, low[k]);
            high[k] = gr_wide_max(value, high[k]);
        }
    }
    goral_vec3 lows[GR_WIDTH], highs[GR_WIDTH];
    memcpy(lows, low, sizeof lows);
    memcpy(highs, high, sizeof highs);
    for (size_t i = 0; i < GR_WIDTH; i++)
        *box = (goral_aabb){goral_vec3_min(box->min, lows[i]), goral_vec3_max(box->max, highs[i])};
}

const gr_glide_kernels GR_WIDE_NAME(gr_glide) = {interpolate, enclose};

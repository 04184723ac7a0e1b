// The kernels that place a run of moving sprites between two steps, and bound it.
#ifndef GR_SCENE_SPRITES_GLIDE_H
#define GR_SCENE_SPRITES_GLIDE_H

#include "math/simd.h"

#include <goral/math.h>

#include <stddef.h>

typedef struct gr_glide_kernels {
    // Writes what goral_vec3_lerp(now, before, lag) gives, and returns whether that changed any z.
    // `count` is a multiple of 8.
    bool (*interpolate)(goral_vec3 *shown, const goral_vec3 *now, const goral_vec3 *before,
                        size_t count, float lag);
    // Grows a box to hold some points.
    void (*enclose)(goral_aabb *box, const goral_vec3 *points, size_t count);
} gr_glide_kernels;

GR_WIDE_DECLARE(gr_glide_kernels, gr_glide)

#endif

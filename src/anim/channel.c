// Checks channels, and interpolates them as appendix C of the glTF 2.0 specification says.
#include "anim/channel.h"

#include "anim/skeleton.h"
#include "base/numbers.h"

#include <string.h>

bool gr_channel_check(const goral_skeleton *skeleton, const goral_channel *c, goral_error *error) {
    if ((unsigned)c->path > GORAL_CHANNEL_WEIGHTS)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "path is not a goral_channel_path");
    if ((unsigned)c->interpolation > GORAL_INTERPOLATE_CUBIC)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "interpolation is not a goral_interpolation");
    if (!gr_skeleton_has(skeleton, c->joint))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "joint is %d, but there are %d to choose from",
                       c->joint, skeleton->joint_count);
    if (!gr_check_array("times", c->times, c->key_count, GR_CHANNEL_MOST_KEYS, error))
        return false;
    if (!c->key_count || !c->values)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a channel needs times and values");
    size_t width = (size_t)gr_channel_width(skeleton, c), keys = (size_t)c->key_count;
    if (!width)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "it sets weights, but joint %d has no morphs",
                       c->joint);
    if (!gr_check_numbers("times", c->times, keys, sizeof(float), error) ||
        !gr_check_numbers("values", c->values, keys * gr_channel_values_per_key(c),
                          width * sizeof(float), error))
        return false;
    for (size_t i = 0; i < keys; i++) {
        float earliest = i ? c->times[i - 1] : 0;
        if (c->times[i] < earliest)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "times[%zu] is %g, which is before %g", i,
                           c->times[i], earliest);
    }
    return true;
}

static goral_quat unit(const float *v) {
    return goral_quat_normalize((goral_quat){v[0], v[1], v[2], v[3]});
}

void gr_channel_sample(const goral_channel *c, int32_t width, float seconds, float *value) {
    size_t key = 0, n = (size_t)width, each = gr_channel_values_per_key(c);
    for (size_t end = (size_t)c->key_count; end - key > 1;) {
        size_t middle = (key + end) / 2;
        *(c->times[middle] <= seconds ? &key : &end) = middle;
    }
    const float *a = c->values + (key * each + each / 2) * n, *b = a + each * n;
    bool is_held = c->interpolation == GORAL_INTERPOLATE_STEP || seconds <= c->times[key] ||
                   key + 1 == (size_t)c->key_count;
    float span = is_held ? 1 : c->times[key + 1] - c->times[key];
    float t = (seconds - c->times[key]) / span, u = 1 - t;
    for (size_t i = 0; i < n; i++)
        value[i] = is_held     ? a[i]
                   : each == 1 ? a[i] + (b[i] - a[i]) * t
                               : a[i] + (b[i] - a[i]) * t * t * (3 - 2 * t) +
                                     span * t * u * (u * a[n + i] - t * (b - n)[i]);
    if (c->path == GORAL_CHANNEL_ROTATION) {
        goral_quat q = is_held || each == 3 ? unit(value) : goral_quat_slerp(unit(a), unit(b), t);
        memcpy(value, &q, sizeof q);
    }
}

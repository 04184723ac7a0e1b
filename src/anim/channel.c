// Checks a channel.
#include "anim/channel.h"

#include "anim/skeleton.h"
#include "base/numbers.h"

bool gr_channel_check(const goral_skeleton *skeleton, const goral_channel *c, size_t *room,
                      goral_error *error) {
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
    size_t values = keys * gr_channel_values_per_key(c);
    if (values > *room / width)
        return gr_fail(error, GORAL_ERROR_LIMIT,
                       "the clip's values are past the limit of %d numbers", GR_CLIP_MOST_NUMBERS);
    *room -= values * width;
    if (!gr_check_numbers("times", c->times, keys, sizeof(float), error) ||
        !gr_check_numbers("values", c->values, values, width * sizeof(float), error))
        return false;
    for (size_t i = 0; i < keys; i++) {
        float earliest = i ? c->times[i - 1] : 0;
        if (c->times[i] < earliest)
            return gr_fail(error, GORAL_ERROR_ARGUMENT, "times[%zu] is %g, which is before %g", i,
                           c->times[i], earliest);
    }
    return true;
}

// Channels as a descriptor gives them: their checks, and their value at a time.
#ifndef GR_ANIM_CHANNEL_H
#define GR_ANIM_CHANNEL_H

#include "anim/pose.h"

enum {
    GR_CHANNEL_MOST_KEYS = 1 << 24,
};

static inline size_t gr_channel_values_per_key(const goral_channel *channel) {
    return channel->interpolation == GORAL_INTERPOLATE_CUBIC ? 3 : 1;
}

// Floats in a value.
static inline int32_t gr_channel_width(const goral_skeleton *skeleton,
                                       const goral_channel *channel) {
    if (channel->path == GORAL_CHANNEL_WEIGHTS)
        return skeleton->joints[channel->joint].weight_count;
    return channel->path == GORAL_CHANNEL_ROTATION ? 4 : 3;
}

bool gr_channel_check(const goral_skeleton *skeleton, const goral_channel *channel,
                      goral_error *error);

void gr_channel_sample(const goral_channel *channel, int32_t width, float seconds, float *value);

#endif

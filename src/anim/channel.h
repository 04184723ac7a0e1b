// Channels as a descriptor gives them.
#ifndef GR_ANIM_CHANNEL_H
#define GR_ANIM_CHANNEL_H

#include "anim/pose.h"

enum {
    GR_CHANNEL_MOST_KEYS = 1 << 24,
    GR_CLIP_MOST_NUMBERS = 1 << 27, // in all its channels' values, which may overlap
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

// Takes the count of numbers in its values from `room`, and fails if there are more.
bool gr_channel_check(const goral_skeleton *skeleton, const goral_channel *channel, size_t *room,
                      goral_error *error);

#endif

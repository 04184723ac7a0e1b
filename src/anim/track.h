// Tracks, which are what channels become on their way into a clip.
#ifndef GR_ANIM_TRACK_H
#define GR_ANIM_TRACK_H

#include "anim/clip.h"

// Its rotations have length one and, unless it is cubic, the signs that GR_GROUP_TURNS asks for.
typedef struct gr_track {
    gr_slot slot;
    goral_interpolation interpolation;
    uint32_t key_count;
    uint32_t width;  // floats in a value
    uint32_t stride; // floats from one value to the next
    const float *times, *values;
} gr_track;

static inline size_t gr_track_values_per_key(const gr_track *track) {
    return track->interpolation == GORAL_INTERPOLATE_CUBIC ? 3 : 1;
}

// The key's own value, between its tangents if it has them.
static inline const float *gr_track_value(const gr_track *track, size_t key) {
    size_t each = gr_track_values_per_key(track);
    return track->values + (key * each + each / 2) * track->stride;
}

typedef struct gr_tracks {
    gr_track *items; // no two have one slot
    uint32_t count;
} gr_tracks;

// From channels that have been checked. False if out of memory.
bool gr_tracks_from_channels(const goral_skeleton *skeleton, const goral_channel *channels,
                             int32_t count, gr_arena *scratch, gr_tracks *tracks);

// Even one that only holds the rest pose.
bool gr_clip_has_track(const goral_clip *clip, gr_slot slot);

// A copy of one of a clip's tracks, with no keys if it has none there. False if out of memory.
bool gr_track_from_clip(const goral_clip *clip, gr_slot slot, uint32_t width, gr_arena *scratch,
                        gr_track *track);

// Whether it stays at `value`, but for the noise of rounding that exporters leave.
bool gr_track_holds(const gr_track *track, const float *value);

// A value of up to four floats, from the rest pose.
void gr_rest_value(const goral_skeleton *skeleton, gr_slot slot, uint32_t width, float *value);

#endif

// Making a clip of tracks.
#ifndef GR_ANIM_PACKING_H
#define GR_ANIM_PACKING_H

#include "anim/track.h"

// `info` gives its name, skeleton, duration and events, all of which have been checked.
goral_clip *gr_clip_pack(goral_clip_info info, gr_tracks tracks, gr_arena *scratch,
                         goral_error *error);

#endif

// A sheet's insides.
#ifndef GR_SPRITE_SHEET_H
#define GR_SPRITE_SHEET_H

#include "base/arena.h"
#include "base/roster.h"
#include "image/atlas.h"
#include "sprite/reach.h"
#include "sprite/timeline.h"

enum {
    GR_SHEET_MOST_PAGES = 1024,
    GR_SHEET_MOST_FRAMES = 1 << 16,
    GR_SHEET_MOST_CLIPS = 1 << 16,
    GR_SHEET_MOST_KEYS = 1 << 20, // the frames and events of all its clips together
};

struct goral_sheet {
    gr_atlas atlas; // one region a frame
    gr_arena arena;
    goral_frame *frames;
    gr_timeline *clips;
    int32_t clip_count;
    gr_reach reach;
};

// Finds a clip by name or as "#3". The error lists the clips that there are.
const gr_timeline *gr_sheet_timeline(const goral_sheet *sheet, const char *name,
                                     goral_error *error);

#endif

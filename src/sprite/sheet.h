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
    GR_SHEET_MOST_KEYS = 1 << 20,        // the frames and events of all its clips together
    GR_SHEET_MOST_EVENT_BYTES = 1 << 24, // of names: each clip has copies of those that it shares
};

struct goral_sheet {
    gr_atlas atlas; // one region a frame
    gr_arena arena;
    goral_frame *frames;
    gr_timeline *clips;
    int32_t clip_count;
    int32_t key_count;                              // the frames and events of all its clips
    const uint32_t *frames_by_name, *clips_by_name; // numbers; of namesakes, the lowest first
    gr_reach reach;
};

// Sorts the names of a sheet that is otherwise whole. False if out of memory.
bool gr_sheet_index_names(goral_sheet *sheet);

// Finds a clip by name or as "#3". The error lists the clips that there are.
const gr_timeline *gr_sheet_timeline(const goral_sheet *sheet, const char *name,
                                     goral_error *error);

#endif

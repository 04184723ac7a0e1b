// Gathers a new sheet's frames: checks each against its page, and fills in what was left to
// default.
#ifndef GR_SPRITE_FRAMES_H
#define GR_SPRITE_FRAMES_H

#include "base/array.h"
#include "sprite/sheet.h"

#define GR_FRAME_SHORTEST_SECONDS 1e-4
#define GR_FRAME_LONGEST_SECONDS 86400.0

typedef struct gr_frame_list {
    goral_sheet *sheet; // has its pages already; its arena takes the names
    GR_ARRAY(goral_frame) frames;
} gr_frame_list;

// `canvas` and `fps` are a clip's, for frames that give none; they may be zero.
bool gr_frames_add(gr_frame_list *list, goral_frame frame, goral_size canvas, double fps,
                   goral_error *error);
bool gr_frames_add_grid(gr_frame_list *list, const goral_grid *grid, goral_size canvas, double fps,
                        goral_error *error);

// Copies the frames into the sheet, with a region for each.
bool gr_frames_finish(gr_frame_list *list, goral_error *error);

#endif

// The edits to a sheet. All of them go under the file's "edits" key, and show after a commit.
// Frames and clips are numbered as in `sheet`, and a place is a position in a clip.
#ifndef ED_EDITS_SHEET_H
#define ED_EDITS_SHEET_H

#include "edits/document.h"
#include "edits/pixels.h"

typedef struct ed_sheet {
    ed_document *document;
    goral_sheet *sheet;
    goral_sheet *plain; // with the cuts and no other edit; it has the same frames
    bool can_be_cut;    // it is not packed as it loads
    int32_t first_cut;  // the frames from here on are cuts
} ed_sheet;

// Free it after a failure too.
bool ed_sheet_begin(ed_sheet *s, ed_document *document);
void ed_sheet_free(ed_sheet *s);

// Until it is cut, an image is one frame.
bool ed_sheet_is_uncut(const ed_sheet *s);

// Removes the edits whose frames or clips are gone.
void ed_sheet_forget_unused(ed_sheet *s);

// ---- Cuts

// Passes over those that are cut already, and gives how many were new. With `rows`, each row of new
// ones becomes a clip.
int32_t ed_sheet_cut(ed_sheet *s, int32_t page, const goral_rect *rects, const int32_t *rows,
                     int32_t count);
void ed_sheet_recut(ed_sheet *s, int32_t frame, goral_rect rect);
void ed_sheet_uncut(ed_sheet *s, int32_t frame);
void ed_sheet_set_canvas(ed_sheet *s, goral_size canvas); // of all cuts

// ---- Frames, in every clip that shows them

void ed_sheet_set_offset(ed_sheet *s, int32_t frame, goral_vec2 offset);

// `clip` may be -1. If it has an fps, that gives way to its frames' durations.
void ed_sheet_set_duration(ed_sheet *s, int32_t clip, int32_t frame, double seconds);

// Moves a clip's frames by whole pixels, to where that landmark is in the frame at `place`.
void ed_sheet_align(ed_sheet *s, int32_t clip, int32_t place, ed_landmark which);

// ---- Clips

// It comes last, and takes a number after its name if another has that.
void ed_sheet_add_clip(ed_sheet *s, const char *name, const int32_t *frames, int32_t count);
void ed_sheet_remove_clip(ed_sheet *s, int32_t clip);
bool ed_sheet_name_clip(ed_sheet *s, int32_t clip, const char *name);
bool ed_sheet_move_clip(ed_sheet *s, int32_t clip, int32_t to);
void ed_sheet_set_direction(ed_sheet *s, int32_t clip, goral_direction direction);
void ed_sheet_set_repeat(ed_sheet *s, int32_t clip, int32_t passes);
void ed_sheet_set_fps(ed_sheet *s, int32_t clip, double fps); // zero is the frames' durations

// A frame's events go with it. A clip goes with its last frame.
void ed_sheet_insert(ed_sheet *s, int32_t clip, int32_t place, int32_t frame);
void ed_sheet_take_out(ed_sheet *s, int32_t clip, int32_t place);
void ed_sheet_move(ed_sheet *s, int32_t clip, int32_t place, int32_t to);

// `event` counts those at that place; one past the last adds one. A null name removes it.
void ed_sheet_set_event(ed_sheet *s, int32_t clip, int32_t place, int32_t event, const char *name);

extern const char *const ed_direction_names[GORAL_DIRECTION_PINGPONG_REVERSE + 1];

#endif

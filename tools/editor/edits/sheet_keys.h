// How a sheet file's edits refer to frames and clips.
#ifndef ED_EDITS_SHEET_KEYS_H
#define ED_EDITS_SHEET_KEYS_H

#include "edits/sheet.h"

// The "edits" object, which is made if there is none. This touches the document.
json_t *ed_sheet_edits(ed_sheet *s);

// New text that should find the same picture after the source is exported again.
json_t *ed_frame_key(const ed_sheet *s, int32_t frame);

// The same for each of the sheet's clips, as an array.
json_t *ed_clip_keys(const ed_sheet *s);

// Takes the text that lists a clip's frames.
void ed_sheet_add_listed_clip(ed_sheet *s, const char *name, json_t *frames);

// Takes a frame out of the clips that list it, and drops new ones that have no other.
void ed_sheet_unlist(ed_sheet *s, int32_t frame);

#endif

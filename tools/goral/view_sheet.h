// Shows a sheet in the viewer: one sprite playing a clip, on a checkerboard.
#ifndef VIEW_SHEET_H
#define VIEW_SHEET_H

#include "document.h"
#include "lens.h"
#include "reel.h"

typedef struct sheet_view {
    goral_scene *scene;
    const goral_sheet *sheet;
    int32_t clip; // -1 is all the frames
    reel keys;
    goral_object camera, checks, canvas, sprite;
} sheet_view;

// Fills the document's scene. Close the view whether or not it opened.
bool sheet_view_open(sheet_view *view, const document *file, int32_t clip, double time,
                     goral_error *error);
void sheet_view_close(sheet_view *view);

// The clip of another sheet that best stands for the one on show, for a reload.
int32_t sheet_view_same_clip(const sheet_view *view, const goral_sheet *other);

// These go forward for 1 and back for -1, and wrap round. If any frame is in no clip, all the
// frames come after the last clip.
bool sheet_view_change_clip(sheet_view *view, int by, goral_error *error);
bool sheet_view_step(sheet_view *view, int by);

float sheet_view_fit(const sheet_view *view, goral_vec2 window);
bool sheet_view_look(const sheet_view *view, const lens *through);

// The clip and the frame, for the window's title.
void sheet_view_describe(const sheet_view *view, char *text, size_t size);

#endif

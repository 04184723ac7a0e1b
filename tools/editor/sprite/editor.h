// The sprite editor's state, and its panels.
#ifndef ED_SPRITE_EDITOR_H
#define ED_SPRITE_EDITOR_H

#include "edits/sheet.h"
#include "shell/mode.h"

// Shows image pixels in an area: one at `p` is drawn at origin + p * zoom.
typedef struct ed_lens {
    goral_vec2 origin;
    float zoom;
} ed_lens;

// What the user has made of an area's view. All zero fits it.
typedef struct ed_look {
    goral_vec2 pan;
    float zoom;
} ed_look;

typedef struct ed_sprite_editor {
    ed_shell *shell;
    ed_sheet edits;
    goral_image *checker;

    int32_t clip, place; // -1 if there is no clip, or if the frame was chosen apart from it
    int32_t frame;

    // The atlas.
    int32_t page, paged_frame; // it turns to a frame that is newly chosen
    ed_look atlas_look;
    goral_grid grid;
    int32_t gap;
    bool shows_grid;
    int32_t held_sides; // of the cut that is being dragged, as bits; -1 while a new one is drawn
    goral_rect held_rect;

    // The canvas.
    ed_look canvas_look;
    goral_vec2 held_offset;
    bool shows_previous, shows_next;
    int32_t ghost_clip, ghost_place; // -1 is none

    bool is_paused;
    double clock;
} ed_sprite_editor;

void ed_atlas_panel(ed_sprite_editor *e, edui_box box);
void ed_canvas_panel(ed_sprite_editor *e, edui_box box);
void ed_timeline_panel(ed_sprite_editor *e, edui_box box);
void ed_clips_panel(ed_sprite_editor *e, edui_box box);
void ed_frame_panel(ed_sprite_editor *e, edui_box box);

// Null if there is none.
static inline const goral_sprite_clip *ed_chosen_clip(const ed_sprite_editor *e) {
    return goral_sheet_clip(e->edits.sheet, e->clip);
}

// Chooses a frame, and its place in the chosen clip if it has one.
void ed_choose_frame(ed_sprite_editor *e, int32_t frame);

// ---- Drawing

// Fits the part of the image between two corners, at a whole zoom if it can. With a `look`, the
// wheel zooms and the right or middle button pans.
ed_lens ed_lens_on(const edui_area *area, goral_vec2 least, goral_vec2 most, ed_look *look);

// Round a clip's frames, or else the chosen frame. With a `look` it is round their canvases, which
// stay put as frames are moved.
ed_lens ed_lens_on_clip(const ed_sprite_editor *e, const edui_area *area, ed_look *look);

static inline goral_vec2 ed_lens_place(ed_lens lens, float x, float y) {
    return (goral_vec2){lens.origin.x + x * lens.zoom, lens.origin.y + y * lens.zoom};
}

void ed_draw_checker(ed_sprite_editor *e, goral_vec2 from, goral_vec2 to);

// With the object's origin at the lens's.
void ed_draw_frame(ed_sprite_editor *e, ed_lens lens, int32_t frame, uint32_t tint);
void ed_canvas_corners(const goral_frame *frame, goral_vec2 *least, goral_vec2 *most);

static inline void ed_draw_well(const edui_area *area) {
    edui_box b = area->box;
    edui_fill((goral_vec2){b.x, b.y}, (goral_vec2){b.x + b.width, b.y + b.height}, EDUI_WELL);
}

#endif

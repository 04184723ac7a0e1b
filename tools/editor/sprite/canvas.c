// The chosen frame on its canvas, over others to line it up with.
#include "sprite/editor.h"

static void onion_tools(ed_sprite_editor *e) {
    edui_check("Before", &e->shows_previous);
    edui_hint("The frame before, in red");
    edui_same_line();
    edui_check("After", &e->shows_next);
    edui_hint("The next frame, in blue");
    edui_same_line();
    const goral_sprite_clip *ghost = goral_sheet_clip(e->edits.sheet, e->ghost_clip);
    edui_width(ghost ? -52 : -1);
    if (edui_begin_list(ghost ? ghost->name : "No other clip")) {
        for (int32_t i = -1; i < goral_sheet_clip_count(e->edits.sheet); i++)
            if (edui_choice(i < 0 ? "No other clip" : goral_sheet_clip(e->edits.sheet, i)->name,
                            i == e->ghost_clip)) {
                e->ghost_clip = i;
                e->ghost_place = 0;
            }
        edui_end_list();
    }
    edui_hint("A frame of another clip, in green");
    if (!ghost)
        return;
    double place = e->ghost_place + 1;
    edui_same_line();
    edui_width(-1);
    if (edui_numbers(&place, 1, (edui_range){0.05, 1, ghost->index_count + 0.4, "%.0f"}))
        e->ghost_place = (int32_t)place - 1;
}

static void draw_onion(ed_sprite_editor *e, ed_lens lens) {
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    const goral_sprite_clip *ghost = goral_sheet_clip(e->edits.sheet, e->ghost_clip);
    if (ghost)
        ed_draw_frame(e, lens, ghost->indices[e->ghost_place], 0x70FF9070);
    if (e->place < 0 || clip->index_count < 2)
        return;
    int32_t count = clip->index_count;
    if (e->shows_previous)
        ed_draw_frame(e, lens, clip->indices[(e->place + count - 1) % count], 0xFF606070);
    if (e->shows_next)
        ed_draw_frame(e, lens, clip->indices[(e->place + 1) % count], 0x6090FF70);
}

static float pressed(SDL_Keycode key) {
    return edui_key(key, 0) ? 1.0f : edui_key(key, EDUI_SHIFT) ? 8.0f : 0.0f;
}

static void nudge(ed_sprite_editor *e, const edui_area *area, ed_lens lens) {
    goral_vec2 offset = goral_sheet_frame(e->edits.sheet, e->frame)->offset;
    goral_vec2 by = {pressed(SDLK_RIGHT) - pressed(SDLK_LEFT),
                     pressed(SDLK_DOWN) - pressed(SDLK_UP)};
    if (area->is_pressed)
        e->held_offset = offset;
    goral_vec2 to = goral_vec2_add(offset, by);
    if (area->is_held) {
        by = goral_vec2_scale(goral_vec2_sub(area->mouse, area->pressed_at), 1 / lens.zoom);
        to = goral_vec2_add(e->held_offset, (goral_vec2){roundf(by.x), roundf(by.y)});
    }
    if (to.x != offset.x || to.y != offset.y)
        ed_sheet_set_offset(&e->edits, e->frame, to);
}

void ed_canvas_panel(ed_sprite_editor *e, edui_box box) {
    edui_begin_panel("canvas", box, true);
    onion_tools(e);
    edui_area area = edui_begin_area((goral_vec2){0, 0}, true);
    ed_lens lens = ed_lens_on_clip(e, &area, &e->canvas_look);
    const goral_frame *frame = goral_sheet_frame(e->edits.sheet, e->frame);
    goral_vec2 least, most;
    ed_canvas_corners(frame, &least, &most);
    least = ed_lens_place(lens, least.x, least.y);
    most = ed_lens_place(lens, most.x, most.y);
    ed_draw_well(&area);
    ed_draw_checker(e, least, most);
    draw_onion(e, lens);
    ed_draw_frame(e, lens, e->frame, UINT32_MAX);

    edui_box b = area.box;
    const uint32_t faint = 0xFFFFFF38;
    edui_line((goral_vec2){b.x, lens.origin.y}, (goral_vec2){b.x + b.width, lens.origin.y}, faint,
              1);
    edui_line((goral_vec2){lens.origin.x, b.y}, (goral_vec2){lens.origin.x, b.y + b.height}, faint,
              1);
    edui_outline(least, most, EDUI_DIM, 1);
    edui_write((goral_vec2){b.x + 8, b.y + b.height - 24},
               ed_say("canvas %d x %d    offset %g, %g    zoom %.3g", frame->canvas.width,
                      frame->canvas.height, (double)frame->offset.x, (double)frame->offset.y,
                      (double)lens.zoom)
                   .text,
               EDUI_DIM);
    nudge(e, &area, lens);
    if (area.is_hovered)
        e->shell->help = "Drag the frame, or nudge it with the arrows. The lines cross at the "
                         "object's origin. The wheel zooms, and the right button pans.";
    edui_end_area();
    edui_end_panel();
}

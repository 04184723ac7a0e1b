// The chosen clip's frames in a row, and the list of clips.
#include "sprite/editor.h"

#define CARD 72.0f

static double duration_at(const ed_sprite_editor *e, const goral_sprite_clip *clip, int32_t place) {
    return clip->fps > 0 ? 1 / clip->fps
                         : goral_sheet_frame(e->edits.sheet, clip->indices[place])->duration;
}

static void draw_card(ed_sprite_editor *e, const edui_area *area, int32_t place) {
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    edui_box b = area->box;
    edui_area square = {.box = {b.x, b.y, b.width, CARD}};
    ed_draw_well(area);
    ed_draw_checker(e, (goral_vec2){b.x, b.y}, (goral_vec2){b.x + b.width, b.y + CARD});
    ed_draw_frame(e, ed_lens_on_clip(e, &square, NULL), clip->indices[place], UINT32_MAX);
    edui_write((goral_vec2){b.x + 4, b.y + 2}, ed_say("%d", place + 1).text, EDUI_TEXT);
    edui_write((goral_vec2){b.x + 5, b.y + CARD + 3},
               ed_say("%.4g ms", 1000 * duration_at(e, clip, place)).text, EDUI_DIM);
    for (int32_t i = 0; i < clip->event_count; i++)
        if (clip->events[i].frame == place) {
            edui_write((goral_vec2){b.x + 5, b.y + CARD + 20}, clip->events[i].name, 0x6EE7B7FF);
            break;
        }
    if (place == e->place)
        edui_outline((goral_vec2){b.x + 1, b.y + 1},
                     (goral_vec2){b.x + b.width - 1, b.y + b.height - 1}, EDUI_ACCENT, 2);
}

static void cards(ed_sprite_editor *e) {
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    edui_begin_strip("cards", 0);
    for (int32_t i = 0; i < clip->index_count; i++) {
        edui_push(i);
        edui_area area = edui_begin_area((goral_vec2){CARD, CARD + 40}, false);
        if (area.is_visible)
            draw_card(e, &area, i);
        edui_end_area();
        edui_offer("place", i, goral_sheet_frame(e->edits.sheet, clip->indices[i])->name);
        int32_t dropped = edui_accept("place", clip->index_count, &(goral_vec2){0, 0});
        if (dropped >= 0)
            ed_sheet_move(&e->edits, e->clip, dropped, i);
        if (dropped >= 0 || area.is_pressed)
            e->place = i;
        if (area.is_hovered)
            e->shell->help = "Drag a frame onto another to put it there.";
        edui_pop();
        edui_same_line();
    }
    edui_end_strip();
}

void ed_timeline_panel(ed_sprite_editor *e, edui_box box) {
    edui_begin_panel("timeline", box, true);
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    if (!clip) {
        edui_paragraph("There is no clip yet. Find the islands, cut a grid, or drag round a frame "
                       "and make a new clip of it.",
                       EDUI_DIM);
        edui_end_panel();
        return;
    }
    int32_t after = e->place < 0 ? clip->index_count : e->place + 1;
    bool adds = ed_command("Add frame", false, SDLK_a, 0, "Puts the chosen frame in this clip");
    edui_same_line();
    edui_begin_disabled(e->place < 0);
    if (ed_command("Take out", false, SDLK_DELETE, 0, "Takes the frame out of this clip") &&
        e->place >= 0)
        ed_sheet_take_out(&e->edits, e->clip, e->place);
    edui_end_disabled();
    edui_gap();
    edui_text(ed_say("%d in all, %.3g s", clip->index_count,
                     goral_sheet_clip_duration(e->edits.sheet, e->clip, GORAL_AS_CLIP))
                  .text,
              EDUI_DIM);
    cards(e);
    if (adds) {
        ed_sheet_insert(&e->edits, e->clip, after, e->frame);
        e->place = after;
    }
    edui_end_panel();
}

void ed_clips_panel(ed_sprite_editor *e, edui_box box) {
    edui_begin_panel("clips", box, true);
    int32_t count = goral_sheet_clip_count(e->edits.sheet), chosen = -1;
    edui_heading("Clips");
    if (ed_command("New", false, SDLK_n, 0, "A clip of the chosen frame")) {
        ed_sheet_add_clip(&e->edits, "clip", &e->frame, 1);
        chosen = count;
    }
    edui_same_line();
    edui_begin_disabled(!count);
    if (edui_button("Remove", false))
        ed_sheet_remove_clip(&e->edits, e->clip);
    edui_end_disabled();
    for (int32_t i = 0; i < count; i++) {
        const char *name = goral_sheet_clip(e->edits.sheet, i)->name;
        if (edui_choice(name, i == e->clip))
            chosen = i;
        edui_offer("clip", i, name);
        int32_t dropped = edui_accept("clip", count, &(goral_vec2){0, 0});
        if (dropped >= 0 && ed_report(e->shell, ed_sheet_move_clip(&e->edits, dropped, i)))
            chosen = i;
    }
    if (count && (edui_key(SDLK_PAGEDOWN, 0) || edui_key(SDLK_PAGEUP, 0)))
        chosen = (e->clip + (edui_key(SDLK_PAGEUP, 0) ? count - 1 : 1)) % count;
    if (chosen >= 0) {
        e->clip = chosen;
        e->place = 0;
        e->clock = 0;
    }
    edui_end_panel();
}

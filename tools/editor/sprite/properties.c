// The live preview, and the settings of the chosen clip and frame.
#include "sprite/editor.h"

static void preview(ed_sprite_editor *e) {
    const double rest = 0.6; // seconds before a clip that ends starts again
    edui_area area = edui_begin_area((goral_vec2){0, 190}, false);
    edui_box b = area.box;
    ed_draw_checker(e, (goral_vec2){b.x, b.y}, (goral_vec2){b.x + b.width, b.y + b.height});
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    double length = goral_sheet_clip_duration(e->edits.sheet, e->clip, GORAL_AS_CLIP);
    if (clip && clip->repeat && e->clock > length + rest)
        e->clock = 0;
    ed_draw_frame(e, ed_lens_on_clip(e, &area, NULL),
                  clip ? goral_sheet_frame_at(e->edits.sheet, e->clip, GORAL_AS_CLIP, e->clock)
                       : e->frame,
                  UINT32_MAX);
    edui_end_area();
}

static bool numbers(const char *label, double *values, int32_t count, edui_range range) {
    edui_push_text(label);
    edui_label(label, EDUI_TEXT);
    bool is_edited = edui_numbers(values, count, range);
    edui_pop();
    return is_edited;
}

static void clip_settings(ed_sprite_editor *e, const goral_sprite_clip *clip) {
    edui_heading("Clip");
    edui_push(e->clip);
    edui_label("name", EDUI_TEXT);
    const char *name = edui_input(clip->name, "");
    if (name)
        ed_report(e->shell, ed_sheet_name_clip(&e->edits, e->clip, name));
    edui_label("direction", EDUI_TEXT);
    if (edui_begin_list(ed_direction_names[clip->direction])) {
        for (int32_t i = 0; i < ED_COUNT_OF(ed_direction_names); i++)
            if (edui_choice(ed_direction_names[i], i == (int32_t)clip->direction))
                ed_sheet_set_direction(&e->edits, e->clip, (goral_direction)i);
        edui_end_list();
    }
    double passes = clip->repeat, fps = clip->fps;
    if (numbers("passes", &passes, 1,
                (edui_range){0.05, 0, 65535, clip->repeat ? "%.0f" : "%.0f: it loops"}))
        ed_sheet_set_repeat(&e->edits, e->clip, (int32_t)passes);
    if (numbers("fps", &fps, 1, (edui_range){0.1, 0, 10000, fps > 0 ? "%.4g" : "%.0f: by frame"}))
        ed_sheet_set_fps(&e->edits, e->clip, fps);
    edui_pop();
}

static void events(ed_sprite_editor *e, const goral_sprite_clip *clip) {
    int32_t count = 0;
    for (int32_t i = 0; i < clip->event_count; i++) {
        if (clip->events[i].frame != e->place)
            continue;
        edui_push(count);
        edui_label("event", EDUI_TEXT);
        edui_width(-30);
        const char *name = edui_input(clip->events[i].name, "");
        if (name)
            ed_sheet_set_event(&e->edits, e->clip, e->place, count, name);
        edui_same_line();
        if (edui_button("x", false))
            ed_sheet_set_event(&e->edits, e->clip, e->place, count, NULL);
        edui_pop();
        count++;
    }
    edui_label("", EDUI_TEXT);
    if (edui_button("Add event", false))
        ed_sheet_set_event(&e->edits, e->clip, e->place, count, "event");
}

static void cut_settings(ed_sprite_editor *e, const goral_frame *frame) {
    const edui_range whole = {0.2, 0, 16384, "%.0f"};
    double corner[] = {frame->rect.x, frame->rect.y},
           size[] = {frame->rect.width, frame->rect.height};
    double canvas[] = {frame->canvas.width, frame->canvas.height};
    bool is_moved = numbers("cut at", corner, 2, whole);
    if (numbers("size", size, 2, whole) || is_moved)
        ed_sheet_recut(&e->edits, e->frame,
                       (goral_rect){(int32_t)corner[0], (int32_t)corner[1], (int32_t)size[0],
                                    (int32_t)size[1]});
    if (numbers("canvas", canvas, 2, (edui_range){0.2, 1, 16384, "%.0f"}))
        ed_sheet_set_canvas(&e->edits, (goral_size){(int32_t)canvas[0], (int32_t)canvas[1]});
    edui_hint("Common to all cuts");
    edui_label("", EDUI_TEXT);
    if (edui_button("Remove cut", false))
        ed_sheet_uncut(&e->edits, e->frame);
}

void ed_frame_panel(ed_sprite_editor *e, edui_box box) {
    edui_begin_panel("properties", box, true);
    preview(e);
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    if (clip)
        clip_settings(e, clip);
    const goral_frame *frame = goral_sheet_frame(e->edits.sheet, e->frame);
    edui_heading(ed_say("Frame \"%s\"", frame->name).text);
    edui_push(e->frame);
    edui_push_text("frame");
    double offset[] = {frame->offset.x, frame->offset.y};
    double milliseconds =
        1000 * (clip && e->place >= 0 && clip->fps > 0 ? 1 / clip->fps : frame->duration);
    if (numbers("offset", offset, 2, (edui_range){.speed = 0.2, .format = "%.0f"}))
        ed_sheet_set_offset(&e->edits, e->frame, (goral_vec2){(float)offset[0], (float)offset[1]});
    if (numbers("duration", &milliseconds, 1, (edui_range){1, 1, 1e6, "%.0f ms"}))
        ed_sheet_set_duration(&e->edits, e->place >= 0 ? e->clip : -1, e->frame,
                              milliseconds / 1000);
    if (clip && e->place >= 0)
        events(e, clip);
    if (e->frame >= e->edits.first_cut)
        cut_settings(e, frame);
    edui_pop();
    edui_pop();
    edui_end_panel();
}

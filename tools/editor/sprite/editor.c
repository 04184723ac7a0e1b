// The sprite editor as a whole: its layout, and what is chosen.
#include "sprite/editor.h"

#include <stdlib.h>

static int32_t place_in(const goral_sprite_clip *clip, int32_t frame) {
    for (int32_t i = 0; clip && i < clip->index_count; i++)
        if (clip->indices[i] == frame)
            return i;
    return -1;
}

void ed_choose_frame(ed_sprite_editor *e, int32_t frame) {
    e->frame = frame;
    e->place = place_in(ed_chosen_clip(e), frame);
}

// An edit or an undo may have taken away what was chosen.
static void mend_choice(ed_sprite_editor *e) {
    const goral_sheet *sheet = e->edits.sheet;
    int32_t clips = goral_sheet_clip_count(sheet);
    if (e->clip < 0 && clips > 0)
        e->clip = e->place = 0;
    e->clip = ED_MIN(e->clip, clips - 1);
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    e->place = clip ? ED_MIN(e->place, clip->index_count - 1) : -1;
    e->frame = e->place >= 0 ? clip->indices[e->place]
                             : ED_MIN(e->frame, goral_sheet_frame_count(sheet) - 1);
    if (e->frame != e->paged_frame)
        e->page = goral_sheet_frame(sheet, e->frame)->page;
    e->paged_frame = e->frame;
    e->page = ED_MIN(e->page, goral_sheet_page_count(sheet) - 1);
    const goral_sprite_clip *ghost = goral_sheet_clip(sheet, e->ghost_clip);
    e->ghost_clip = ghost ? e->ghost_clip : -1;
    e->ghost_place = ghost ? ED_MIN(e->ghost_place, ghost->index_count - 1) : 0;
}

static goral_image *new_checker(goral_error *error) {
    enum {
        SIDE = 16
    };
    uint8_t pixels[SIDE * SIDE * 4];
    for (int32_t i = 0; i < SIDE * SIDE * 4; i++) {
        bool is_light = (i / 4 % SIDE < SIDE / 2) == (i / 4 / SIDE < SIDE / 2);
        pixels[i] = i % 4 == 3 ? UINT8_MAX : is_light ? 84 : 72;
    }
    return goral_image_create(&(goral_image_desc){.size = {SIDE, SIDE}, .pixels = pixels}, error);
}

static void end(void *editor) {
    ed_sprite_editor *e = editor;
    ed_sheet_free(&e->edits);
    goral_image_release(e->checker);
    free(e);
}

static void *begin(ed_shell *shell) {
    ed_sprite_editor *e = ed_allocate(1, sizeof *e);
    *e = (ed_sprite_editor){.shell = shell,
                            .checker = new_checker(&shell->document.error),
                            .grid = {.cell = {32, 32}},
                            .gap = 1,
                            .shows_previous = true,
                            .ghost_clip = -1};
    if (e->checker && ed_sheet_begin(&e->edits, &shell->document))
        return e;
    end(e);
    return NULL;
}

static void tools(void *editor) {
    ed_sprite_editor *e = editor;
    mend_choice(e);
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    if (ed_command(e->is_paused ? "Play" : "Pause", false, SDLK_SPACE, 0, "The preview"))
        e->is_paused = !e->is_paused;
    edui_gap();
    edui_begin_disabled(!clip);
    bool back = ed_command("<", false, SDLK_COMMA, 0, "The frame before");
    edui_same_line();
    bool on = ed_command(">", false, SDLK_PERIOD, 0, "The next frame");
    edui_gap();
    bool feet = ed_command("Align feet", false, SDLK_f, 0,
                           "Moves the clip's other frames to stand where this one does");
    edui_same_line();
    bool centres = ed_command("Align centres", false, SDLK_c, 0,
                              "Moves the clip's other frames to have this one's centre of mass");
    edui_end_disabled();
    if (json_array_size(e->shell->document.warnings)) {
        edui_gap();
        if (edui_button("Forget unused edits", false))
            ed_sheet_forget_unused(&e->edits);
    }
    if (clip && (back || on))
        e->place = (ED_MAX(e->place, 0) + (on ? 1 : clip->index_count - 1)) % clip->index_count;
    if (clip && (feet || centres))
        ed_sheet_align(&e->edits, e->clip, ED_MAX(e->place, 0), feet ? ED_FEET : ED_CENTRE);
    mend_choice(e);
}

static void panels(void *editor, edui_box box) {
    ed_sprite_editor *e = editor;
    ed_shell *shell = e->shell;
    shell->help = "Arrows nudge the frame, and with Shift by 8. Comma and full stop choose the one "
                  "before and the next.";
    shell->is_moving = !e->is_paused && ed_chosen_clip(e);
    e->clock += shell->is_moving ? fmin(shell->window.elapsed, 0.25) : 0;
    edui_box frame = ed_take_right(&box, 290), clips = ed_take_left(&box, 160);
    edui_box timeline = ed_take_bottom(&box, 170);
    edui_box atlas = ed_take_left(&box, roundf(box.width * 0.5f));
    // Those that choose come last, so that all in one frame see the same choice.
    ed_canvas_panel(e, box);
    ed_frame_panel(e, frame);
    ed_timeline_panel(e, timeline);
    ed_atlas_panel(e, atlas);
    ed_clips_panel(e, clips);
    if (shell->window.dropped)
        ed_tell(shell, "A sheet has one source. Files can be dropped into a scene.");
}

const ed_mode ed_sprite_mode = {begin, end, tools, panels};

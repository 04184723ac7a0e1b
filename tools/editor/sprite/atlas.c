// The whole image, where frames are cut and chosen.
#include "sprite/editor.h"

#include <stdlib.h>

#define GRIP 4.0f // pixels on the screen, within which a side is taken hold of

enum {
    LEFT = 1,
    TOP = 2,
    RIGHT = 4,
    BOTTOM = 8,
    NEW_CUT = -1
};

static const goral_image *page_of(const ed_sprite_editor *e) {
    return goral_sheet_page(e->edits.sheet, e->page);
}

static goral_rect packed_rect(const goral_frame *frame) {
    goral_rect r = frame->rect;
    return frame->rotation ? (goral_rect){r.x, r.y, r.height, r.width} : r;
}

static void outline(ed_lens lens, goral_rect r, uint32_t color, float width) {
    edui_outline(ed_lens_place(lens, (float)r.x, (float)r.y),
                 ed_lens_place(lens, (float)(r.x + r.width), (float)(r.y + r.height)), color,
                 width);
}

// ---- Cutting by finding

static void cut_found(ed_sprite_editor *e, ed_found found) {
    if (found.is_too_many) {
        ed_report(e->shell, ed_fail(&e->shell->document.error, "That would be more than %d frames",
                                    ED_MOST_FOUND));
    } else {
        int32_t made = ed_sheet_cut(&e->edits, e->page, found.items, found.rows, found.count);
        ed_tell(e->shell, "Found %d, of which %d are new. Each row is a clip.", found.count, made);
        e->shows_grid = false;
    }
    free(found.items);
}

static void pair(const char *label, int32_t *x, int32_t *y, double least) {
    double values[] = {*x, *y};
    edui_push_text(label);
    edui_text(label, EDUI_DIM);
    edui_same_line();
    edui_width(78);
    edui_numbers(values, 2, (edui_range){0.2, least, 16384, "%.0f"});
    edui_pop();
    *x = (int32_t)values[0];
    *y = (int32_t)values[1];
}

static void cutting_tools(ed_sprite_editor *e) {
    if (ed_command("Find islands", false, SDLK_i, 0, "Cuts round each picture that stands apart"))
        cut_found(e, ed_find_islands(page_of(e), e->gap));
    edui_same_line();
    double gap = e->gap;
    edui_width(64);
    edui_numbers(&gap, 1, (edui_range){0.1, 0, 256, "gap %.0f"});
    edui_hint("Pictures that are no more than this many pixels apart are one frame");
    e->gap = (int32_t)gap;
    edui_gap();
    if (ed_command("Grid", e->shows_grid, SDLK_g, 0, "Cuts equal cells, but for empty ones"))
        e->shows_grid = !e->shows_grid;
    if (!e->shows_grid)
        return;
    edui_same_line();
    if (ed_command("Cut cells", false, SDLK_RETURN, 0, "Cuts the grid"))
        cut_found(e, ed_find_cells(page_of(e), &e->grid));
    pair("cell", &e->grid.cell.width, &e->grid.cell.height, 1);
    edui_same_line();
    pair("from", &e->grid.origin.x, &e->grid.origin.y, 0);
    edui_same_line();
    pair("apart", &e->grid.spacing.x, &e->grid.spacing.y, 0);
}

static void draw_grid(const ed_sprite_editor *e, ed_lens lens) {
    goral_size size = goral_image_size(page_of(e));
    const goral_grid *g = &e->grid;
    const uint32_t color = 0x6EE7B790;
    for (int32_t x = g->origin.x; x + g->cell.width <= size.width;
         x += g->cell.width + g->spacing.x)
        outline(lens, (goral_rect){x, 0, g->cell.width, size.height}, color, 1);
    for (int32_t y = g->origin.y; y + g->cell.height <= size.height;
         y += g->cell.height + g->spacing.y)
        outline(lens, (goral_rect){0, y, size.width, g->cell.height}, color, 1);
}

// ---- Cutting by hand

static goral_vec2 in_image(ed_lens lens, goral_vec2 screen) {
    return goral_vec2_scale(goral_vec2_sub(screen, lens.origin), 1 / lens.zoom);
}

static bool holds(goral_rect r, goral_vec2 p, float margin) {
    return p.x >= (float)r.x - margin && p.x < (float)(r.x + r.width) + margin &&
           p.y >= (float)r.y - margin && p.y < (float)(r.y + r.height) + margin;
}

static int32_t frame_at(const ed_sprite_editor *e, goral_vec2 p) {
    for (int32_t i = goral_sheet_frame_count(e->edits.sheet);
         i-- > 0 && !ed_sheet_is_uncut(&e->edits);) {
        const goral_frame *frame = goral_sheet_frame(e->edits.sheet, i);
        if (frame->page == e->page && holds(packed_rect(frame), p, 0))
            return i;
    }
    return -1;
}

// Of the chosen frame, if that is a cut.
static int32_t sides_at(const ed_sprite_editor *e, ed_lens lens, goral_vec2 p) {
    const goral_frame *frame = goral_sheet_frame(e->edits.sheet, e->frame);
    goral_rect r = frame->rect;
    float grip = GRIP / lens.zoom;
    if (e->frame < e->edits.first_cut || frame->page != e->page || frame->rotation ||
        !holds(r, p, grip))
        return 0;
    return (p.x < (float)r.x + grip               ? LEFT
            : p.x > (float)(r.x + r.width) - grip ? RIGHT
                                                  : 0) |
           (p.y < (float)r.y + grip                ? TOP
            : p.y > (float)(r.y + r.height) - grip ? BOTTOM
                                                   : 0);
}

static goral_point nearest_corner(const ed_sprite_editor *e, goral_vec2 p) {
    goral_size size = goral_image_size(page_of(e));
    return (goral_point){(int32_t)lroundf(ED_CLAMP(p.x, 0, (float)size.width)),
                         (int32_t)lroundf(ED_CLAMP(p.y, 0, (float)size.height))};
}

static goral_rect stretched(goral_rect r, int32_t sides, goral_point to) {
    int32_t right = r.x + r.width, bottom = r.y + r.height;
    int32_t left = sides & LEFT ? ED_MIN(to.x, right - 1) : r.x;
    int32_t top = sides & TOP ? ED_MIN(to.y, bottom - 1) : r.y;
    return (goral_rect){left, top, (sides & RIGHT ? ED_MAX(to.x, r.x + 1) : right) - left,
                        (sides & BOTTOM ? ED_MAX(to.y, r.y + 1) : bottom) - top};
}

static void drag(ed_sprite_editor *e, const edui_area *area, ed_lens lens) {
    goral_vec2 mouse = in_image(lens, area->mouse);
    int32_t under = frame_at(e, mouse);
    if (area->is_pressed) {
        e->held_sides = sides_at(e, lens, mouse);
        e->held_sides = e->held_sides ? e->held_sides : NEW_CUT;
        e->held_rect = goral_sheet_frame(e->edits.sheet, e->frame)->rect;
    }
    if (area->is_double && under >= 0 && ed_chosen_clip(e))
        ed_sheet_insert(&e->edits, e->clip, ed_chosen_clip(e)->index_count, under);
    if (area->is_released && !area->has_moved && under >= 0)
        ed_choose_frame(e, under);
    if (!e->edits.can_be_cut || !area->has_moved || !(area->is_held || area->is_released))
        return;
    goral_point to = nearest_corner(e, mouse);
    if (e->held_sides != NEW_CUT) {
        ed_sheet_recut(&e->edits, e->frame, stretched(e->held_rect, e->held_sides, to));
        return;
    }
    goral_point from = nearest_corner(e, in_image(lens, area->pressed_at));
    goral_rect r = {ED_MIN(from.x, to.x), ED_MIN(from.y, to.y), abs(to.x - from.x),
                    abs(to.y - from.y)};
    outline(lens, r, EDUI_TEXT, 1);
    edui_write(goral_vec2_add(area->mouse, (goral_vec2){14, 14}),
               ed_say("%d x %d", r.width, r.height).text, EDUI_TEXT);
    if (area->is_released && r.width && r.height && ed_sheet_cut(&e->edits, e->page, &r, NULL, 1)) {
        e->frame = goral_sheet_frame_count(e->edits.sheet);
        e->place = -1;
    }
}

static void draw_frames(const ed_sprite_editor *e, ed_lens lens) {
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    for (int32_t i = 0;
         i < goral_sheet_frame_count(e->edits.sheet) && !ed_sheet_is_uncut(&e->edits); i++)
        if (goral_sheet_frame(e->edits.sheet, i)->page == e->page)
            outline(lens, packed_rect(goral_sheet_frame(e->edits.sheet, i)), 0xFFFFFF60, 1);
    for (int32_t i = 0; clip && i < clip->index_count; i++)
        if (goral_sheet_frame(e->edits.sheet, clip->indices[i])->page == e->page)
            outline(lens, packed_rect(goral_sheet_frame(e->edits.sheet, clip->indices[i])),
                    0x79B8FFFF, 1);
    const goral_frame *chosen = goral_sheet_frame(e->edits.sheet, e->frame);
    if (chosen->page == e->page && !ed_sheet_is_uncut(&e->edits))
        outline(lens, packed_rect(chosen), EDUI_ACCENT, 2);
}

void ed_atlas_panel(ed_sprite_editor *e, edui_box box) {
    edui_begin_panel("atlas", box, true);
    int32_t pages = goral_sheet_page_count(e->edits.sheet);
    if (pages > 1) {
        if (edui_button(ed_say("Page %d of %d###page", e->page + 1, pages).text, false))
            e->page = (e->page + 1) % pages;
        edui_same_line();
    }
    if (e->edits.can_be_cut)
        cutting_tools(e);
    else
        edui_text("The source's frames, as they are packed", EDUI_DIM);
    edui_area area = edui_begin_area((goral_vec2){0, 0}, true);
    goral_size size = goral_image_size(page_of(e));
    goral_vec2 most = {(float)size.width, (float)size.height};
    ed_lens lens = ed_lens_on(&area, (goral_vec2){0, 0}, most, &e->atlas_look);
    most = ed_lens_place(lens, most.x, most.y);
    ed_draw_well(&area);
    ed_draw_checker(e, lens.origin, most);
    edui_picture(ed_window_texture(&e->shell->window, page_of(e)), lens.origin, most,
                 (goral_vec2[]){{0, 0}, {1, 0}, {1, 1}, {0, 1}}, UINT32_MAX);
    draw_frames(e, lens);
    if (e->shows_grid)
        draw_grid(e, lens);
    drag(e, &area, lens);
    if (area.is_hovered)
        e->shell->help = "Drag to cut a frame, or a side of the chosen one. A click chooses a "
                         "frame, and a double click adds it to the clip. The wheel zooms.";
    edui_end_area();
    edui_end_panel();
}

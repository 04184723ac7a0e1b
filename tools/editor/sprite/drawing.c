// Shows frames and images at a zoom.
#include "sprite/editor.h"

#define MARGIN 0.94f // of an area that is filled
#define NOTCH 1.3f

ed_lens ed_lens_on(const edui_area *area, goral_vec2 least, goral_vec2 most, ed_look *look) {
    edui_box b = area->box;
    float fit =
        MARGIN * fminf(b.width / fmaxf(most.x - least.x, 1), b.height / fmaxf(most.y - least.y, 1));
    float zoom = look && look->zoom > 0 ? look->zoom : fit > 1 ? floorf(fit) : fit;
    goral_vec2 middle = {b.x + b.width / 2, b.y + b.height / 2};
    if (look && area->wheel != 0) {
        float next = zoom * powf(NOTCH, area->wheel);
        next = next < 1 ? next : area->wheel > 0 ? ceilf(next) : floorf(next);
        look->zoom = ED_CLAMP(next, 1.0f / 32, 128.0f);
        goral_vec2 mouse = goral_vec2_sub(area->mouse, middle);
        look->pan = goral_vec2_lerp(mouse, look->pan, look->zoom / zoom);
        zoom = look->zoom;
    }
    if (look && (area->is_right_held || area->is_middle_held))
        look->pan = goral_vec2_add(look->pan, area->motion);
    if (look)
        middle = goral_vec2_add(middle, look->pan);
    return (ed_lens){{roundf(middle.x - (least.x + most.x) / 2 * zoom),
                      roundf(middle.y - (least.y + most.y) / 2 * zoom)},
                     zoom};
}

void ed_canvas_corners(const goral_frame *frame, goral_vec2 *least, goral_vec2 *most) {
    goral_vec2 size = {(float)frame->canvas.width, (float)frame->canvas.height};
    *least = goral_vec2_mul(frame->pivot.set ? frame->pivot.value : (goral_vec2){0.5f, 0.5f},
                            goral_vec2_scale(size, -1));
    *most = goral_vec2_add(*least, size);
}

static void corners(const ed_sprite_editor *e, int32_t frame, bool of_canvas, goral_vec2 *least,
                    goral_vec2 *most) {
    const goral_frame *f = goral_sheet_frame(e->edits.sheet, frame);
    *least = ed_frame_corner(f);
    *most = goral_vec2_add(*least, (goral_vec2){(float)f->rect.width, (float)f->rect.height});
    if (of_canvas)
        ed_canvas_corners(f, least, most);
}

ed_lens ed_lens_on_clip(const ed_sprite_editor *e, const edui_area *area, ed_look *look) {
    const goral_sprite_clip *clip = ed_chosen_clip(e);
    goral_vec2 least, most, from, to;
    corners(e, clip && !look ? clip->indices[0] : e->frame, look, &least, &most);
    for (int32_t i = 0; clip && i < clip->index_count; i++) {
        corners(e, clip->indices[i], look, &from, &to);
        least = (goral_vec2){fminf(least.x, from.x), fminf(least.y, from.y)};
        most = (goral_vec2){fmaxf(most.x, to.x), fmaxf(most.y, to.y)};
    }
    return ed_lens_on(area, least, most, look);
}

void ed_draw_checker(ed_sprite_editor *e, goral_vec2 from, goral_vec2 to) {
    const float period = 16;
    goral_vec2 n = goral_vec2_scale(goral_vec2_sub(to, from), 1 / period);
    edui_picture(ed_window_texture(&e->shell->window, e->checker), from, to,
                 (goral_vec2[]){{0, 0}, {n.x, 0}, n, {0, n.y}}, UINT32_MAX);
}

void ed_draw_frame(ed_sprite_editor *e, ed_lens lens, int32_t frame, uint32_t tint) {
    const goral_frame *f = goral_sheet_frame(e->edits.sheet, frame);
    const goral_image *page = goral_sheet_page(e->edits.sheet, f->page);
    goral_size size = goral_image_size(page);
    goral_rect r = f->rect;
    float left = (float)r.x / (float)size.width, top = (float)r.y / (float)size.height;
    float right = (float)(r.x + (f->rotation ? r.height : r.width)) / (float)size.width;
    float bottom = (float)(r.y + (f->rotation ? r.width : r.height)) / (float)size.height;
    const goral_vec2 packed[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    goral_vec2 uv[4], corner = ed_frame_corner(f);
    for (int32_t i = 0; i < 4; i++)
        uv[i] = packed[(i + 4 + f->rotation / 90) % 4];
    edui_picture(
        ed_window_texture(&e->shell->window, page), ed_lens_place(lens, corner.x, corner.y),
        ed_lens_place(lens, corner.x + (float)r.width, corner.y + (float)r.height), uv, tint);
}

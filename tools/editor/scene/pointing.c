// What the mouse does in the viewport: it selects, and holds the gizmo.
#include "scene/editor.h"

#include <stdlib.h>

static int32_t node_at(ed_scene_editor *e, goral_vec2 pixel) {
    goral_hit hit;
    int32_t marked = ed_marker_at(e, pixel);
    return marked < 0 && goral_pick_pixel(e->edits.scene, &e->sight, pixel, NULL, &hit, 1) > 0
               ? ed_scene_node_of(&e->edits, hit.object)
               : marked;
}

static void select_box(ed_scene_editor *e, goral_vec2 from, goral_vec2 to) {
    ed_scene *s = &e->edits;
    int32_t most = goral_object_count(s->scene);
    goral_hit *hits = ed_allocate((size_t)most, sizeof *hits);
    int32_t count = goral_pick_rectangle(s->scene, &e->sight, from, to, NULL, hits, most);
    for (int32_t i = 0; i < count; i++) {
        int32_t node = ed_scene_node_of(s, hits[i].object);
        if (node >= 0)
            s->nodes[node].is_selected = true;
    }
    free(hits);
}

// A press takes a handle, or a selected object by its body. Anything else selects, on release.
static void press(ed_scene_editor *e, const ed_gizmo_frame *frame, int32_t handle,
                  goral_vec2 mouse) {
    int32_t node = frame && handle == ED_NO_HANDLE ? node_at(e, mouse) : -1;
    if (node >= 0 && e->edits.nodes[node].is_selected && e->gizmo.tool == ED_MOVE &&
        !(edui_modifiers() & EDUI_SHIFT))
        handle = ED_FREE_HANDLE;
    if (handle != ED_NO_HANDLE)
        ed_gizmo_grab(&e->gizmo, &e->edits, frame, handle, mouse);
    e->is_boxing = handle == ED_NO_HANDLE;
}

static void release(ed_scene_editor *e, goral_vec2 from, goral_vec2 to, bool has_moved) {
    ed_scene *s = &e->edits;
    int32_t node = has_moved ? -1 : node_at(e, to);
    if (!edui_modifiers())
        ed_scene_select_only(s, -1);
    if (has_moved)
        select_box(e, from, to);
    else if (node >= 0)
        s->nodes[node].is_selected = !s->nodes[node].is_selected;
    e->must_reveal = true;
}

int32_t ed_use_mouse(ed_scene_editor *e, const edui_area *area, goral_vec2 corner) {
    ed_gizmo *g = &e->gizmo;
    goral_vec2 mouse = goral_vec2_sub(area->mouse, corner);
    ed_gizmo_frame frame;
    bool has_gizmo = !e->playback.has_begun && ed_gizmo_locate(g, &e->edits, e->sight, &frame);
    int32_t handle = has_gizmo && area->is_hovered ? ed_gizmo_handle_at(g, &e->edits, &frame, mouse)
                                                   : ED_NO_HANDLE;
    if (area->is_pressed)
        press(e, has_gizmo ? &frame : NULL, handle, mouse);
    if (g->is_held && area->has_moved)
        ed_gizmo_drag(g, &e->edits, mouse, g->snaps != (edui_modifiers() == EDUI_CTRL));
    if (g->is_held && !area->is_held && area->has_moved)
        ed_gizmo_drop(g, &e->edits);
    else if (area->is_released && (e->is_boxing || g->handle == ED_FREE_HANDLE))
        release(e, goral_vec2_sub(area->pressed_at, corner), mouse, area->has_moved);
    g->is_held &= area->is_held;
    e->is_boxing &= area->is_held;
    return g->is_held ? g->handle : handle;
}

void ed_give_mouse_to_game(ed_scene_editor *e, const edui_area *area, goral_vec2 corner) {
    goral_input *input = &e->shell->window.input;
    input->mouse =
        area->is_hovered || area->is_held ? goral_vec2_sub(area->mouse, corner) : input->mouse;
    input->view_size = (goral_vec2){area->box.width, area->box.height};
    goral_mouse_set(input, GORAL_MOUSE_LEFT, area->is_held);
    goral_mouse_set(input, GORAL_MOUSE_RIGHT, area->is_right_held);
}

// Where a gizmo's handles lie in the view, and how they look.
#include "scene/editor.h"

#define LENGTH 84.0f // pixels
#define GRIP 8.0f
#define KNOB 6.0f

enum {
    RING_POINTS = 49
};

static const uint32_t colors[] = {0xF0565CFF, 0x7AD154FF, 0x4F9DFFFF, 0xF5F5F5FF};

bool ed_gizmo_locate(const ed_gizmo *g, const ed_scene *s, goral_sight sight,
                     ed_gizmo_frame *frame) {
    int32_t node = ed_scene_first_selected(s);
    if (node < 0)
        return false;
    goral_transform world =
        goral_mat4_to_transform(goral_object_world_matrix(s->scene, s->nodes[node].object));
    *frame = (ed_gizmo_frame){.sight = ed_sight_of(s, sight, node),
                              .pivot = world.position,
                              .axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    for (int32_t i = 0; i < 3 && g->tool == ED_SCALE; i++)
        frame->axes[i] = goral_quat_rotate(world.rotation, frame->axes[i]);
    if (!goral_world_to_screen(s->scene, &frame->sight, frame->pivot, &frame->center))
        return false;
    goral_ray beside = goral_screen_ray(s->scene, &frame->sight,
                                        goral_vec2_add(frame->center, (goral_vec2){LENGTH, 0}));
    frame->length = goral_vec3_length(
        goral_vec3_cross(goral_vec3_sub(frame->pivot, beside.origin), beside.direction));
    return true;
}

// The line or ring of a handle. It has no points if it is not offered.
static int32_t trace(const ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *f, int32_t axis,
                     goral_vec2 points[RING_POINTS]) {
    bool is_ring = g->tool == ED_ROTATE;
    int32_t count = is_ring ? RING_POINTS : 2;
    if (g->is_flat && is_ring != (axis == 2))
        return 0;
    for (int32_t i = 0; i < count; i++) {
        float angle = 2 * GORAL_PI * (float)i / (RING_POINTS - 1);
        goral_vec3 out =
            is_ring ? goral_vec3_add(goral_vec3_scale(f->axes[(axis + 1) % 3], cosf(angle)),
                                     goral_vec3_scale(f->axes[(axis + 2) % 3], sinf(angle)))
                    : goral_vec3_scale(f->axes[axis], (float)i);
        if (!goral_world_to_screen(s->scene, &f->sight,
                                   goral_vec3_add(f->pivot, goral_vec3_scale(out, f->length)),
                                   &points[i]))
            return 0;
    }
    // An axis that points at the viewer cannot be dragged along.
    return is_ring || goral_vec2_distance(points[0], points[1]) > 2 * GRIP ? count : 0;
}

static float distance_to(goral_vec2 p, goral_vec2 a, goral_vec2 b) {
    goral_vec2 along = goral_vec2_sub(b, a);
    float t =
        goral_vec2_dot(goral_vec2_sub(p, a), along) / fmaxf(goral_vec2_dot(along, along), 1e-6f);
    return goral_vec2_distance(p, goral_vec2_lerp(a, b, ED_CLAMP(t, 0, 1.12f)));
}

int32_t ed_gizmo_handle_at(const ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *frame,
                           goral_vec2 pixel) {
    if (g->tool != ED_ROTATE && goral_vec2_distance(pixel, frame->center) < KNOB + GRIP / 2)
        return ED_FREE_HANDLE;
    int32_t nearest = ED_NO_HANDLE;
    float least = GRIP;
    for (int32_t axis = 0; axis < 3; axis++) {
        goral_vec2 points[RING_POINTS];
        for (int32_t i = trace(g, s, frame, axis, points) - 1; i > 0; i--) {
            float distance = distance_to(pixel, points[i - 1], points[i]);
            nearest = distance < least ? axis : nearest;
            least = fminf(least, distance);
        }
    }
    return nearest;
}

static void knob(goral_vec2 at, uint32_t color) {
    edui_fill((goral_vec2){at.x - KNOB, at.y - KNOB}, (goral_vec2){at.x + KNOB, at.y + KNOB},
              color);
}

static void arrow_head(goral_vec2 from, goral_vec2 to, uint32_t color) {
    goral_vec2 on = goral_vec2_scale(goral_vec2_normalize(goral_vec2_sub(to, from)), KNOB);
    edui_triangle((goral_vec2){to.x + on.y, to.y - on.x},
                  goral_vec2_add(to, goral_vec2_scale(on, 2.4f)),
                  (goral_vec2){to.x - on.y, to.y + on.x}, color);
}

void ed_gizmo_draw(const ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *frame, int32_t lit,
                   goral_vec2 corner) {
    for (int32_t axis = 0; axis < 3; axis++) {
        goral_vec2 points[RING_POINTS];
        int32_t count = trace(g, s, frame, axis, points);
        uint32_t color = axis == lit ? EDUI_ACCENT : colors[axis];
        for (int32_t i = 0; i < count; i++)
            points[i] = goral_vec2_add(points[i], corner);
        for (int32_t i = 1; i < count; i++)
            edui_line(points[i - 1], points[i], color, 2.5f);
        if (count && g->tool == ED_MOVE)
            arrow_head(points[0], points[1], color);
        else if (count && g->tool == ED_SCALE)
            knob(points[1], color);
    }
    if (g->tool != ED_ROTATE)
        knob(goral_vec2_add(frame->center, corner),
             lit == ED_FREE_HANDLE ? EDUI_ACCENT : colors[ED_FREE_HANDLE]);
}

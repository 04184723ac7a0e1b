// What dragging a gizmo's handle does to the selection.
#include "scene/gizmo.h"

#include <stdlib.h>

#define GRAZING 0.08f  // the cosine below which a ray runs too nearly along a plane
#define DOUBLING 84.0f // pixels that the free handle is dragged to double a scale

void ed_gizmo_free(ed_gizmo *g) {
    free(g->before);
}

void ed_gizmo_grab(ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *frame, int32_t handle,
                   goral_vec2 pixel) {
    g->is_held = true;
    g->handle = handle;
    g->held = *frame;
    g->grabbed = pixel;
    g->before = ed_resize(g->before, (size_t)s->count, sizeof *g->before);
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;)
        g->before[i] = ed_scene_transform(s, i);
}

void ed_gizmo_drop(ed_gizmo *g, ed_scene *s) {
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;)
        ed_scene_place(s, i, ed_scene_transform(s, i), g->before[i]);
    g->is_held = false;
}

static float snapped(float value, double step) {
    return step > 0 ? (float)(round((double)value / step) * step) : value;
}

static goral_vec3 line_of_sight(const ed_gizmo *g, const ed_scene *s) {
    return goral_screen_ray(s->scene, &g->held.sight, g->held.center).direction;
}

// From the pivot to where a pixel meets the plane through it.
static bool meet(const ed_gizmo *g, const ed_scene *s, goral_vec2 pixel, goral_vec3 normal,
                 goral_vec3 *point) {
    goral_ray ray = goral_screen_ray(s->scene, &g->held.sight, pixel);
    float slope = goral_vec3_dot(ray.direction, normal);
    float distance = goral_vec3_dot(goral_vec3_sub(g->held.pivot, ray.origin), normal) / slope;
    *point = goral_vec3_sub(goral_ray_at(ray, distance), g->held.pivot);
    return fabsf(slope) > GRAZING / 4 && (distance > 0 || g->is_flat);
}

// Of the plane in which the held handle is dragged, for moving and scaling.
static goral_vec3 plane_of(const ed_gizmo *g, const ed_scene *s) {
    goral_vec3 sight = line_of_sight(g, s);
    if (g->handle == ED_FREE_HANDLE)
        return g->is_flat || fabsf(sight.y) < GRAZING ? sight : (goral_vec3){0, 1, 0};
    goral_vec3 axis = g->held.axes[g->handle];
    return goral_vec3_normalize(goral_vec3_cross(axis, goral_vec3_cross(sight, axis)));
}

// The pivot is what comes to lie on the grid.
static bool shift_for(const ed_gizmo *g, const ed_scene *s, goral_vec2 pixel, double step,
                      goral_vec3 *shift) {
    goral_vec3 normal = plane_of(g, s), from, to;
    if (!meet(g, s, g->grabbed, normal, &from) || !meet(g, s, pixel, normal, &to))
        return false;
    *shift = (goral_vec3){0, 0, 0};
    for (int32_t i = 0; i < 3; i++) {
        goral_vec3 axis = g->held.axes[i];
        float at = goral_vec3_dot(g->held.pivot, axis);
        float by = goral_vec3_dot(goral_vec3_sub(to, from), axis);
        if (g->handle == i ||
            (g->handle == ED_FREE_HANDLE && fabsf(goral_vec3_dot(normal, axis)) < 0.99f))
            *shift = goral_vec3_add(*shift, goral_vec3_scale(axis, snapped(at + by, step) - at));
    }
    return true;
}

// Round the centre on the screen, which serves a ring that is seen edge on too.
static goral_quat turn_for(const ed_gizmo *g, const ed_scene *s, goral_vec2 pixel, double step) {
    goral_vec2 from = goral_vec2_sub(g->grabbed, g->held.center);
    goral_vec2 to = goral_vec2_sub(pixel, g->held.center);
    goral_vec3 axis = g->held.axes[g->handle];
    float clockwise = atan2f(goral_vec2_cross(from, to), goral_vec2_dot(from, to)) * 180 / GORAL_PI;
    float degrees = goral_vec3_dot(line_of_sight(g, s), axis) > 0 ? clockwise : -clockwise;
    return goral_quat_from_axis_angle(axis, snapped(degrees, step) * GORAL_PI / 180);
}

static goral_vec3 growth_for(const ed_gizmo *g, const ed_scene *s, goral_vec2 pixel, double step) {
    goral_vec2 by = goral_vec2_sub(pixel, g->grabbed);
    float factor = exp2f((by.x - by.y) / DOUBLING);
    goral_vec3 from, to;
    if (g->handle != ED_FREE_HANDLE) {
        goral_vec3 normal = plane_of(g, s), axis = g->held.axes[g->handle];
        factor = meet(g, s, g->grabbed, normal, &from) && meet(g, s, pixel, normal, &to)
                     ? 1 + goral_vec3_dot(goral_vec3_sub(to, from), axis) / g->held.length
                     : 1;
    }
    factor = fmaxf(snapped(factor, step), step > 0 ? (float)step : 0.01f);
    bool is_free = g->handle == ED_FREE_HANDLE;
    return (goral_vec3){is_free || g->handle == 0 ? factor : 1,
                        is_free || g->handle == 1 ? factor : 1,
                        is_free || g->handle == 2 ? factor : 1};
}

// `shift` and `turn` are in the world, and the turn is about the pivot.
static void apply(const ed_gizmo *g, ed_scene *s, int32_t node, goral_vec3 shift, goral_quat turn) {
    goral_object object = s->nodes[node].object;
    goral_transform was = g->before[node];
    goral_object parent = goral_object_parent(s->scene, object);
    goral_mat4 to_world =
        parent.index ? goral_object_world_matrix(s->scene, parent) : goral_mat4_identity();
    goral_mat4 to_parent;
    if (!goral_mat4_invert(to_world, &to_parent))
        return;
    goral_vec3 out =
        goral_vec3_sub(goral_mat4_transform_point(to_world, was.position), g->held.pivot);
    shift = goral_vec3_add(shift, goral_vec3_sub(goral_quat_rotate(turn, out), out));
    // Beneath a mirror it turns the other way.
    goral_vec3 axis = {turn.x, turn.y, turn.z};
    goral_vec3 x = goral_mat4_transform_vector(to_world, (goral_vec3){1, 0, 0});
    goral_vec3 y = goral_mat4_transform_vector(to_world, (goral_vec3){0, 1, 0});
    float hand = goral_vec3_dot(goral_vec3_cross(x, y),
                                goral_mat4_transform_vector(to_world, (goral_vec3){0, 0, 1}));
    axis = goral_vec3_scale(goral_vec3_normalize(goral_mat4_transform_vector(to_parent, axis)),
                            copysignf(goral_vec3_length(axis), hand));
    goral_quat local = {axis.x, axis.y, axis.z, turn.w};
    goral_object_set_position(
        s->scene, object,
        goral_vec3_add(was.position, goral_mat4_transform_vector(to_parent, shift)));
    goral_object_set_rotation(s->scene, object, goral_quat_mul(local, was.rotation));
}

void ed_gizmo_drag(const ed_gizmo *g, ed_scene *s, goral_vec2 pixel, bool snaps) {
    double step = snaps ? g->steps[g->tool] : 0;
    goral_vec3 shift = {0, 0, 0};
    if (g->tool == ED_MOVE && !shift_for(g, s, pixel, step, &shift))
        return;
    goral_quat turn = g->tool == ED_ROTATE ? turn_for(g, s, pixel, step) : goral_quat_identity();
    for (int32_t i = -1; (i = ed_scene_next_selected(s, i)) >= 0;)
        if (g->tool == ED_SCALE)
            goral_object_set_scale(
                s->scene, s->nodes[i].object,
                goral_vec3_mul(g->before[i].scale, growth_for(g, s, pixel, step)));
        else
            apply(g, s, i, shift, turn);
}

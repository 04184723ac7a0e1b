// Picks shapes by their outlines. What is stroked is a line, and has a line's tolerance.
#include "image/image.h"
#include "scene/pick/finders.h"
#include "scene/pick/frame.h"
#include "scene/shapes/records.h"
#include "scene/shapes/store.h"

typedef struct rounded_box {
    goral_vec2 half;
    double radius;
} rounded_box;

// Below zero inside.
static double distance_to(const rounded_box *box, double u, double v) {
    double x = fabs(u) - box->half.x + box->radius, y = fabs(v) - box->half.y + box->radius;
    return (x > 0 && y > 0 ? sqrt(x * x + y * y) : fmax(x, y)) - box->radius;
}

// The distance is convex along an edge, so its least is found by thirds.
static bool edge_meets(const rounded_box *box, const gr_corner *a, const gr_corner *b) {
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double at[] = {(2 * low + high) / 3, (low + 2 * high) / 3}, distances[2];
        for (int k = 0; k < 2; k++)
            distances[k] =
                distance_to(box, a->u + (b->u - a->u) * at[k], a->v + (b->v - a->v) * at[k]);
        if (fmin(distances[0], distances[1]) <= 0)
            return true;
        if (distances[0] < distances[1])
            high = at[1];
        else
            low = at[0];
    }
    return false;
}

// Whether a polygon within the box's bounds has a point that is inside it by `stroke` at most. One
// that surrounds the box touches it at the bounds.
static bool meets_band(const rounded_box *box, double stroke, const gr_polygon *polygon) {
    double least = INFINITY, most = -INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        double distance = distance_to(box, polygon->corners[i].u, polygon->corners[i].v);
        least = fmin(least, distance);
        most = fmax(most, distance);
    }
    rounded_box grown = {goral_vec2_scale(box->half, 1.000001f), box->radius};
    bool meets = least <= 0;
    for (int i = 0; !meets && polygon->count > 1 && i < polygon->count; i++)
        meets =
            edge_meets(&grown, &polygon->corners[i], &polygon->corners[(i + 1) % polygon->count]);
    return meets && most >= -stroke;
}

static bool pick_record(const gr_search *s, const gr_probe *probe, const gr_shape_record *r,
                        double reach, uint32_t slot, gr_find *find) {
    goral_vec2 half = {goral_vec3_length(r->right), goral_vec3_length(r->up)};
    float shorter = GR_MIN(half.x, half.y);
    if (!(shorter > 0))
        return false;
    half = r->oval ? (goral_vec2){shorter, shorter} : half;
    gr_card card = {r->centre, goral_vec3_scale(r->right, 1 / half.x),
                    goral_vec3_scale(r->up, -1 / half.y), goral_vec2_scale(half, -1), half};
    gr_polygon polygon;
    if (!gr_probe_card(probe, &card, reach, &polygon) ||
        !meets_band(&(rounded_box){half, r->radius * shorter},
                    r->stroke < 1 ? r->stroke * shorter : INFINITY, &polygon))
        return false;
    gr_corner at = gr_polygon_nearest(&polygon);
    // On the pixel itself if it can be, so that it ties with what shares its plane.
    if (!gr_probe_is_area(probe) && reach > 0 && gr_probe_card(probe, &card, 0, &polygon))
        at = polygon.corners[0];
    *find = gr_search_find_on(s, GORAL_HIT_SHAPE, slot, &card, NULL, at);
    return true;
}

static bool pick_hairline(const gr_search *s, const gr_probe *probe, const goral_vec3 ends[2],
                          uint32_t slot, gr_find *find) {
    gr_corner at;
    if (!gr_probe_segment(probe, gr_probe_corner(probe, ends[0], 0, 0),
                          gr_probe_corner(probe, ends[1], 1, 0), probe->pixel / 2, &at))
        return false;
    *find = gr_search_find(s, GORAL_HIT_SHAPE, slot, goral_vec3_lerp(ends[0], ends[1], (float)at.u),
                           at.z);
    return true;
}

static bool pick_shape(gr_search *s, gr_easel *easel, const goral_shape_desc *desc, uint32_t slot,
                       uint32_t turn) {
    const goral_scene *scene = s->picture.scene;
    const goral_pen *pen = &desc->pen;
    uint32_t tint = pen->color.set ? gr_color_pack(pen->color.value) : UINT32_MAX;
    if (pen->hidden || !gr_search_turn_to(s, pen->layer) || !gr_easel_turn_to(easel, pen->layer) ||
        gr_search_least_alpha(s, pen->blend, tint) > 1)
        return true;
    goral_mat4 world = gr_transforms_world(&scene->transforms, &scene->tree, slot, s->lag);
    goral_vec3 origin = {world.m[12], world.m[13], world.m[14]};
    gr_probe probe = s->probe;
    gr_search_snap(s, &probe, &origin, 0);
    if (pen->hard)
        gr_probe_slide(&probe, -0.618 * GR_NUDGE_PIXELS * probe.pixel,
                       GR_NUDGE_PIXELS * probe.pixel);
    bool is_line = desc->kind == GORAL_SHAPE_LINE;
    double reach = !is_line && !pen->stroked ? 0
                   : pen->width > 0          ? probe.tolerance
                                             : probe.tolerance + probe.pixel;
    for (int32_t i = 0; i < (is_line ? gr_shape_segments(desc) : 1); i++) {
        gr_find find;
        bool hit;
        if (is_line && pen->width == 0) {
            goral_vec3 ends[2];
            gr_shape_segment(desc, &world, i, ends);
            hit = pick_hairline(s, &probe, ends, slot, &find);
        } else {
            gr_shape_record record = gr_shape_record_at(easel, desc, &world, i);
            hit = pick_record(s, &probe, &record, reach, slot, &find);
        }
        if (!hit)
            continue;
        find.hit.triangle = is_line ? i : -1;
        find.key =
            gr_sort_key(scene, pen->layer, pen->order, origin, s->picture.lens.toward_viewer);
        find.tie = GR_TIE_SHAPES;
        find.turn = (uint64_t)turn << 32 | (uint32_t)i;
        if (!gr_search_keep(s, &find))
            return false;
    }
    return true;
}

bool gr_pick_shapes(gr_search *s) {
    gr_shapes *shapes = gr_shapes_of(s->picture.scene);
    if (!gr_lineup_update(&shapes->crowd.lineup, s->picture.scene, &shapes->plain.members))
        return false;
    gr_easel easel = {.picture = &s->picture};
    for (uint32_t turn = 0; turn < shapes->crowd.lineup.order.count; turn++) {
        uint32_t index = shapes->crowd.lineup.order.items[turn];
        if (!pick_shape(s, &easel, gr_plain_at(&shapes->plain, index),
                        shapes->plain.members.slots.items[index], turn))
            return false;
    }
    return true;
}

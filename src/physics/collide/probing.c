// Takes a probe into its target's space, and tries it on the form or on each nearby triangle.
#include "physics/collide/probing.h"

#include "physics/collide/triangles.h"

#define SKIMMING 0.05f // a sine, at which a cast meets an edge that it all but clears
#define BURIED 0.9f    // a cosine, between a face and the normal at its edge

typedef struct trial {
    const goral_solid *surface; // null for a convex target
    gr_duo duo;
    const gr_form *kernel;
    goral_vec3 way;
    gr_sweep sweep; // its limit is the share so far
    gr_gap gap;
    bool is_hit;
} trial;

static bool report(const trial *t, gr_frame frame, gr_gap *gap) {
    if (t->is_hit)
        *gap = (gr_gap){q_rotate(frame.rotation, t->gap.normal), t->gap.distance,
                        gr_frame_out(frame, t->gap.point)};
    return t->is_hit;
}

// ---- Casts

static void cast_at(trial *t, const gr_form *form) {
    gr_duo duo = {form, t->duo.b, t->duo.axes, t->duo.position};
    float share = t->sweep.limit;
    gr_gap gap;
    if (!gr_cast(duo, t->way, &share, &gap))
        return;
    if (share == 0 && t->kernel) {
        duo.b = t->kernel;
        share = t->sweep.limit;
        if (!gr_cast(duo, t->way, &share, &gap))
            return;
    }
    // What goes along a surface just within it would catch on each inner edge.
    if (t->surface && !gr_surface_faces(t->surface, gap.point, gap.normal)) {
        goral_vec3 face = gr_triangle_side(form->corners, v_step(duo.position, t->way, share));
        if (v_dot(face, t->way) >= -1e-4f * v_length(t->way))
            return;
        // A face that is buried under the surface is no wall to what grazes its edge.
        if (v_dot(face, t->way) > v_dot(gap.normal, t->way))
            gap.normal = face;
        else if (v_dot(gap.normal, t->way) > -SKIMMING * v_length(t->way) &&
                 v_dot(gap.normal, face) < BURIED)
            return;
    }
    if (t->is_hit && share == t->sweep.limit && gap.distance >= t->gap.distance)
        return;
    t->sweep.limit = share;
    t->gap = gap;
    t->is_hit = true;
}

static void cast_at_triangle(void *context, const goral_vec3 *corners) {
    cast_at(context, &(gr_form){GR_CORE_TRIANGLE, .corners = corners});
}

bool gr_probe_cast(const gr_placed *target, const gr_placed *probe, const gr_form *kernel,
                   goral_vec3 way, float *share, gr_gap *gap) {
    gr_frame frame = gr_frame_seen(target->frame, probe->frame);
    trial t = {.duo = gr_duo_of(NULL, &probe->form, frame),
               .kernel = kernel,
               .way = q_unrotate(target->frame.rotation, way),
               .sweep.limit = *share};
    if (target->form.core == GR_CORE_SURFACE) {
        t.surface = target->form.solid;
        t.sweep =
            gr_sweep_of(gr_box_grown(gr_form_bounds(&probe->form, frame), 2 * GR_CAST_GAP), t.way);
        t.sweep.limit = *share;
        gr_surface_sweep(t.surface, &t.sweep, cast_at_triangle, &t);
    } else {
        cast_at(&t, &target->form);
    }
    *share = t.sweep.limit;
    return report(&t, target->frame, gap);
}

// ---- Rays

static void hit(trial *t, float share, goral_vec3 normal) {
    t->sweep.limit = share;
    t->gap = (gr_gap){normal, 0, v_step(t->duo.position, t->way, share)};
    t->is_hit = true;
}

static void ray_at_triangle(void *context, const goral_vec3 *corners) {
    trial *t = context;
    float share;
    if (goral_ray_hit_triangle((goral_ray){t->duo.position, t->way}, corners[0], corners[1],
                               corners[2], &share) &&
        share <= t->sweep.limit) {
        goral_vec3 normal = gr_triangle_normal(corners);
        hit(t, share, v_dot(normal, t->way) > 0 ? v_negate(normal) : normal);
    }
}

// The stretch of a ray that is inside every surface so far, and the normal where it came in.
typedef struct stretch {
    double from, to;
    goral_vec3 normal;
} stretch;

static void cut_by_plane(stretch *s, const trial *t, goral_plane plane) {
    double height = goral_plane_distance(plane, t->duo.position);
    double closing = -v_dot(plane.normal, t->way);
    if (closing > 0 && height > s->from * closing) {
        s->from = height / closing;
        s->normal = plane.normal;
    } else if (closing <= 0 && height > s->to * closing) {
        s->to = closing < 0 ? height / closing : -1;
    }
}

// By a sphere or, with a `mask` of 0 in Y, by an endless cylinder.
static void cut_by_round(stretch *s, const trial *t, goral_vec3 middle, goral_vec3 mask,
                         float radius) {
    goral_vec3 origin = v_mul(v_sub(t->duo.position, middle), mask), way = v_mul(t->way, mask);
    float square = v_square(way), nearest = square > 0 ? -v_dot(origin, way) / square : 0;
    goral_vec3 miss = v_step(origin, way, nearest);
    float inside = radius * radius - v_square(miss);
    float half = square > 0 && inside > 0 ? sqrtf(inside / square) : inside > 0 ? INFINITY : 0;
    if (nearest - half > s->from) {
        s->from = nearest - half;
        s->normal = v_unit(v_step(miss, way, -half));
    }
    s->to = inside < 0 ? -1 : GR_MIN(s->to, nearest + half);
}

static void take(trial *t, const stretch *s) {
    if (s->from <= s->to && s->from <= t->sweep.limit)
        hit(t, (float)s->from, s->normal);
}

static void ray_at_convex(trial *t, const gr_form *form) {
    const stretch whole = {0, t->sweep.limit, v_negate(v_unit(t->way))};
    stretch s = whole;
    goral_vec3 half = v_add(form->half, v_all(form->core == GR_CORE_CYLINDER ? form->radius : 0));
    for (uint32_t i = 0; form->core == GR_CORE_HULL && i < form->solid->face_count; i++)
        cut_by_plane(&s, t, form->solid->faces[i].plane);
    for (int i = 0; form->core != GR_CORE_HULL && i < 6; i++)
        if (form->core == GR_CORE_BOX || i / 2 == 1)
            cut_by_plane(&s, t,
                         (goral_plane){v_axis(i / 2, i % 2 ? -1.0f : 1.0f), v_part(half, i / 2)});
    if (form->core == GR_CORE_SEGMENT || form->core == GR_CORE_CYLINDER)
        cut_by_round(&s, t, (goral_vec3){0}, (goral_vec3){1, 0, 1}, form->half.x + form->radius);
    if (form->core != GR_CORE_POINT)
        take(t, &s);
    for (int end = 0; form->core <= GR_CORE_SEGMENT && end < 2; end++) {
        s = whole;
        cut_by_round(&s, t, end ? half : v_negate(half), v_all(1), form->radius);
        take(t, &s);
    }
}

bool gr_probe_ray(const gr_placed *target, goral_vec3 origin, goral_vec3 way, float *share,
                  gr_gap *gap) {
    trial t = {.duo.position = gr_frame_in(target->frame, origin),
               .way = q_unrotate(target->frame.rotation, way),
               .sweep.limit = *share};
    if (target->form.core == GR_CORE_SURFACE) {
        t.sweep = gr_sweep_of((goral_aabb){t.duo.position, t.duo.position}, t.way);
        t.sweep.limit = *share;
        gr_surface_sweep(target->form.solid, &t.sweep, ray_at_triangle, &t);
    } else {
        ray_at_convex(&t, &target->form);
    }
    *share = t.sweep.limit;
    return report(&t, target->frame, gap);
}

// ---- Gaps

static void measure(trial *t, const gr_form *form) {
    t->duo.a = form;
    gr_gap gap = gr_find_gap(&t->duo, t->gap.distance);
    if (gap.distance <= t->gap.distance) {
        t->gap = gap;
        t->is_hit = true;
    }
    t->duo.a = NULL;
}

static void measure_triangle(void *context, const goral_vec3 *corners) {
    measure(context, &(gr_form){GR_CORE_TRIANGLE, .corners = corners});
}

bool gr_probe_gap(const gr_placed *target, const gr_placed *probe, float reach, gr_gap *gap) {
    gr_frame frame = gr_frame_seen(target->frame, probe->frame);
    trial t = {.duo = gr_duo_of(NULL, &probe->form, frame), .gap.distance = reach};
    if (target->form.core == GR_CORE_SURFACE)
        gr_surface_overlap(target->form.solid,
                           gr_box_grown(gr_form_bounds(&probe->form, frame), reach),
                           measure_triangle, &t);
    else
        measure(&t, &target->form);
    return report(&t, target->frame, gap);
}

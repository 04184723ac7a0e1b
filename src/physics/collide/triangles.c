// The patches between a surface and a convex form.
//
// Inner edges are told by looking at the triangles round each contact, so a mesh needs no table of
// neighbours, and may have split vertices and T-junctions.
#include "physics/collide/triangles.h"

#include "physics/collide/patch.h"

enum {
    MOST_GATHERED = 24 // spots of one patch, before they are thinned
};

#define LEVEL 2e-3f      // a sine, by which a neighbour may rise and still count as level
#define SAME_WAY 0.997f  // a cosine between normals that share a patch
#define FAR_BEHIND 0.02f // metres past a triangle's plane, which is more than a form sinks
#define MEETING 1e-4f    // metres within which triangles meet, near the origin

bool gr_is_over_triangle(const goral_vec3 *corners, goral_vec3 point, float slack) {
    goral_vec3 normal = gr_triangle_normal(corners);
    for (int i = 0; i < 3; i++) {
        goral_vec3 edge = v_sub(corners[(i + 1) % 3], corners[i]);
        float inside = v_dot(v_cross(edge, v_sub(point, corners[i])), normal);
        if (inside < 0 && inside * inside > slack * slack * v_square(edge))
            return false;
    }
    return true;
}

typedef struct outlook {
    goral_vec3 point, normal;
    float slack;
    bool is_clear;
} outlook;

static void look_along(void *context, const goral_vec3 *corners) {
    outlook *o = context;
    bool rises = false;
    for (int i = 0; i < 3; i++) {
        goral_vec3 offset = v_sub(corners[i], o->point);
        float rise = v_dot(offset, o->normal) - o->slack;
        rises |= rise > 0 && rise * rise > LEVEL * LEVEL * v_square(offset);
    }
    if (rises && o->is_clear &&
        fabsf(v_dot(v_sub(o->point, corners[0]), gr_triangle_normal(corners))) <= o->slack)
        o->is_clear = !gr_is_over_triangle(corners, o->point, o->slack);
}

bool gr_surface_faces(const goral_solid *surface, goral_vec3 point, goral_vec3 normal) {
    outlook o = {point, normal, MEETING + 4 * FLT_EPSILON * v_length(point), true};
    gr_surface_overlap(surface, gr_box_grown((goral_aabb){point, point}, o.slack), look_along, &o);
    return o.is_clear;
}

// ---- Gathering

typedef struct cluster {
    goral_vec3 normal; // that of its deepest spot
    float least;
    int32_t count;
    gr_spot spots[MOST_GATHERED];
} cluster;

typedef struct gathering {
    const goral_solid *surface;
    gr_duo duo;
    const gr_approach *approach;
    cluster clusters[GR_MOST_PATCHES];
    int32_t count;
} gathering;

static gr_patch thinned(const cluster *c) {
    gr_patch patch = {.normal = c->normal};
    gr_patch_choose(&patch, c->spots, c->count);
    return patch;
}

// The one that faces most nearly that way or, if none is near, a new one. With no room for that,
// the shallowest gives way, or else it is null.
static cluster *cluster_for(gathering *g, goral_vec3 normal, float least) {
    cluster *likest = NULL, *shallowest = g->clusters;
    float most = SAME_WAY;
    for (cluster *c = g->clusters; c < g->clusters + g->count; c++) {
        likest = v_dot(c->normal, normal) > most ? c : likest;
        most = GR_MAX(v_dot(c->normal, normal), most);
        shallowest = c->least > shallowest->least ? c : shallowest;
    }
    if (likest || (g->count == GR_MOST_PATCHES && least >= shallowest->least))
        return likest;
    cluster *made = g->count < GR_MOST_PATCHES ? &g->clusters[g->count++] : shallowest;
    made->least = INFINITY;
    made->count = 0;
    return made;
}

static void gather(gathering *g, const gr_patch *patch) {
    float least = patch->spots[0].separation;
    cluster *c = cluster_for(g, patch->normal, least);
    if (!c)
        return;
    if (least < c->least) {
        c->least = least;
        c->normal = patch->normal;
    }
    if (c->count + patch->count > MOST_GATHERED) {
        gr_patch few = thinned(c);
        for (c->count = 0; c->count < few.count; c->count++)
            c->spots[c->count] = few.spots[c->count];
    }
    for (int32_t i = 0; i < patch->count; i++)
        c->spots[c->count++] = patch->spots[i];
}

typedef struct sight {
    goral_ray ray;
    bool is_barred;
} sight;

static void look_through(void *context, const goral_vec3 *corners) {
    sight *s = context;
    float share;
    s->is_barred |= goral_ray_hit_triangle(s->ray, corners[0], corners[1], corners[2], &share) &&
                    share < 0.999f;
}

// Whether the surface lies between the form's middle and the triangle, just in from that point.
// So it does for the underside of a slope that falls away ahead.
static bool is_hidden(const gathering *g, const goral_vec3 *corners, goral_vec3 point) {
    goral_vec3 middle = v_scale(v_add(corners[0], v_add(corners[1], corners[2])), 1.0f / 3);
    goral_vec3 from = g->duo.position, to = v_step(point, v_sub(middle, point), 0.1f);
    // A little off it, for a form whose middle is in its plane.
    to = v_step(to, gr_triangle_side(corners, from), GR_SLOP);
    sight s = {.ray = {from, v_sub(to, from)}};
    gr_surface_overlap(g->surface, (goral_aabb){goral_vec3_min(from, to), goral_vec3_max(from, to)},
                       look_through, &s);
    return s.is_barred;
}

static void meet_triangle(void *context, const goral_vec3 *corners) {
    gathering *g = context;
    gr_form triangle = {GR_CORE_TRIANGLE, .corners = corners};
    gr_duo duo = {&triangle, g->duo.b, g->duo.axes, g->duo.position};
    goral_vec3 normal = gr_triangle_side(corners, duo.position);
    goral_vec3 lowest =
        gr_duo_out(&duo, gr_form_support(duo.b, v_negate(gr_axes_in(&duo.axes, normal))));
    float height = v_dot(v_sub(lowest, corners[0]), normal);
    gr_gap face = {normal, height - duo.b->radius, v_step(lowest, normal, -height)}, gap = face;
    if (face.distance > gr_approach_margin(g->approach, normal))
        return;
    bool is_exact = true;
    if (!gr_is_over_triangle(corners, lowest, 0)) {
        float reach = g->approach->near + v_length(g->approach->way);
        gap = gr_find_gap(&duo, reach);
        if (gap.distance > reach)
            return;
        is_exact = v_dot(gap.normal, normal) > -LEVEL &&
                   gr_surface_faces(g->surface, gap.point, gap.normal);
        if (is_exact && !gr_may_meet(&duo, g->approach, &gap))
            return;
    }
    gr_patch patch;
    goral_vec3 nearest = gap.point;
    gap = is_exact ? gap : face;
    gr_patch_clip(&duo, &gap, is_exact, gr_approach_margin(g->approach, gap.normal), &patch);
    if (patch.count && (is_exact || face.distance > -FAR_BEHIND || !is_hidden(g, corners, nearest)))
        gather(g, &patch);
}

int32_t gr_collide_surface(const goral_solid *surface, const gr_form *b, gr_frame b_in_a,
                           const gr_approach *approach, gr_patch *patches) {
    gathering g;
    g.surface = surface;
    g.duo = gr_duo_of(NULL, b, b_in_a);
    g.approach = approach;
    g.count = 0;
    goral_aabb box = gr_box_swept(gr_form_bounds(b, b_in_a), approach->way);
    gr_surface_overlap(surface, gr_box_grown(box, approach->near), meet_triangle, &g);
    for (int32_t i = 0; i < g.count; i++)
        patches[i] = thinned(&g.clusters[i]);
    return g.count;
}

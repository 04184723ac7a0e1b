// Makes a patch of the two facets that face each other across a gap.
#include "physics/collide/patch.h"

enum {
    MOST_CLIPPED = 2 * GR_HULL_CORNERS
};

#define ALIGNED 0.9998f // a cosine, within which a gap's normal is taken to be a face's
#define FACING 0.3f     // one below which a face is too steep to measure from
#define PARALLEL 0.98f  // one between two edges that lie along each other
#define SAME_SPOT 1e-3f // metres
#define LENIENCY 1e-5f  // metres by which a point may be outside a face

typedef struct polygon {
    goral_vec3 points[MOST_CLIPPED];
    int32_t count;
} polygon;

// Keeps what is on the side that `inward` points to. Two points are an edge, and not a loop.
static void clip(const polygon *in, goral_vec3 origin, goral_vec3 inward, float slack,
                 polygon *out) {
    int32_t count = 0;
    goral_vec3 last = in->points[in->count - 1];
    float before = v_dot(v_sub(last, origin), inward) + slack;
    for (int32_t i = 0; i < in->count && count + 2 <= MOST_CLIPPED; i++) {
        goral_vec3 point = in->points[i];
        float now = v_dot(v_sub(point, origin), inward) + slack;
        if ((now < 0) != (before < 0) && (in->count > 2 || i == 1))
            out->points[count++] = goral_vec3_lerp(last, point, before / (before - now));
        if (now >= 0)
            out->points[count++] = point;
        last = point;
        before = now;
    }
    out->count = count;
}

// What of `other` lies over `base`, along `up`. Their heights are between cores, for now.
static int32_t lay_over(const gr_facet *base, const gr_facet *other, goral_vec3 up,
                        gr_spot *spots) {
    polygon buffers[2], *now = buffers, *next = buffers + 1;
    now->count = other->count;
    for (int32_t i = 0; i < other->count; i++)
        now->points[i] = other->points[i];
    goral_vec3 normal = base->normal;
    for (int32_t i = 0; i < base->count && now->count; i++) {
        goral_vec3 edge = v_sub(base->points[i + 1 < base->count ? i + 1 : 0], base->points[i]);
        goral_vec3 inward = base->count == 2 ? v_across(edge, up) : v_cross(up, edge);
        goral_vec3 size = v_abs(inward);
        clip(now, base->points[i], inward, LENIENCY * (size.x + size.y + size.z), next);
        polygon *clipped = next;
        next = now;
        now = clipped;
        if (base->count == 2)
            normal = v_across(up, v_unit(edge));
    }
    float scale = 1 / v_dot(normal, up);
    for (int32_t i = 0; i < now->count; i++)
        spots[i] = (gr_spot){now->points[i],
                             v_dot(v_sub(now->points[i], base->points[0]), normal) * scale};
    return now->count;
}

static void face_each_other(const gr_duo *duo, goral_vec3 normal, gr_facet *facets) {
    gr_form_facet(duo->a, normal, &facets[0]);
    gr_form_facet(duo->b, v_negate(gr_axes_in(&duo->axes, normal)), &facets[1]);
    facets[1].normal = gr_axes_out(&duo->axes, facets[1].normal);
    for (int32_t i = 0; i < facets[1].count; i++)
        facets[1].points[i] = gr_duo_out(duo, facets[1].points[i]);
}

static bool lie_along(const gr_facet *facets, goral_vec3 normal) {
    if (facets[0].count != 2 || facets[1].count != 2)
        return false;
    goral_vec3 a = v_unit(v_sub(facets[0].points[1], facets[0].points[0]));
    goral_vec3 b = v_unit(v_sub(facets[1].points[1], facets[1].points[0]));
    return fabsf(v_dot(a, b)) > PARALLEL && fabsf(v_dot(a, normal)) < FACING;
}

void gr_patch_clip(const gr_duo *duo, const gr_gap *gap, bool is_exact, float margin,
                   gr_patch *patch) {
    gr_facet facets[2];
    goral_vec3 normal = gap->normal;
    face_each_other(duo, normal, facets);
    const float facing[] = {v_dot(facets[0].normal, normal), -v_dot(facets[1].normal, normal)};
    int base = is_exact || duo->a->core != GR_CORE_TRIANGLE ? facing[1] > facing[0] : 0;
    float sign = base ? -1.0f : 1.0f;
    if (facing[base] > ALIGNED && facing[base] < 1) {
        normal = v_scale(facets[base].normal, sign);
        if (duo->a->core == GR_CORE_CYLINDER || duo->b->core == GR_CORE_CYLINDER)
            face_each_other(duo, normal, facets);
    }
    gr_spot spots[MOST_CLIPPED + 1];
    int32_t found = 0, count = 0;
    if (facing[base] > FACING || lie_along(facets, normal))
        found = lay_over(&facets[base], &facets[!base], v_scale(normal, sign), spots);
    float radii = duo->a->radius + duo->b->radius, least = INFINITY;
    float radius = base ? duo->a->radius : duo->b->radius;
    for (int32_t i = 0; i < found; i++) {
        float separation = spots[i].separation - radii;
        least = GR_MIN(least, separation);
        if (separation <= margin)
            spots[count++] = (gr_spot){
                v_step(spots[i].point, normal, -sign * (radius + separation / 2)), separation};
    }
    if (is_exact && least > gap->distance + SAME_SPOT)
        spots[count++] = (gr_spot){v_step(gap->point, normal, gap->distance / 2), gap->distance};
    patch->normal = normal;
    gr_patch_choose(patch, spots, count);
}

// Twice the area that the point adds outside an edge.
static float outside(goral_vec3 from, goral_vec3 to, goral_vec3 point, goral_vec3 normal) {
    return v_dot(v_cross(v_sub(point, from), v_sub(to, from)), normal);
}

void gr_patch_choose(gr_patch *patch, const gr_spot *spots, int32_t count) {
    patch->count = GR_MIN(count, 1);
    if (!count)
        return;
    // Among those that lie flat, one at an end, and the same one each time.
    const goral_vec3 tilt = {0.00031f, 0.00023f, 0.00041f};
    const gr_spot *a = spots, *b = NULL, *c = NULL, *d = NULL;
    for (const gr_spot *s = spots + 1; s < spots + count; s++)
        a = s->separation - a->separation < v_dot(v_sub(s->point, a->point), tilt) ? s : a;
    patch->spots[0] = *a;
    float most = SAME_SPOT * SAME_SPOT;
    for (const gr_spot *s = spots; s < spots + count; s++) {
        float square = v_square(v_across(v_sub(s->point, a->point), patch->normal));
        b = square > most ? s : b;
        most = GR_MAX(square, most);
    }
    if (!b)
        return;
    patch->spots[patch->count++] = *b;
    float least = SAME_SPOT * sqrtf(most), side = 0;
    for (const gr_spot *s = spots; s < spots + count; s++) {
        float area = outside(a->point, b->point, s->point, patch->normal);
        if (fabsf(area) > GR_MAX(fabsf(side), least)) {
            side = area;
            c = s;
        }
    }
    if (!c)
        return;
    patch->spots[patch->count++] = *c;
    goral_vec3 normal = side > 0 ? v_negate(patch->normal) : patch->normal;
    for (const gr_spot *s = spots; s < spots + count; s++)
        for (int i = 0; i < 3; i++) {
            float area =
                outside(patch->spots[i].point, patch->spots[(i + 1) % 3].point, s->point, normal);
            d = area > least ? s : d;
            least = GR_MAX(area, least);
        }
    if (d)
        patch->spots[patch->count++] = *d;
}

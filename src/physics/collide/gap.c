// The gap between cores: in closed form for points, segments and boxes, and else by Gilbert,
// Johnson and Keerthi (1988). A cast advances by the gap over the speed of closing, which never
// overshoots.
#include "physics/collide/simplex.h"

enum {
    MOST_ITERATIONS = 40
};

#define TOUCHING 1e-7  // metres between cores, below which they have no direction
#define CONVERGED 2e-7 // metres
#define GRAZING 1e-4f  // a sine; what already touches and goes no more steeply than this is no hit

static gr_gap by_iteration(const gr_duo *duo, float reach) {
    goral_vec3 guess = duo->a->core == GR_CORE_TRIANGLE ? duo->a->corners[0] : (goral_vec3){0};
    gr_simplex simplex = {{gr_duo_support(duo, d_of(v_sub(duo->position, guess)))}, {1}, 1};
    gr_fine point = simplex.vertices->at, way = {0, 1, 0};
    double distance = INFINITY;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        double before = distance;
        distance = sqrt(d_dot(point, point));
        if (distance < TOUCHING)
            return gr_find_depth(duo, &simplex);
        way = d_scale(point, -1 / distance);
        if (distance >= before)
            break;
        gr_vertex next = gr_duo_support(duo, way);
        double least = -d_dot(next.at, way);
        if (least > reach)
            return (gr_gap){.distance = (float)least};
        if (distance - least <= CONVERGED)
            break;
        simplex.vertices[simplex.count++] = next;
        point = gr_simplex_reduce(&simplex);
    }
    return (gr_gap){d_round(way), (float)distance, gr_simplex_witness(&simplex)};
}

// Either may be a point. False if they meet.
static bool between_segments(const gr_duo *duo, gr_gap *gap) {
    goral_vec3 along = duo->axes.of[1], middle = duo->position;
    float own = duo->a->half.y, other = duo->b->half.y;
    float across = along.x * along.x + along.z * along.z, y = middle.y;
    if (across > 1e-9f)
        y -= along.y * (middle.x * along.x + middle.z * along.z) / across;
    goral_vec3 on_a = {0, gr_clamp(y, -own, own), 0};
    goral_vec3 on_b =
        v_step(middle, along, gr_clamp(v_dot(v_sub(on_a, middle), along), -other, other));
    on_a.y = gr_clamp(on_b.y, -own, own);
    float distance = v_length(v_sub(on_b, on_a));
    if (distance < 1e-4f)
        return false;
    *gap = (gr_gap){v_scale(v_sub(on_b, on_a), 1 / distance), distance, on_a};
    return true;
}

static gr_gap from_box_to_point(goral_vec3 half, goral_vec3 point) {
    goral_vec3 nearest = goral_vec3_max(goral_vec3_min(point, half), v_negate(half));
    float distance = v_length(v_sub(point, nearest));
    if (distance > 1e-9f)
        return (gr_gap){v_scale(v_sub(point, nearest), 1 / distance), distance, nearest};
    goral_vec3 out = v_sub(v_abs(point), half);
    int axis = out.x > out.y && out.x > out.z ? 0 : out.y >= out.z ? 1 : 2;
    goral_vec3 normal = v_axis(axis, v_part(point, axis) < 0 ? -1.0f : 1.0f);
    return (gr_gap){normal, v_part(out, axis), v_step(point, normal, -v_part(out, axis))};
}

// Mostly, the point of `b` that is nearest to a face's plane is over that face. False if not.
static bool from_box_face(const gr_duo *duo, gr_gap *gap) {
    goral_vec3 half = duo->a->half, out = v_sub(v_abs(duo->position), half);
    int axis = out.x > out.y && out.x > out.z ? 0 : out.y >= out.z ? 1 : 2;
    goral_vec3 normal = v_axis(axis, v_part(duo->position, axis) < 0 ? -1.0f : 1.0f);
    goral_vec3 point =
        gr_duo_out(duo, gr_form_support(duo->b, v_negate(gr_axes_in(&duo->axes, normal))));
    float distance = v_dot(point, normal) - v_part(half, axis);
    *gap = (gr_gap){normal, distance, v_step(point, normal, -distance)};
    goral_vec3 aside = v_sub(v_abs(v_across(point, normal)), half);
    return distance > 0 && aside.x <= 0 && aside.y <= 0 && aside.z <= 0;
}

gr_gap gr_find_gap(const gr_duo *duo, float reach) {
    const gr_form *a = duo->a, *b = duo->b;
    float radii = a->radius + b->radius;
    gr_gap gap;
    if (a->core == GR_CORE_BOX && b->core == GR_CORE_POINT)
        gap = from_box_to_point(a->half, duo->position);
    else if (!(GR_MAX(a->core, b->core) <= GR_CORE_SEGMENT && between_segments(duo, &gap)) &&
             !(a->core == GR_CORE_BOX && from_box_face(duo, &gap)))
        gap = by_iteration(duo, GR_MAX(reach + radii, 0));
    return (gr_gap){gap.normal, gap.distance - radii, v_step(gap.point, gap.normal, a->radius)};
}

bool gr_cast(gr_duo duo, goral_vec3 way, float *share, gr_gap *gap) {
    goral_vec3 start = duo.position;
    float length = v_length(way), gone = 0;
    // Far from the origin, a place cannot be given as finely.
    float slack = GR_CAST_GAP + 4 * FLT_EPSILON * v_length(start);
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        float reach = length * (*share - gone) + 2 * slack;
        *gap = gr_find_gap(&duo, reach);
        float closing = -v_dot(gap->normal, way);
        if (gap->distance > reach || (i == 0 && closing <= GRAZING * length))
            return false;
        if (gap->distance <= 2 * slack)
            break;
        if (closing <= 0 || gap->distance - slack > (*share - gone) * closing)
            return false;
        gone += (gap->distance - slack) / closing;
        duo.position = v_step(start, way, gone);
    }
    *share = GR_MIN(gone, *share);
    return true;
}

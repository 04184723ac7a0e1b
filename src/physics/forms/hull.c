// Makes a hull of a wrapping: its mass, and one polygon of the triangles in each plane.
#include "base/error.h"
#include "physics/forms/wrapping.h"

#define IN_PLANE 1e-4f // of the hull's outer radius

static void corners_of(const gr_wrapping *w, uint32_t triangle, goral_vec3 from,
                       goral_vec3 *corners) {
    for (int i = 0; i < 3; i++)
        corners[i] = v_sub(w->corners[w->triangles[triangle][i]], from);
}

// Sums the tetrahedra between a point and each triangle. Moments are about that point.
static float sum_volume(const gr_wrapping *w, goral_vec3 from, goral_vec3 *first,
                        gr_tensor *second) {
    float total = 0;
    *first = (goral_vec3){0};
    *second = (gr_tensor){0};
    for (uint32_t i = 0; i < w->triangle_count; i++) {
        goral_vec3 c[4];
        corners_of(w, i, from, c);
        c[3] = v_add(v_add(c[0], c[1]), c[2]);
        float volume = v_dot(c[0], v_cross(c[1], c[2])) / 6;
        total += volume;
        *first = v_step(*first, c[3], volume / 4);
        for (int k = 0; k < 4; k++)
            *second = gr_tensor_step(*second, gr_tensor_outer(c[k]), volume / 20);
    }
    return total;
}

static void weigh(goral_solid *hull, const gr_wrapping *w) {
    goral_vec3 first;
    gr_tensor second;
    float volume = sum_volume(w, w->corners[0], &first, &second);
    hull->center = v_step(w->corners[0], first, 1 / volume);
    hull->bulk.volume = sum_volume(w, hull->center, &first, &second);
    hull->bulk.inertia = gr_tensor_of_moments(second);
    for (uint32_t i = 0; i < w->corner_count; i++) {
        hull->points[i] = v_sub(w->corners[i], hull->center);
        hull->outer_radius = GR_MAX(hull->outer_radius, v_length(hull->points[i]));
    }
}

// Goes round the corners that a face touches, each time to the one that leaves all others on its
// left.
static uint32_t trace_loop(const goral_solid *hull, const gr_hull_face *face, uint32_t inner,
                           uint8_t *loop) {
    const goral_vec3 *p = hull->points;
    uint32_t at = inner, count = 0;
    for (uint32_t i = 0; i < hull->point_count; i++)
        if (face->touches >> i & 1 &&
            v_square(v_sub(p[i], p[inner])) > v_square(v_sub(p[at], p[inner])))
            at = i;
    for (uint64_t taken = 0; !(taken >> at & 1);) {
        taken |= UINT64_C(1) << at;
        loop[count++] = (uint8_t)at;
        uint32_t next = at;
        for (uint32_t i = 0; i < hull->point_count; i++) {
            if (!(face->touches >> i & 1) || i == at)
                continue;
            goral_vec3 way = v_sub(p[next], p[at]), other = v_sub(p[i], p[at]);
            float left = v_dot(v_cross(v_unit(way), v_unit(other)), face->plane.normal);
            if (left < -IN_PLANE || (left <= IN_PLANE && v_square(other) > v_square(way)))
                next = i;
        }
        at = next;
    }
    return count;
}

// The largest triangle that no face has taken in, whose normal is the surest. False if none is.
static bool next_seed(const goral_solid *hull, const gr_wrapping *w, const bool *is_taken,
                      uint32_t *seed) {
    float most = 0;
    for (uint32_t i = 0; i < w->triangle_count; i++) {
        goral_vec3 c[3];
        corners_of(w, i, hull->center, c);
        float area = v_length(v_cross(v_sub(c[1], c[0]), v_sub(c[2], c[0])));
        if (!is_taken[i] && area > most) {
            most = area;
            *seed = i;
        }
    }
    return most > 0;
}

static void find_faces(goral_solid *hull, const gr_wrapping *w) {
    bool is_taken[2 * GR_HULL_CORNERS] = {0};
    uint32_t used = 0;
    hull->inner_radius = hull->outer_radius;
    for (uint32_t seed = 0; next_seed(hull, w, is_taken, &seed);) {
        goral_vec3 c[3];
        corners_of(w, seed, hull->center, c);
        gr_hull_face face = {.plane.normal = gr_triangle_normal(c), .first = used};
        face.plane.offset = v_dot(gr_furthest(hull->points, hull->point_count, face.plane.normal),
                                  face.plane.normal);
        for (uint32_t i = 0; i < hull->point_count; i++)
            if (goral_plane_distance(face.plane, hull->points[i]) > -IN_PLANE * hull->outer_radius)
                face.touches |= UINT64_C(1) << i;
        is_taken[seed] = true;
        for (uint32_t i = 0; i < w->triangle_count; i++) {
            const uint8_t *t = w->triangles[i];
            is_taken[i] |= face.touches >> t[0] & face.touches >> t[1] & face.touches >> t[2] & 1;
        }
        if (!(face.touches >> w->triangles[seed][0] & 1))
            continue;
        face.count = trace_loop(hull, &face, w->triangles[seed][0], hull->loops + used);
        if (face.count < 3)
            continue;
        used += face.count;
        hull->faces[hull->face_count++] = face;
        hull->inner_radius = GR_MIN(hull->inner_radius, face.plane.offset);
    }
}

static bool fill(goral_solid *hull, const goral_hull_desc *desc, goral_error *error) {
    if (!gr_check_points("points", desc->points, desc->point_count, error))
        return false;
    if (desc->point_count < 4)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a hull needs four points, and has %d",
                       desc->point_count);
    if (desc->most_corners && (desc->most_corners < 4 || desc->most_corners > GR_HULL_CORNERS))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "most_corners is %d; it must be 4 to %d",
                       desc->most_corners, GR_HULL_CORNERS);
    gr_wrapping w;
    if (!gr_wrap(desc, &w, error))
        return false;
    hull->point_count = w.corner_count;
    hull->points = gr_arena_new(&hull->arena, goral_vec3, w.corner_count);
    hull->faces = gr_arena_new(&hull->arena, gr_hull_face, w.triangle_count);
    hull->loops = gr_arena_new(&hull->arena, uint8_t, (size_t)w.triangle_count * w.corner_count);
    if (!hull->points || !hull->faces || !hull->loops)
        return gr_out_of_memory(error);
    weigh(hull, &w);
    find_faces(hull, &w);
    return true;
}

goral_solid *goral_solid_create_hull(const goral_hull_desc *desc, goral_error *error) {
    goral_hull_desc d = desc ? *desc : (goral_hull_desc){0};
    goral_solid *hull = gr_solid_create(GR_SOLID_HULL, &d.allocator);
    return gr_solid_finish(hull, hull ? fill(hull, &d, error) : gr_out_of_memory(error));
}

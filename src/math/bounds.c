// Planes, boxes, and the frustum that culls with them.
#include <goral/math/geometry.h>

static const goral_aabb empty_box = {{INFINITY, INFINITY, INFINITY},
                                     {-INFINITY, -INFINITY, -INFINITY}};

static bool is_empty(goral_aabb box) {
    return !(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z);
}

goral_plane goral_plane_from_point(goral_vec3 point, goral_vec3 normal) {
    goral_vec3 unit = goral_vec3_normalize(normal);
    return (goral_plane){unit, goral_vec3_dot(unit, point)};
}

goral_aabb goral_aabb_from_points(const goral_vec3 *points, int32_t count) {
    goral_aabb box = empty_box;
    for (int32_t i = 0; i < count; i++)
        box = goral_aabb_union((goral_aabb){points[i], points[i]}, box);
    return box;
}

goral_aabb goral_aabb_transform(goral_aabb box, goral_mat4 m) {
    if (is_empty(box))
        return empty_box;
    // Summed in the order of goral_mat4_transform_point, so rounding leaves no point outside.
    const float low[] = {box.min.x, box.min.y, box.min.z};
    const float high[] = {box.max.x, box.max.y, box.max.z};
    goral_aabb sum = {0};
    for (int i = 0; i < 4; i++) {
        goral_vec3 column = {m.m[4 * i], m.m[4 * i + 1], m.m[4 * i + 2]};
        goral_vec3 a = i < 3 ? goral_vec3_scale(column, low[i]) : column;
        goral_vec3 b = i < 3 ? goral_vec3_scale(column, high[i]) : column;
        sum.min = goral_vec3_add(sum.min, goral_vec3_min(a, b));
        sum.max = goral_vec3_add(sum.max, goral_vec3_max(a, b));
    }
    return sum;
}

bool goral_aabb_contains(goral_aabb box, goral_vec3 point) {
    return !is_empty((goral_aabb){box.min, point}) && !is_empty((goral_aabb){point, box.max});
}

bool goral_aabb_overlaps(goral_aabb a, goral_aabb b) {
    return !is_empty((goral_aabb){goral_vec3_max(a.min, b.min), goral_vec3_min(a.max, b.max)});
}

goral_frustum goral_frustum_from_mat4(goral_mat4 view_projection) {
    const float *m = view_projection.m;
    goral_frustum frustum;
    for (int i = 0; i < 6; i++) {
        // In view, w + x and w - x are not negative, and the same for y and z.
        int row = i / 2;
        float sign = i % 2 ? -1.0f : 1.0f;
        goral_vec3 normal = {m[3] + sign * m[row], m[7] + sign * m[4 + row],
                             m[11] + sign * m[8 + row]};
        // A far plane at infinity has no normal, and an offset of minus infinity keeps everything.
        float offset = -(m[15] + sign * m[12 + row]) / goral_vec3_length(normal);
        frustum.planes[i] = (goral_plane){goral_vec3_normalize(normal), offset};
    }
    return frustum;
}

bool goral_frustum_culls_sphere(goral_frustum frustum, goral_sphere sphere) {
    for (int i = 0; i < 6; i++)
        if (goral_plane_distance(frustum.planes[i], sphere.center) < -sphere.radius)
            return true;
    return false;
}

bool goral_frustum_culls_aabb(goral_frustum frustum, goral_aabb box) {
    for (int i = 0; i < 6; i++) {
        goral_plane plane = frustum.planes[i];
        goral_vec3 innermost = {plane.normal.x < 0 ? box.min.x : box.max.x,
                                plane.normal.y < 0 ? box.min.y : box.max.y,
                                plane.normal.z < 0 ? box.min.z : box.max.z};
        if (goral_plane_distance(plane, innermost) < 0)
            return true;
    }
    return is_empty(box);
}

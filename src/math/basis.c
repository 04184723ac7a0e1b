// Completing a set of axes, and finding its rotation.
#include "math/basis.h"

// Below this sine of the angle between two directions, their cross product is mostly rounding.
#define PARALLEL 1e-6f

goral_vec3 gr_perpendicular(goral_vec3 unit, goral_vec3 hint, goral_vec3 fallback) {
    const goral_vec3 hints[] = {hint, fallback, {0, 0, -1}, {1, 0, 0}};
    goral_vec3 side = {0};
    for (int i = 0; i < 4 && goral_vec3_dot(side, side) < PARALLEL * PARALLEL; i++)
        side = goral_vec3_cross(unit, goral_vec3_normalize(hints[i]));
    return goral_vec3_normalize(goral_vec3_cross(side, unit));
}

goral_quat gr_quat_from_axes(goral_vec3 x, goral_vec3 y, goral_vec3 z) {
    // Each row is the quaternion times four of one of its components, which the diagonal therefore
    // holds squared. The row of the largest component is the one that cancellation spares.
    const goral_quat rows[] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    const float diagonal[] = {rows[0].x, rows[1].y, rows[2].z, rows[3].w};
    int best = 3;
    for (int i = 0; i < 3; i++)
        if (diagonal[i] > diagonal[best])
            best = i;
    return goral_quat_normalize(rows[best]);
}

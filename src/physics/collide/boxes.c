// The separating axes of two boxes: three faces of each, and nine pairs of edges.
#include "physics/collide/patch.h"

#define PARALLEL 1e-4f // a squared sine, below which two edges give no axis
// An axis must be better by this to be taken over an earlier one, so that the choice is steady.
#define PREFERENCE 2e-4f // metres

bool gr_part_boxes(const gr_duo *duo, const gr_approach *approach, gr_gap *gap) {
    const goral_vec3 *axes = duo->axes.of;
    goral_vec3 own = duo->a->half, other = duo->b->half, offset = duo->position, reach = own;
    for (int i = 0; i < 3; i++)
        reach = v_step(reach, v_abs(axes[i]), v_part(other, i));
    goral_vec3 normals[6];
    float distances[6];
    int best = 0;
    for (int i = 0; i < 6; i++) {
        goral_vec3 axis = i < 3 ? v_axis(i, 1) : axes[i - 3];
        float along = v_dot(offset, axis);
        normals[i] = along < 0 ? v_negate(axis) : axis;
        distances[i] = fabsf(along) -
                       (i < 3 ? v_part(reach, i) : v_dot(v_abs(axis), own) + v_part(other, i - 3));
        best = distances[i] > distances[best] + PREFERENCE ? i : best;
    }
    *gap = (gr_gap){normals[best], .distance = distances[best]};
    if (gap->distance > gr_approach_margin(approach, gap->normal))
        return false;
    for (int i = 0; i < 9; i++) {
        goral_vec3 axis = v_cross(v_axis(i / 3, 1), axes[i % 3]);
        float square = v_square(axis), along = v_dot(offset, axis);
        float distance = fabsf(along) - v_dot(v_abs(axis), own) -
                         v_dot(v_abs(gr_axes_in(&duo->axes, axis)), other);
        float length = sqrtf(square);
        if (square > PARALLEL && distance > (gap->distance + 2 * PREFERENCE) * length)
            *gap = (gr_gap){v_scale(axis, (along < 0 ? -1 : 1) / length),
                            .distance = distance / length};
    }
    // A box that slides over the join of two others is level with the next, and will not meet it.
    for (int i = 0; gap->distance > 0 && i < 6; i++)
        if (fabsf(v_dot(normals[i], gap->normal)) < 0.5f &&
            distances[i] + GR_MIN(v_dot(approach->way, normals[i]), 0) > -GR_SLOP &&
            distances[i] < gap->distance)
            *gap = (gr_gap){normals[i], .distance = distances[i]};
    return gap->distance <= gr_approach_margin(approach, gap->normal);
}

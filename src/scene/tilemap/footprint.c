// Cuts a box down by each side of the view's volume, as Sutherland and Hodgman do.
#include "scene/tilemap/footprint.h"

#include <string.h>

// Each of the six cuts adds at most one corner; the rest is room for rounding.
enum {
    MOST_CORNERS = 16
};

typedef struct corner {
    double x, y;
} corner;

static double clip_coordinate(const goral_mat4 *m, int axis, corner c) {
    return (double)m->m[axis] * c.x + (double)m->m[4 + axis] * c.y + (double)m->m[12 + axis];
}

static int cut(const goral_mat4 *m, int side, corner *corners, int count) {
    corner kept[MOST_CORNERS];
    int kept_count = 0;
    double sign = side & 1 ? -1 : 1;
    for (int i = 0; i < count && kept_count + 2 <= MOST_CORNERS; i++) {
        corner a = corners[i];
        corner b = corners[(i + 1) % count];
        double from = clip_coordinate(m, 3, a) + sign * clip_coordinate(m, side / 2, a);
        double to = clip_coordinate(m, 3, b) + sign * clip_coordinate(m, side / 2, b);
        if (from >= 0)
            kept[kept_count++] = a;
        if ((from >= 0) != (to >= 0)) {
            double share = from / (from - to);
            kept[kept_count++] = (corner){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)};
        }
    }
    memcpy(corners, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

bool gr_footprint_of(goral_mat4 to_clip, goral_vec2 low, goral_vec2 high, gr_footprint *seen) {
    corner corners[MOST_CORNERS] = {
        {low.x, low.y}, {high.x, low.y}, {high.x, high.y}, {low.x, high.y}};
    int count = 4;
    for (int side = 0; side < 6; side++)
        count = cut(&to_clip, side, corners, count);
    *seen = (gr_footprint){.low = high, .high = low};
    corner sum = {0};
    double weights = 0;
    for (int i = 0; i < count; i++) {
        goral_vec2 at = {(float)corners[i].x, (float)corners[i].y};
        seen->low = (goral_vec2){fminf(seen->low.x, at.x), fminf(seen->low.y, at.y)};
        seen->high = (goral_vec2){fmaxf(seen->high.x, at.x), fmaxf(seen->high.y, at.y)};
        double weight = 1 / clip_coordinate(&to_clip, 3, corners[i]);
        sum = (corner){sum.x + weight * corners[i].x, sum.y + weight * corners[i].y};
        weights += weight;
    }
    if (!(weights > 0))
        return false;
    seen->focus = (goral_vec2){(float)(sum.x / weights), (float)(sum.y / weights)};
    return isfinite(seen->focus.x) && isfinite(seen->focus.y);
}

// Follows a path by pure pursuit: it makes for a point of the path a little way ahead.
#include "character/walker/course.h"

// In legs.
#define PURSUIT 1.6f
#define CORNER 0.55f // from which it turns for the next point
#define ARRIVED 0.12f

#define STILL 0.01f // legs a beat, below which a stick counts as let go

static goral_vec3 point_of(const goral_walker *w, int32_t index) {
    return v_level(v_scale(w->desc.path[index], 1 / w->unit));
}

static goral_vec3 way_along_path(const goral_walker *w, goral_vec3 at, int32_t *next, float *left) {
    const int32_t count = w->desc.path_count;
    bool loops = w->desc.loop && count > 1;
    for (int32_t tries = 0; *next < count && tries <= count; tries++) {
        bool is_last = *next == count - 1 && !loops;
        goral_vec3 to = point_of(w, *next);
        goral_vec3 from = *next ? point_of(w, *next - 1) : v_level(w->gait.path_start);
        goral_vec3 line = v_unit(v_sub(to, from)), way = v_sub(to, at);
        if (v_length(way) > (is_last ? ARRIVED : CORNER)) {
            *left = is_last ? v_length(way) : FLT_MAX;
            return v_unit(v_step(way, line, -GR_MAX(v_dot(way, line) - PURSUIT, 0)));
        }
        *next = loops ? (*next + 1) % count : *next + 1;
    }
    return (goral_vec3){0};
}

gr_wish gr_course_wish(const goral_walker *w, goral_vec3 at, int32_t *next_point) {
    gr_wish wish = {.left = FLT_MAX};
    if (w->is_held)
        return wish;
    if (w->gait.shove_time > 0)
        return (gr_wish){w->gait.shove, gr_gait_value(&w->gait, GR_HEADING, w->gait.time),
                         true,          true,
                         true,          FLT_MAX};
    wish.velocity =
        w->desc.path_count
            ? v_scale(way_along_path(w, v_level(at), next_point, &wish.left), w->manner.speed)
            : v_scale(v_level(w->desc.velocity), w->beat / w->unit);
    if (v_length(wish.velocity) < STILL)
        wish.velocity = (goral_vec3){0};
    wish.strafes = !v_is_zero(v_level(w->desc.facing));
    goral_vec3 way = wish.strafes ? v_level(w->desc.facing) : wish.velocity;
    wish.has_heading = !v_is_zero(way);
    wish.heading = wish.has_heading ? goral_atan2(way.x, way.z) : 0;
    return wish;
}

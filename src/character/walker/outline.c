// A walker's plans, as lines.
#include "character/walker/swing.h"

enum {
    ARC_PIECES = 16
};

#define RAISED 0.01f // legs, so that the ground does not hide it

typedef struct pen {
    float unit;
    goral_vec3 *points;
    int32_t capacity, count;
} pen;

static void draw(pen *p, goral_vec3 from, goral_vec3 to) {
    for (int end = 0; end < 2; end++, p->count++)
        if (p->points && p->count < p->capacity)
            p->points[p->count] = v_scale(v_add(end ? to : from, v_axis(1, RAISED)), p->unit);
}

static void draw_print(pen *p, const gr_sole *sole, const gr_footprint *print) {
    float left = sole->middle + sole->half_width, right = sole->middle - sole->half_width;
    float ball = gr_mix(sole->back, sole->front, 0.8f);
    const goral_vec3 corners[] = {{left, 0, sole->back},
                                  {left, 0, ball},
                                  {sole->middle, 0, sole->front},
                                  {right, 0, ball},
                                  {right, 0, sole->back}};
    gr_frame frame = {print->position, gr_footprint_rotation(print)};
    for (size_t i = 0; i < GR_COUNT_OF(corners); i++)
        draw(p, gr_frame_out(frame, corners[i]),
             gr_frame_out(frame, corners[(i + 1) % GR_COUNT_OF(corners)]));
}

static goral_vec3 point_of_arc(const gr_gait *gait, int piece) {
    float air, time = gr_mix(gait->swing.begin, gait->swing.end, (float)piece / ARC_PIECES);
    return gr_gait_print(gait, gait->pace.side, time, &air).position;
}

int32_t goral_walker_outline(const goral_walker *w, goral_vec3 *points, int32_t capacity) {
    if (!w || !w->gait.is_placed)
        return 0;
    const gr_gait *gait = &w->gait;
    const gr_sole *soles = w->humanoid->physique.soles;
    pen p = {w->unit, points, capacity, 0};
    for (int side = 0; side < 2; side++)
        draw_print(&p, &soles[side], &gait->prints[side]);
    if (gr_gait_is_stepping(gait)) {
        draw_print(&p, &soles[gait->pace.side], &gait->swing.to);
        for (int i = 0; i < ARC_PIECES; i++)
            draw(&p, point_of_arc(gait, i), point_of_arc(gait, i + 1));
        if (gait->next.duration > 0)
            draw_print(&p, &soles[gait->next.side], &gait->next.print);
    }
    goral_vec3 from = gr_gait_root(gait, gait->time);
    for (int32_t i = gait->next_point; i < w->desc.path_count; i++) {
        goral_vec3 to = v_scale(w->desc.path[i], 1 / w->unit);
        draw(&p, from, to);
        from = to;
    }
    return p.count;
}

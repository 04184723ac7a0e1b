// Sounds the ground beneath a foot, and rests the foot on the upper hull of what it finds.
#include "character/feet/footprint.h"

#include "math/basis.h"

enum {
    LANES = 3, // right, middle and left
    REAR = GR_STATIONS / 2 - 1,
};

#define OVERHEAD 0.4f  // legs above the highest place for a foot, from which rays start
#define TOE_ROOM 0.05f // legs, that it likes to have before a ledge
// Of the foot's length.
#define SNUG 0.05f     // a gap that does not matter
#define OVERHANG 0.33f // one that is past an edge

typedef struct soundings {
    float heights[GR_STATIONS][LANES];
    float profile[GR_STATIONS]; // the highest at each station, with the bank taken out
    float length;
    const float *widths;
    float bank, pitch, level; // of the plane: two tangents, and its height at the middle
    int rear, fore;           // the stations on which that rests
} soundings;

static float along(const soundings *s, int station) {
    return s->length * ((float)station / (GR_STATIONS - 1) - 0.5f);
}

static float gap_at(const soundings *s, int station, int lane) {
    return s->level + s->pitch * along(s, station) +
           s->bank * s->widths[station] * (float)(lane - 1) - s->heights[station][lane];
}

// Where the two sides differ by more than a slope would, there is an edge, which has no say.
static void find_bank(soundings *s, float steepest) {
    float sum = 0, count = 0;
    for (int i = 0; i < GR_STATIONS; i++) {
        float bank = (s->heights[i][2] - s->heights[i][0]) / (2 * s->widths[i]);
        if (s->heights[i][0] > GR_ABYSS && fabsf(bank) <= steepest) {
            sum += bank * s->widths[i];
            count += s->widths[i];
        }
    }
    s->bank = count > 0 ? sum / count : 0;
    for (int i = 0; i < GR_STATIONS; i++) {
        const float *h = s->heights[i];
        float side = GR_MAX(h[0] + s->bank * s->widths[i], h[2] - s->bank * s->widths[i]);
        s->profile[i] = GR_MAX(h[1], side);
    }
}

static void find_rest(soundings *s) {
    s->level = GR_ABYSS;
    for (int rear = 0; rear <= REAR; rear++)
        for (int fore = GR_STATIONS - 1; fore > REAR; fore--) {
            if (s->profile[rear] < GR_ABYSS / 2 || s->profile[fore] < GR_ABYSS / 2)
                continue;
            float pitch = (s->profile[fore] - s->profile[rear]) / (along(s, fore) - along(s, rear));
            float level = s->profile[rear] - pitch * along(s, rear);
            if (level > s->level) {
                s->level = level;
                s->pitch = pitch;
                s->rear = rear;
                s->fore = fore;
            }
        }
}

static float cost_of(const soundings *s) {
    static const float weights[GR_STATIONS] = {0.04f, 0.11f, 0.3f, 0.3f, 0.3f, 0.12f};
    float cost = 0;
    for (int i = 0; i < GR_STATIONS; i++)
        for (int lane = 0; lane < LANES; lane++)
            cost += weights[i] * gr_ramp(gap_at(s, i, lane) / s->length, SNUG, OVERHANG);
    return cost + (s->pitch * s->pitch + 2 * s->bank * s->bank) / 4;
}

static bool sound_all(soundings *s, const gr_ground *ground, goral_vec3 top, goral_vec3 way,
                      float depth) {
    for (int i = 0; i < GR_STATIONS; i++)
        for (int lane = 0; lane < LANES; lane++) {
            goral_vec3 from = v_step(v_step(top, way, along(s, i)), gr_left_of(way),
                                     s->widths[i] * (float)(lane - 1));
            s->heights[i][lane] = gr_ground_sound(ground, from, depth, NULL);
            if (s->heights[i][lane] >= top.y)
                return false;
        }
    return true;
}

float gr_footprint_fit(gr_footprint *print, const gr_ground *ground, const gr_sole *sole,
                       gr_footing_limits limits) {
    soundings s = {.length = sole->front - sole->back, .widths = sole->widths};
    goral_vec3 way = gr_heading_way(print->heading), left = gr_left_of(way);
    goral_vec3 offset = v_step(v_scale(way, (sole->back + sole->front) / 2), left, sole->middle);
    goral_vec3 top = v_add(print->position, offset);
    top.y = limits.highest + OVERHEAD;
    float depth = top.y - limits.lowest + OVERHEAD;
    goral_touch touch;
    float middle = gr_ground_sound(ground, top, depth, &touch);
    if (middle < limits.lowest || middle > limits.highest ||
        v_length(v_level(touch.normal)) > 1.5f * limits.steepest * touch.normal.y ||
        !sound_all(&s, ground, top, way, depth))
        return INFINITY;
    find_bank(&s, 1.5f * limits.steepest);
    find_rest(&s);
    if (s.level < limits.lowest || s.level > limits.highest ||
        s.pitch * s.pitch + s.bank * s.bank > limits.steepest * limits.steepest ||
        GR_MAX(gap_at(&s, s.rear, 1), gap_at(&s, s.fore, 1)) > OVERHANG * s.length / 2)
        return INFINITY;
    print->grade = v_step(v_scale(way, s.pitch), left, s.bank);
    print->position.y = s.level - v_dot(print->grade, offset);
    print->anchor = gr_anchor_at(ground, &touch, print->position);
    float beyond = s.length / 2 + TOE_ROOM;
    float ledge = gr_ground_sound(ground, v_step(top, way, beyond), depth, NULL) -
                  (s.level + s.pitch * beyond);
    return cost_of(&s) + 0.4f * gr_ramp(ledge, 0.06f, 0.12f);
}

void gr_footprint_sound(gr_footprint *print, const gr_ground *ground, const gr_sole *sole) {
    gr_frame frame = {print->position, gr_footprint_rotation(print)};
    float most = OVERHANG * (sole->front - sole->back) / 2,
          cosine = gr_grade_normal(print->grade).y;
    for (int32_t i = 0; i < sole->pad_count; i++) {
        goral_vec3 at = gr_frame_out(frame, v_level(sole->pads[i].at));
        float gap = at.y - gr_ground_sound(ground, v_add(at, v_axis(1, most)), 2 * most, NULL);
        print->gaps[i] = fabsf(gap) < 0.9f * most ? gap * cosine : 0;
    }
}

goral_quat gr_footprint_rotation(const gr_footprint *print) {
    goral_vec3 way = gr_heading_way(print->heading), up = gr_grade_normal(print->grade);
    way = v_unit((goral_vec3){way.x, v_dot(print->grade, way), way.z});
    return gr_quat_from_axes(v_cross(up, way), up, way);
}

gr_carriage gr_footprint_follow(gr_footprint *print, const gr_ground *ground) {
    gr_carriage c = gr_anchor_follow(ground, &print->anchor);
    if (c.has_moved) {
        print->position = v_add(c.from, c.shift);
        print->heading += c.yaw;
        print->grade = gr_grade_of(q_rotate(c.turn, gr_grade_normal(print->grade)));
    }
    return c;
}

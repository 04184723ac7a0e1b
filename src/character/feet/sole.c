// Measures a foot from the points of its surface, by rolling it over level ground.
#include "character/feet/sole.h"

#include <stdlib.h>

// In legs.
#define LOW 0.1f     // above the sole: what is higher does not count towards its outline
#define TREAD 0.015f // likewise, for what touches the ground
#define MARGIN 0.01f // round the outline
#define SAME 0.008f  // two pads

typedef struct foot {
    const gr_pad *points;
    int32_t count;
    gr_sole sole;
} foot;

typedef struct attitude {
    goral_quat foot, toes;
    float roll;
} attitude;

static attitude attitude_of(float roll, float bank) {
    return (attitude){q_mul(q_about(2, bank), q_about(0, roll)),
                      q_mul(q_about(2, bank), q_about(0, roll - gr_toe_bend(roll))), roll};
}

static goral_vec3 place(const foot *f, gr_pad pad, attitude a) {
    return gr_pad_at(&f->sole, pad, a.foot, a.toes);
}

static gr_pad lowest(const foot *f, attitude a) {
    gr_pad best = f->points[0];
    float least = FLT_MAX, give = gr_sole_give(&f->sole, a.roll);
    for (int32_t i = 0; i < f->count; i++) {
        float height = place(f, f->points[i], a).y - give * f->points[i].toes;
        best = height < least ? f->points[i] : best;
        least = GR_MIN(least, height);
    }
    return best;
}

static void outline(foot *f) {
    float floor = lowest(f, attitude_of(0, 0)).at.y;
    goral_vec3 least = v_all(FLT_MAX), most = v_all(-FLT_MAX);
    for (int32_t i = 0; i < f->count; i++) {
        gr_pad pad = f->points[i];
        if (pad.at.y > floor + LOW)
            continue;
        least = goral_vec3_min(least, pad.at);
        most = goral_vec3_max(most, pad.at);
        if (pad.toes > 0)
            f->sole.toe_length = GR_MAX(f->sole.toe_length, pad.at.z - f->sole.ball.z);
    }
    f->sole.back = least.z - MARGIN;
    f->sole.front = most.z + MARGIN;
    f->sole.middle = (least.x + most.x) / 2;
    f->sole.half_width = GR_MAX((most.x - least.x) / 2, MARGIN);
}

// On the underside of its convex hull, as the tangents to that give it.
static gr_pad station_of(const foot *f, int station) {
    gr_pad pad = {.at = {0, -FLT_MAX, gr_station_at(&f->sole, station)}};
    for (int i = -3; i <= 3; i++) {
        float slope = 0.12f * (float)i, least = FLT_MAX;
        for (int32_t k = 0; k < f->count; k++)
            least = GR_MIN(least, f->points[k].at.y + slope * (pad.at.z - f->points[k].at.z));
        pad.at.y = GR_MAX(pad.at.y, least);
    }
    return pad;
}

// Likewise, seen from above, of the points that are about as low as the station.
static float width_at(const foot *f, gr_pad station) {
    float width = f->sole.half_width;
    for (int i = -4; i <= 4; i++) {
        float slope = 0.1f * (float)(i * abs(i)), most = 0;
        for (const gr_pad *p = f->points; p < f->points + f->count; p++)
            if (p->at.y < station.at.y + TREAD)
                most = GR_MAX(most,
                              fabsf(p->at.x - f->sole.middle) + slope * (station.at.z - p->at.z));
        width = GR_MIN(width, most);
    }
    return GR_MAX(0.85f * width, 0.25f * f->sole.half_width);
}

static void roll_one_way(foot *f, int way) {
    attitude before = attitude_of(0, 0);
    float ahead = 0;
    for (int i = GR_FLAT_ROLL; i >= 0 && i < GR_ROLLS; i += way) {
        attitude now = attitude_of((float)(i - GR_FLAT_ROLL) * GR_ROLL_STEP, 0);
        gr_pad pivot = lowest(f, now);
        ahead += place(f, pivot, before).z - place(f, pivot, now).z;
        f->sole.aheads[i] = ahead;
        before = now;
    }
}

static void add_pad(gr_sole *sole, gr_pad pad) {
    for (int32_t i = 0; i < sole->pad_count; i++)
        if (goral_vec3_distance(sole->pads[i].at, pad.at) < SAME)
            return;
    if (sole->pad_count < GR_MOST_PADS)
        sole->pads[sole->pad_count++] = pad;
}

// A flat tread may have no points but its corners. This one is skinned as those about it are.
static gr_pad tread_pad(const foot *f, goral_vec3 at) {
    gr_pad pad = {.at = at};
    float total = FLT_MIN;
    for (const gr_pad *p = f->points; p < f->points + f->count; p++) {
        goral_vec3 way = v_sub(p->at, at);
        float square = SAME * SAME + v_square(way) + 30 * way.y * way.y,
              weight = 1 / (square * square);
        pad.toes += weight * p->toes;
        pad.shin += weight * p->shin;
        total += weight;
    }
    return (gr_pad){at, pad.toes / total, pad.shin / total};
}

static void choose_pads(foot *f, const gr_pad *stations) {
    static const float rolls[] = {0, -0.06f, 0.06f, -0.3f, 0.4f, -0.8f, 0.8f, 1.5f};
    static const float banks[] = {0, -0.3f, 0.3f};
    for (size_t i = 0; i < GR_COUNT_OF(rolls); i++)
        for (size_t k = 0; k < GR_COUNT_OF(banks); k++) {
            attitude a = attitude_of(rolls[i], banks[k]);
            add_pad(&f->sole, lowest(f, (attitude){a.foot, a.foot, 0}));
        }
    for (int k = 1; k < GR_STATIONS - 1; k++)
        for (int lane = -1; lane <= 1; lane++)
            add_pad(&f->sole, tread_pad(f, v_add(stations[k].at,
                                                 v_axis(0, f->sole.middle +
                                                               f->sole.widths[k] * (float)lane))));
}

gr_sole gr_sole_measure(const gr_pad *points, int32_t count, goral_vec3 ball) {
    foot f = {points, count, {.ball = ball}};
    outline(&f);
    gr_pad stations[GR_STATIONS];
    for (int k = 0; k < GR_STATIONS; k++) {
        stations[k] = station_of(&f, k);
        f.sole.widths[k] = width_at(&f, stations[k]);
    }
    f.sole.heel = lowest(&f, attitude_of(-0.25f, 0));
    roll_one_way(&f, -1);
    roll_one_way(&f, 1);
    choose_pads(&f, stations);
    return f.sole;
}

float gr_sole_ahead(const gr_sole *sole, float roll) {
    float place = gr_clamp(roll / GR_ROLL_STEP + GR_FLAT_ROLL, 0, GR_ROLLS - 1);
    int first = GR_MIN((int)place, GR_ROLLS - 2);
    return gr_mix(sole->aheads[first], sole->aheads[first + 1], place - (float)first);
}

// Measures a foot from the points of its surface, by rolling it over level ground.
#include "character/feet/sole.h"

// In legs.
#define LOW 0.1f     // above the sole: what is higher does not count towards its outline
#define MARGIN 0.01f // round that
#define GIVE 0.004f  // by which the ball may press into the ground before the toes leave it
#define SAME 0.008f  // two pads

typedef struct foot {
    const gr_pad *points;
    int32_t count;
    gr_sole sole;
} foot;

typedef struct attitude {
    goral_quat foot, toes;
    float give;
} attitude;

static attitude attitude_of(float roll, float bank) {
    return (attitude){q_mul(q_about(2, bank), q_about(0, roll)),
                      q_mul(q_about(2, bank), q_about(0, roll - gr_toe_bend(roll))),
                      GIVE * gr_ramp(roll, 0, 2 * GR_ROLL_STEP)};
}

static goral_vec3 place(const foot *f, gr_pad pad, attitude a) {
    return gr_pad_at(&f->sole, pad, a.foot, a.toes);
}

static gr_pad lowest(const foot *f, attitude a) {
    gr_pad best = f->points[0];
    float least = FLT_MAX;
    for (int32_t i = 0; i < f->count; i++) {
        float height = place(f, f->points[i], a).y - a.give * f->points[i].toes;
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
    pad.toes = f->sole.toe_length > 0 && pad.at.z > f->sole.ball.z;
    return pad;
}

static void roll_one_way(foot *f, const gr_pad *stations, int way) {
    attitude before = attitude_of(0, 0);
    float ahead = 0;
    for (int i = GR_FLAT_ROLL; i >= 0 && i < GR_ROLLS; i += way) {
        attitude now = attitude_of((float)(i - GR_FLAT_ROLL) * GR_ROLL_STEP, 0);
        gr_pad pivot = lowest(f, now);
        ahead += place(f, pivot, before).z - place(f, pivot, now).z;
        gr_rolled *rolled = &f->sole.rolls[i];
        *rolled = (gr_rolled){.up = -place(f, pivot, now).y, .ahead = ahead};
        float least = FLT_MAX;
        for (int k = 0; k < GR_STATIONS; k++) {
            rolled->under[k] = place(f, stations[k], now).y;
            least = GR_MIN(least, rolled->under[k]);
        }
        for (int k = 0; k < GR_STATIONS; k++)
            rolled->under[k] -= least;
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

static void choose_pads(foot *f, const gr_pad *stations) {
    static const float rolls[] = {0, -0.06f, 0.06f, -0.3f, 0.4f, -0.8f, 0.8f, 1.5f};
    static const float banks[] = {0, -0.3f, 0.3f};
    for (int k = GR_STATIONS / 2 - 1; k <= GR_STATIONS / 2; k++)
        add_pad(&f->sole,
                (gr_pad){v_add(stations[k].at, v_axis(0, f->sole.middle)), stations[k].toes});
    for (size_t i = 0; i < GR_COUNT_OF(rolls); i++)
        for (size_t k = 0; k < GR_COUNT_OF(banks); k++) {
            attitude a = attitude_of(rolls[i], banks[k]);
            add_pad(&f->sole, lowest(f, (attitude){a.foot, a.foot, 0}));
        }
}

gr_sole gr_sole_measure(const gr_pad *points, int32_t count, goral_vec3 ball) {
    foot f = {points, count, {.ball = ball}};
    outline(&f);
    gr_pad stations[GR_STATIONS];
    for (int k = 0; k < GR_STATIONS; k++)
        stations[k] = station_of(&f, k);
    roll_one_way(&f, stations, -1);
    roll_one_way(&f, stations, 1);
    choose_pads(&f, stations);
    return f.sole;
}

gr_rolled gr_sole_rolled(const gr_sole *sole, float roll) {
    float place = gr_clamp(roll / GR_ROLL_STEP + GR_FLAT_ROLL, 0, GR_ROLLS - 1);
    int first = GR_MIN((int)place, GR_ROLLS - 2);
    const gr_rolled *a = &sole->rolls[first], *b = a + 1;
    float t = place - (float)first;
    gr_rolled rolled = {.up = gr_mix(a->up, b->up, t), .ahead = gr_mix(a->ahead, b->ahead, t)};
    for (int k = 0; k < GR_STATIONS; k++)
        rolled.under[k] = gr_mix(a->under[k], b->under[k], t);
    return rolled;
}

// The shape of a foot as the ground meets it. Lengths are in legs, and places are from the ankle of
// a foot that lies flat, in body space. A *roll* above zero raises the heel, and below zero the
// toes.
#ifndef GR_CHARACTER_FEET_SOLE_H
#define GR_CHARACTER_FEET_SOLE_H

#include "character/survey.h"
#include "math/algebra.h"

enum {
    GR_STATIONS = 6, // along a foot, at which the ground is sounded
    GR_ROLLS = 22,
    GR_FLAT_ROLL = 6, // among those
    GR_MOST_PADS = 36,
};

#define GR_ROLL_STEP (5 * GORAL_PI / 180)
#define GR_MOST_ROLL ((GR_ROLLS - 1 - GR_FLAT_ROLL) * GR_ROLL_STEP)
#define GR_MOST_TOE_BEND 0.85f
#define GR_BARE_HALF_WIDTH 0.055f // of a foot with no flesh

// A point of the foot's surface.
typedef struct gr_pad {
    goral_vec3 at;
    float toes, shin; // the shares in which it follows those, and not the foot
} gr_pad;

typedef struct gr_sole {
    float back, front, middle, half_width; // the first two are along Z, and the others along X
    float widths[GR_STATIONS];             // half that of the tread, at each
    gr_pad heel;
    goral_vec3 ball; // the toes' joint
    float toe_length;
    float aheads[GR_ROLLS];
    gr_pad pads[GR_MOST_PADS]; // the points that may touch, however it is turned in a walk
    int32_t pad_count;
} gr_sole;

// From at least one point.
gr_sole gr_sole_measure(const gr_pad *points, int32_t count, goral_vec3 ball);

// How far the ankle goes as the foot rolls from flat with no slip, its toes level while they can
// be.
float gr_sole_ahead(const gr_sole *sole, float roll);

static inline float gr_station_at(const gr_sole *sole, int station) {
    return gr_mix(sole->back, sole->front, (float)station / (GR_STATIONS - 1));
}

static inline float gr_toe_bend(float roll) {
    return gr_clamp(roll, 0, GR_MOST_TOE_BEND);
}

// How far the ball of a rolling foot may press into the ground before the toes leave it.
static inline float gr_sole_give(const gr_sole *sole, float roll) {
    return sole->toe_length > 0 ? 0.004f * gr_ramp(roll, 0, 2 * GR_ROLL_STEP) : 0;
}

// Where it is when the foot and the toes have those turns from flat.
static inline goral_vec3 gr_pad_at(const gr_sole *sole, gr_pad pad, goral_quat foot,
                                   goral_quat toes) {
    return goral_vec3_lerp(
        q_rotate(foot, pad.at),
        v_add(q_rotate(foot, sole->ball), q_rotate(toes, v_sub(pad.at, sole->ball))), pad.toes);
}

#endif

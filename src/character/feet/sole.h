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
    GR_MOST_PADS = 24,
};

#define GR_ROLL_STEP (5 * GORAL_PI / 180)
#define GR_MOST_ROLL ((GR_ROLLS - 1 - GR_FLAT_ROLL) * GR_ROLL_STEP)
#define GR_MOST_TOE_BEND 0.85f
#define GR_BARE_HALF_WIDTH 0.055f // of a foot with no flesh

// A point of the foot's surface.
typedef struct gr_pad {
    goral_vec3 at;
    float toes; // the share in which it follows them
} gr_pad;

// A foot that has rolled from flat without slipping, with its toes kept level while they can be.
typedef struct gr_rolled {
    float up, ahead;          // the ankle, from the ground beneath where it was
    float under[GR_STATIONS]; // the room beneath each station
} gr_rolled;

typedef struct gr_sole {
    float back, front, middle, half_width; // the first two are along Z, and the others along X
    goral_vec3 ball;                       // the toes' joint
    float toe_length;
    gr_rolled rolls[GR_ROLLS];
    gr_pad pads[GR_MOST_PADS]; // the points that may be lowest, however it is turned in a walk
    int32_t pad_count;
} gr_sole;

// From at least one point.
gr_sole gr_sole_measure(const gr_pad *points, int32_t count, goral_vec3 ball);

gr_rolled gr_sole_rolled(const gr_sole *sole, float roll);

static inline float gr_station_at(const gr_sole *sole, int station) {
    return gr_mix(sole->back, sole->front, (float)station / (GR_STATIONS - 1));
}

static inline float gr_toe_bend(float roll) {
    return gr_clamp(roll, 0, GR_MOST_TOE_BEND);
}

// Where it is when the foot and the toes have those turns from flat.
static inline goral_vec3 gr_pad_at(const gr_sole *sole, gr_pad pad, goral_quat foot,
                                   goral_quat toes) {
    return goral_vec3_lerp(
        q_rotate(foot, pad.at),
        v_add(q_rotate(foot, sole->ball), q_rotate(toes, v_sub(pad.at, sole->ball))), pad.toes);
}

#endif

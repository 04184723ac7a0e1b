// All that a walker's update changes, as plain numbers.
//
// Lengths are in legs and times in *beats*, the time in which a leg swings through a radian under
// gravity. In those units a mouse and a giant walk alike (Alexander, 1984).
#ifndef GR_CHARACTER_WALKER_GAIT_H
#define GR_CHARACTER_WALKER_GAIT_H

#include "character/feet/footprint.h"
#include "character/humanoid.h"
#include "character/walker/curve.h"

#include <goral/character/walker.h>

#define GR_TOE_OUT 0.09f // radians

// Where it wants to go from some place.
typedef struct gr_wish {
    goral_vec3 velocity;
    float heading;
    bool has_heading;
    bool strafes; // it keeps that heading whichever way it goes
    bool staggers;
    float left; // to the end of its path
} gr_wish;

// A step that it may take: from one foot's landing to the other's.
typedef struct gr_pace {
    gr_footprint print;
    goral_vec3 velocity; // at which it means to go
    float duration;      // zero for none
    int32_t side;        // of the foot that moves
    int32_t is_closing;  // it only brings the feet together, or turns them
    int32_t is_scramble, is_stagger;
    int32_t is_hasty; // it turns so quickly that there is no time to amend it
    float steepness;  // a tangent: of the ground that it is to scramble up
} gr_pace;

// The way of a foot through the air, as that of a footprint.
typedef struct gr_swing {
    gr_footprint to;
    float begin, end;
    float rises[2];  // of the two inner points of a cubic, above the two ends
    float poises[2]; // the shares of that curve, at each end, in which it only rises or falls
    goral_vec3 bow;  // round the other foot
    int32_t is_plain;
} gr_swing;

// A hand's hold. Frames are those of the wrist, whose rotation is its turn from the T-pose.
typedef struct gr_grip {
    gr_frame from, to;
    gr_anchor anchor;
    goral_vec3 normal;
    float way, rate; // from the one to the other, 0 to 1; and that a beat
    float weight;
    int32_t is_held, has_landed; // the first is false while it lets go
} gr_grip;

typedef enum gr_channel_of_gait {
    GR_ROOT_X, // these three are a point of the ground beneath the body
    GR_ROOT_Y,
    GR_ROOT_Z,
    GR_HEADING,
    GR_HEIGHT, // of the pelvis, in the world
    GR_SWAY,   // of the pelvis, to the left
    GR_LIST,   // its left side's rise; these and the rest are radians
    GR_TWIST,  // its turn from the heading
    GR_LEAN,
    GR_BANK,
    GR_ARMS, // the right one's swing forward
    GR_ELBOWS,
    GR_GAZE,
    GR_NOD,
    GR_ROLL, // of the left foot, and then of the right
    GR_GAIT_CHANNELS = GR_ROLL + 2,
} gr_channel_of_gait;

// It has no padding, and is hashed whole.
typedef struct gr_gait {
    gr_footprint prints[2]; // on which each foot stands, or last stood
    gr_curve curves[GR_GAIT_CHANNELS];
    float time, duration; // of the present step or rest
    gr_pace pace, next;   // the first has no duration in a rest
    gr_swing swing, former_swing;
    float amended; // the time at which the one began to give way to the other
    int32_t is_amended;
    goral_vec3 prior_velocity; // of the pace before
    goral_vec3 wished;         // a velocity and a direction, when the pace was planned
    goral_vec3 wished_way;
    goral_vec3 path_start;
    int32_t next_point;

    float sag, sag_rate; // of the pelvis, where a leg would not otherwise reach
    float fall_rate;     // downwards
    float breath;        // from 0 to 1
    float patience;      // time until it looks again for a way on
    float stance;        // how far apart its feet were when it came to rest
    uint32_t rests;
    int32_t status, is_placed, is_blocked;
    int32_t is_redirected; // it has been given another path since the latest update
    int32_t landed[2];

    gr_grip grips[2];
    int32_t is_scrambling;
    float stoop;                // its lean, while it is
    goral_vec3 shove;           // a velocity, until a step has caught it
    float shove_time;           // left for that
    goral_vec3 reel, reel_rate; // how far its weight has been thrown
} gr_gait;

// A descriptor's numbers, in the gait's units and with their defaults.
typedef struct gr_manner {
    float speed, step_height, steepest, track;
    float stride, lift, bounce, sway, arm_swing, crouch, lean;
} gr_manner;

struct goral_walker {
    goral_allocator allocator;
    const goral_humanoid *humanoid; // in a scene, null until the object has one
    goral_walker_desc desc;         // its path is its own
    goral_transform placed;
    float unit, beat; // metres and seconds
    gr_manner manner;
    bool is_held; // it stands, whatever it wishes
    gr_gait gait;
};

// Of the body, when it stands on that foot.
static inline float gr_print_heading(const gr_footprint *print, int side) {
    return print->heading - GR_TOE_OUT * gr_leftness(side);
}

// The point of the line of travel that is beside it.
static inline goral_vec3 gr_print_centre(const goral_walker *w, const gr_footprint *print,
                                         int side) {
    goral_vec3 left = gr_left_of(gr_heading_way(gr_print_heading(print, side)));
    return v_step(print->position, left, -w->manner.track * gr_leftness(side));
}

static inline float gr_gait_value(const gr_gait *gait, int channel, float time) {
    return gr_curve_at(&gait->curves[channel], time).value;
}

static inline goral_vec3 gr_gait_root(const gr_gait *gait, float time) {
    return (goral_vec3){gr_gait_value(gait, GR_ROOT_X, time), gr_gait_value(gait, GR_ROOT_Y, time),
                        gr_gait_value(gait, GR_ROOT_Z, time)};
}

// How far apart its feet are, in place and in heading.
static inline float gr_gait_stance(const gr_gait *gait) {
    return goral_vec3_distance(gait->prints[0].position, gait->prints[1].position) +
           fabsf(gait->prints[0].heading - gait->prints[1].heading);
}

// From body space to the world.
static inline gr_frame gr_gait_frame(const gr_gait *gait, float time) {
    return (gr_frame){gr_gait_root(gait, time), q_about(1, gr_gait_value(gait, GR_HEADING, time))};
}

static inline float gr_gait_crouch(const goral_walker *w) {
    const float scrambling = 0.5f;
    return GR_MAX(w->manner.crouch, w->gait.is_scrambling ? scrambling : 0);
}

static inline bool gr_gait_is_stepping(const gr_gait *gait) {
    return gait->pace.duration > 0;
}

static inline bool gr_gait_is_in_air(const gr_gait *gait, int side, float time) {
    return gr_gait_is_stepping(gait) && side == gait->pace.side && time > gait->swing.begin;
}

#endif

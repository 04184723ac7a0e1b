// Holds one animated foot still while it is planted, and over the ground at all times.
#ifndef GR_CHARACTER_FEET_FOOT_LOCK_H
#define GR_CHARACTER_FEET_FOOT_LOCK_H

#include "character/feet/ground.h"
#include "character/feet/tread.h"
#include "character/measures.h"

// All zero is a foot that has yet to be placed. It has no padding.
typedef struct gr_foot_lock {
    gr_tread shown;          // in the world
    goral_vec3 offset, rate; // level, from where it is animated
    float yaw;               // likewise
    goral_vec3 grade;        // to which it is tilted
    float floor;             // the height that the animation's floor is taken to have, beneath it
    float floor_rate;
    float gap;          // to the ground
    float catching_up;  // seconds left of a step of its own making
    goral_quat flexion; // from the animated shin to the one that was last shown
    goral_vec3 contact, landing;
    float swung, swing_time; // seconds of this swing, and of the last
    goral_vec3 swing_end;    // where the animation had it at the end of that, in body space
    float descent;           // that it has yet to make, by as much as it is time for that
    float shift;             // of its next landing, ahead
    gr_anchor anchor;
    int32_t is_known, grips, is_planted, has_landed, has_ground;
} gr_foot_lock;

typedef struct gr_foot_input {
    gr_tread animated; // in the world
    float height;      // of that, above its floor
    gr_frame body;     // from body space to the world
    goral_vec3 travel; // of that, in a second
    float spin;        // radians that the model has turned since the last update
    float seconds;
    bool grips;
    bool may_step;  // the other foot is planted
    bool is_outrun; // the leg can hardly reach it, and the other is planted further on
    bool is_idle;
} gr_foot_input;

// Gives how far it has been carried by what it stands on.
gr_carriage gr_foot_lock_ride(gr_foot_lock *lock, const gr_ground *ground);

void gr_foot_lock_update(gr_foot_lock *lock, const gr_sole *sole, const gr_ground *ground,
                         const gr_foot_input *input);

// The share of the way that something closes in that time, with that half-life.
static inline float gr_closing(float seconds, float half_life) {
    return 1 - gr_decay_by(0.693f * seconds / half_life);
}

#endif

// A humanoid's way of getting up, as a few keys that are fitted to its build and to the ground.
// They are in body space, whose origin is where it will stand.
#ifndef GR_CHARACTER_RAGDOLL_RISE_KEYS_H
#define GR_CHARACTER_RAGDOLL_RISE_KEYS_H

#include "character/feet/ground.h"
#include "character/ragdoll/anatomy.h"

enum {
    GR_RISE_KEYS = 7,
};

// Limbs are the two feet and then the two hands.
typedef struct gr_rise_key {
    float time; // seconds, for a person
    goral_vec3 pelvis;
    float pitch, bend, roll, nod; // of the hips, the chest from those, both, and the head
    float lie;                    // how much those are measured from the slope
    goral_vec3 ends[4];           // that of a free hand is from its shoulder
    float foot_pitches[2];
    float palms[2]; // how much each lies on the ground
} gr_rise_key;

typedef struct gr_rise_plan {
    gr_rise_key keys[GR_RISE_KEYS];
    goral_quat tilt;              // from level to the slope
    goral_quat feet[2], hands[2]; // as they lie on the ground
} gr_rise_plan;

// The ground, as it is seen from body space.
typedef struct gr_floor {
    gr_ground ground;
    gr_frame frame; // from body space to the world, in legs
} gr_floor;

// Beneath a point, or `otherwise` if it is not near.
float gr_floor_height(const gr_floor *floor, goral_vec3 at, float otherwise);

// From level to the ground between two places along Z.
goral_quat gr_floor_tilt(const gr_floor *floor, float back, float front);

// How far ahead of its lying pelvis it comes to stand.
float gr_rise_travel(bool is_face_up);

// It ends with its feet as `standing` has them.
gr_rise_plan gr_rise_plan_make(const gr_anatomy *anatomy, const gr_floor *floor, bool is_face_up,
                               const goral_pose *standing);

void gr_rise_plan_pose(const gr_rise_plan *plan, const goral_humanoid *humanoid, float time,
                       goral_pose *pose);

#endif

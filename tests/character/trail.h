// Grounds to walk on, and a judge of walking that looks only at the flesh of a rig's feet.
#ifndef TESTS_CHARACTER_TRAIL_H
#define TESTS_CHARACTER_TRAIL_H

#include "math/algebra.h"
#include "rig.h"
#include "support/stage.h"

#define STEP (1.0f / 60)
#define VEC(x, y, z) ((goral_vec3){(float)(x), (float)(y), (float)(z)})

enum {
    SOLE_POINTS = 18
};

// Each is level at zero round the origin, and begins a metre along +Z.
typedef enum terrain {
    FLAT,
    ROUGH,
    UPHILL,   // by 28 degrees
    DOWNHILL, // by 24
    STAIRS_UP,
    STAIRS_DOWN,
    TERRAINS,
} terrain;

goral_physics *new_world(void); // empty
goral_physics *new_terrain(terrain kind, uint64_t seed);

// By the middle of its top.
goral_collider add_slab(goral_physics *physics, goral_vec3 top, goral_vec3 size);
goral_body add_platform(goral_physics *physics, goral_vec3 velocity, float spin); // 12 m square

// Metres and seconds.
typedef struct verdict {
    int stances;
    float slide, worst_slide;                   // in a stance; the first is their sum
    float sunk;                                 // at worst
    float airborne;                             // with neither foot down
    float foot_acceleration, head_acceleration; // at worst
    float least_gap;                            // between the two legs
    float lowest_head;                          // above the feet, as a share of that at rest
} verdict;

typedef struct judge {
    const rig *r;
    const goral_physics *physics;
    goral_body platform; // in whose space slides are measured; may be zero
    verdict verdict;
    int frames;
    goral_vec3 soles[2][SOLE_POINTS];
    bool touches[2][SOLE_POINTS];
    float slides[2];
    goral_vec3 tracks[3][2]; // of the feet and the head, in the last two frames
} judge;

// From the rig's model to a world of metres.
goral_transform standing_at(const rig *r, goral_vec3 position, float heading);

// In the world. The rotation is its turn from the T-pose.
gr_frame role_in_world(const rig *r, const goral_pose *pose, goral_transform model,
                       goral_role role);

void judge_frame(judge *j, const goral_pose *pose, goral_transform model);

// Feet slide by no more than 5 mm a stance, or 20 at worst, and sink by no more than 10.
void assert_planted(const verdict *v, const char *label, int number);

// With flesh, and feet that fit on a stair.
rig_plan walking_plan(uint64_t seed);

#endif

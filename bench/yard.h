// The physics workloads' bodies and joints, in no engine's terms, and what an engine must do with
// them. All have gravity 9.81, friction 0.6, density 1000, no damping and no sleep.
#ifndef BENCH_YARD_H
#define BENCH_YARD_H

#include <goral/base.h>
#include <goral/math.h>

GORAL_BEGIN_DECLARATIONS

#define YARD_GRAVITY 9.81f
#define YARD_FRICTION 0.6f
#define YARD_DENSITY 1000.0f
#define YARD_STEP (1.0f / 60)

typedef enum yard_shape {
    YARD_SPHERE,
    YARD_CAPSULE, // along Y
    YARD_BOX,
} yard_shape;

typedef struct yard_body {
    yard_shape shape;
    goral_vec3
        half; // of a box; else X is the radius, and Y half the length between a capsule's ends
    goral_vec3 position;
    goral_quat rotation;
    bool is_static;
} yard_body;

// As the bodies lie at first, in the world. Those that it joins do not collide.
typedef struct yard_joint {
    int32_t parent, child;
    goral_vec3 anchor, axis;
    float cone; // zero for a hinge
    float lower, upper;
} yard_joint;

typedef struct yard {
    yard_body *bodies;
    yard_joint *joints;
    int32_t body_count, joint_count;
    int32_t steps;
} yard;

// Each is false if out of memory. Free it either way.
bool yard_pyramid(yard *y, int scale); // the last body is a top cube
bool yard_pile(yard *y, int scale);
bool yard_ragdolls(yard *y, int scale);
void yard_free(yard *y);

typedef struct yard_engine {
    const char *name;
    void *(*create)(const yard *y); // null if out of memory
    void (*step)(void *world);
    goral_transform (*place)(void *world, int32_t body);
    void (*destroy)(void *world);
} yard_engine;

extern const yard_engine yard_bullet, yard_jolt;

// How far a joint's two sides are apart, at most.
float yard_widest_joint(const yard *y, const yard_engine *engine, void *world);

GORAL_END_DECLARATIONS

#endif

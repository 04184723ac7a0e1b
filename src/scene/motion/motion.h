// The components that correct or make a character's pose, and their stages of a step.
#ifndef GR_SCENE_MOTION_MOTION_H
#define GR_SCENE_MOTION_MOTION_H

#include "scene/animation/store.h"
#include "scene/plain.h"

extern const gr_type gr_walker_type, gr_foot_ik_type, gr_ik_type, gr_ragdoll_type;

// Before the physics, so that a body that an object has just been given passes through its ragdoll.
bool gr_ragdolls_prepare(goral_scene *scene);

// Before the poses are made. False if out of memory.
bool gr_walkers_step(goral_scene *scene);

// After that, in this order.
bool gr_foot_iks_step(goral_scene *scene);
bool gr_iks_step(goral_scene *scene);
bool gr_ragdolls_step(goral_scene *scene);

static inline bool gr_poses_are_corrected(const goral_scene *scene) {
    return gr_plain_of(scene, GR_FOOT_IK_TYPE)->members.slots.count ||
           gr_plain_of(scene, GR_IK_TYPE)->members.slots.count ||
           gr_plain_of(scene, GR_RAGDOLL_TYPE)->members.slots.count;
}

static inline bool gr_is_walked(const goral_scene *scene, uint32_t slot) {
    return gr_plain_find(gr_plain_of(scene, GR_WALKER_TYPE), slot);
}

// Null if it has none yet.
const goral_ragdoll *gr_ragdoll_in(const goral_scene *scene, uint32_t slot);

// Whether its ragdoll is down, or getting up.
bool gr_is_floored(const goral_scene *scene, uint32_t slot);

// For one picture. False if out of memory.
bool gr_motion_draw(goral_scene *scene);

// ---- What they share

// The humanoid of an object's model. The object then has an animator, which is awake.
const goral_humanoid *gr_performer(goral_scene *scene, uint32_t slot, goral_error *error);

// Its pose, to write to in this step. It need not be humanoid.
goral_pose *gr_performer_pose(goral_scene *scene, uint32_t slot, goral_error *error);

// Sets its place and rotation in the world. False if out of memory.
bool gr_performer_move(goral_scene *scene, uint32_t slot, goral_transform world);

// Whether it, or one above it, has been teleported in this step.
bool gr_has_jumped(const goral_scene *scene, uint32_t slot);

// Warns that a component does nothing. False if that is for want of memory.
bool gr_motion_warn(goral_scene *scene, uint32_t slot, const char *what, goral_error *cause);

// The object whose body is the character's own: itself, or else the nearest mover or dynamic body
// above it. Zero if there is none.
uint32_t gr_owner_of(const goral_scene *scene, uint32_t slot);

// Whether an object has a body that only goes where it is put.
bool gr_is_worn(const goral_scene *scene, uint32_t slot);

typedef struct gr_self {
    const goral_scene *scene;
    uint32_t slot;
} gr_self;

// All but its own body, its ragdoll, and what it wears beneath it. `self` must outlast the result.
goral_ground gr_ground_for(const gr_self *self, uint64_t categories);

// Adds an event for the foot if it has landed. False if out of memory.
bool gr_report_footfall(goral_scene *scene, uint32_t slot, int side, goral_foot foot);

// All zero for a slot with none.
goral_foot gr_foot_ik_foot(const goral_scene *scene, uint32_t slot, int32_t side);

// The ends of the line from an IK target's joint to the target. False if it was not solved.
bool gr_ik_line(const goral_scene *scene, uint32_t slot, goral_vec3 ends[2]);

#endif

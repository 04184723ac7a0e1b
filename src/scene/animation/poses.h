// Keeps each actor's matrices, and all that follows them, in step with its pose.
#ifndef GR_SCENE_ANIMATION_POSES_H
#define GR_SCENE_ANIMATION_POSES_H

#include "scene/animation/store.h"

// On any thread, for an actor with matrices.
void gr_actor_make_pose(gr_actor *actor, gr_scratch *scratch);
void gr_actor_make_matrices(const goral_scene *scene, uint32_t slot, gr_actor *actor);
bool gr_actor_is_behind(const goral_scene *scene, uint32_t slot, const gr_actor *actor);

// Makes both, and lists it for drawing. Its attachments are left to the caller.
void gr_actor_show(goral_scene *scene, uint32_t slot);

// Makes good whatever has been played, sought or written since the matrices were made. True if
// there was any. The object need not be an actor.
bool gr_actor_catch_up(goral_scene *scene, uint32_t slot);

// From a joint to the object, as the matrices have it. The identity for a number out of range.
goral_mat4 gr_joint_matrix(const goral_scene *scene, uint32_t slot, int32_t joint);

#endif

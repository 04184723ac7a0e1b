// Calling a game's own code: behaviours' start, update, pose and stop, and components' batches.
#ifndef GR_SCENE_BEHAVIOURS_H
#define GR_SCENE_BEHAVIOURS_H

#include "scene/pool.h"

// The first stage of a step.
void gr_behaviours_run(goral_scene *scene);

// The stage in which they may change poses, and whether any would be called in it.
void gr_behaviours_pose(goral_scene *scene);
bool gr_behaviours_can_pose(const goral_scene *scene);

// Stop one of an object's behaviours, or all of them. True if user code ran, after which anything
// in the scene may have changed.
bool gr_behaviour_stop(goral_scene *scene, gr_pool *pool, goral_object object);
bool gr_behaviours_stop(goral_scene *scene, goral_object object);

#endif

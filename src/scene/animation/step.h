// Animation's stages of a step, in their order. Those that return bool are false if out of memory.
#ifndef GR_SCENE_ANIMATION_STEP_H
#define GR_SCENE_ANIMATION_STEP_H

#include "scene/animation/store.h"

// Once the scene's clock has moved and its events are cleared, and before sprites are moved on.
void gr_actors_prepare(goral_scene *scene);

// Transitions, clocks and events, which it puts in order among the sprites'.
bool gr_actors_advance(goral_scene *scene);

// If nothing will change them afterwards they are `final`, and each one's matrices are made at
// once.
void gr_actors_pose(goral_scene *scene, bool final);

// Root motion.
bool gr_actors_move(goral_scene *scene);

// Matrices, unless the poses were final, and then attachments.
void gr_actors_finish(goral_scene *scene);

#endif

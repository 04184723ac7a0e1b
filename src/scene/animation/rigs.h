// What actors with equal descriptors share.
#ifndef GR_SCENE_ANIMATION_RIGS_H
#define GR_SCENE_ANIMATION_RIGS_H

#include "scene/animation/store.h"

// One more use of the rig with the asset, roles and setup of `wanted`. Zero if out of memory.
uint32_t gr_rigs_take(goral_scene *scene, gr_rig wanted);
void gr_rigs_drop(goral_scene *scene, uint32_t number);

// Frees those with no actor. Until then, the latest step's events may point into their graphs.
void gr_rigs_retire(goral_scene *scene);

// Each is made when first asked for. The first needs a model.
const goral_humanoid *gr_rig_humanoid(goral_scene *scene, gr_rig *rig, goral_error *error);
const goral_graph *gr_rig_graph(goral_scene *scene, gr_rig *rig, goral_error *error);

#endif

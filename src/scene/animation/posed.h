// The poses of a scene's models, as drawing and picking see them.
#ifndef GR_SCENE_ANIMATION_POSED_H
#define GR_SCENE_ANIMATION_POSED_H

#include "scene/state.h"

// It holds until the scene next changes.
typedef struct gr_posed {
    const goral_pose *now;      // null for a model that has no animator yet, and so is at rest
    const goral_pose *before;   // a step earlier; null if it is the same, or not to be interpolated
    const goral_mat4 *matrices; // of `now`: from each node to the model
} gr_posed;

gr_posed gr_scene_posed(const goral_scene *scene, uint32_t slot);

// Makes good whatever was played, sought or written outside a step. Then gives the slots, each
// once, for which gr_scene_posed has changed since the caller last emptied this list. Some may have
// lost their model since.
gr_index_array *gr_scene_reposed(goral_scene *scene);

#endif

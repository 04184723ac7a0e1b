// The parts of animated models: their bounds, and their poses between two steps.
#ifndef GR_SCENE_PARTS_POSING_H
#define GR_SCENE_PARTS_POSING_H

#include "mesh/stance.h"
#include "scene/parts/parts.h"

// Makes room for the calls below to work on any object that has the model. False if out of memory.
bool gr_posing_make_room(goral_scene *scene, const goral_model *model);

// Fits the spheres of the object's model, if it has one, to its latest two poses.
void gr_posing_bound(goral_scene *scene, uint32_t slot);

// Of an object that has a model, at the lag of the latest refresh. It lasts until the next call of
// any of these. Its palette is written to `palette` or, for null, to the scene's own room.
gr_stance gr_posing_stance(const goral_scene *scene, uint32_t slot, gr_affine *palette);

// Ends a part's wait for a stance: its matrix becomes that of the vertices that this deforms.
gr_deformation gr_posing_apply(const gr_stance *stance, gr_part *part);

#endif

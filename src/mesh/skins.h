// A model's skins, made ready for posing.
#ifndef GR_MESH_SKINS_H
#define GR_MESH_SKINS_H

#include "mesh/model.h"

// These are false if out of memory.

// Fills in the model's binds.
bool gr_model_bind(goral_model *model);

// Gives a skinned part its limbs.
bool gr_part_find_limbs(goral_model *model, gr_rest_part *part);

#endif

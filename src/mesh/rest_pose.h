// The second step of making a model.
#ifndef GR_MESH_REST_POSE_H
#define GR_MESH_REST_POSE_H

#include "mesh/model.h"

// Fills in all that follows from `model->data`, which has been checked.
bool gr_model_rest(goral_model *model, gr_arena *scratch, goral_error *error);

#endif

// The first step of making a model.
#ifndef GR_MESH_MODEL_COPY_H
#define GR_MESH_MODEL_COPY_H

#include "mesh/model.h"

// Checks `model->data`, which is still the caller's, and turns all of it to the model's own.
bool gr_model_copy(goral_model *model, gr_arena *scratch, goral_error *error);

#endif

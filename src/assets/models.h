// Tells model files from others.
#ifndef GR_ASSETS_MODELS_H
#define GR_ASSETS_MODELS_H

#include "assets/files.h"

// For every format but glTF's JSON, which has to be parsed first.
bool gr_model_looks_like(const goral_assets *assets, const gr_file *file);

#endif

// Reads glTF 2.0, as JSON or GLB.
#ifndef GR_ASSETS_FORMATS_GLTF_GLTF_H
#define GR_ASSETS_FORMATS_GLTF_GLTF_H

#include "assets/files.h"

// A new model. Errors name the file and the key.
goral_model *gr_gltf_read(goral_assets *assets, const gr_file *file, goral_error *error);

#endif

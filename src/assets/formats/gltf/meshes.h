// Meshes, and the facts about them that nodes and clips need.
#ifndef GR_ASSETS_FORMATS_GLTF_MESHES_H
#define GR_ASSETS_FORMATS_GLTF_MESHES_H

#include "assets/formats/gltf/reader.h"

// After the materials.
bool gr_gltf_read_meshes(gr_gltf *g);

#endif

// Nodes, their hierarchy, and which of them are in the scene.
#ifndef GR_ASSETS_FORMATS_GLTF_NODES_H
#define GR_ASSETS_FORMATS_GLTF_NODES_H

#include "assets/formats/gltf/reader.h"

// After the meshes and the skins.
bool gr_gltf_read_nodes(gr_gltf *g);

#endif

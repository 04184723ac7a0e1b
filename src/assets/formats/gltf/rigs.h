// Skins, and the roles that VRM gives to joints.
#ifndef GR_ASSETS_FORMATS_GLTF_RIGS_H
#define GR_ASSETS_FORMATS_GLTF_RIGS_H

#include "assets/formats/gltf/reader.h"

bool gr_gltf_read_skins(gr_gltf *g);
bool gr_gltf_read_roles(gr_gltf *g);

#endif

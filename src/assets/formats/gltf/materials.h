// Materials, as surfaces.
#ifndef GR_ASSETS_FORMATS_GLTF_MATERIALS_H
#define GR_ASSETS_FORMATS_GLTF_MATERIALS_H

#include "assets/formats/gltf/reader.h"

// After the file's own comes glTF's default, which is not counted until a part needs it.
bool gr_gltf_read_materials(gr_gltf *g);

#endif

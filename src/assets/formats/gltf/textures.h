// A material's textures.
#ifndef GR_ASSETS_FORMATS_GLTF_TEXTURES_H
#define GR_ASSETS_FORMATS_GLTF_TEXTURES_H

#include "assets/formats/gltf/reader.h"

// `at` is a textureInfo, and may be absent. One whose image cannot be read gives no texture.
bool gr_gltf_read_texture(gr_gltf *g, gr_json at, goral_texture *texture);

#endif

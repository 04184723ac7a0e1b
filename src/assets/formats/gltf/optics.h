// Cameras, and the lights of KHR_lights_punctual.
#ifndef GR_ASSETS_FORMATS_GLTF_OPTICS_H
#define GR_ASSETS_FORMATS_GLTF_OPTICS_H

#include "assets/formats/gltf/reader.h"

bool gr_gltf_read_cameras(gr_gltf *g);
bool gr_gltf_read_lights(gr_gltf *g);

#endif

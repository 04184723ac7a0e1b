// Animations, as clips.
#ifndef GR_ASSETS_FORMATS_GLTF_CLIPS_H
#define GR_ASSETS_FORMATS_GLTF_CLIPS_H

#include "assets/formats/gltf/reader.h"

// After the nodes.
bool gr_gltf_read_clips(gr_gltf *g);

#endif

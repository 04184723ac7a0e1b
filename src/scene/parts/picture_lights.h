// The lights of a pass's parts.
#ifndef GR_SCENE_PARTS_PICTURE_LIGHTS_H
#define GR_SCENE_PARTS_PICTURE_LIGHTS_H

#include "scene/picture.h"

// Chooses the sun, and lists the other lights that reach into the frustum. False if out of memory.
bool gr_picture_add_lights(const gr_picture *picture, const goral_frustum *frustum, gr_world *world,
                           bool *sun_casts);

#endif

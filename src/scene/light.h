// The component that lights meshes and models.
#ifndef GR_SCENE_LIGHT_H
#define GR_SCENE_LIGHT_H

#include "scene/plain.h"

// Its storage is a gr_plain of goral_light_desc.
extern const gr_type gr_light_type;

#endif

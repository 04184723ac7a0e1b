// Brings the records of sprites that have changed up to date.
#ifndef GR_SCENE_SPRITES_RECORDS_H
#define GR_SCENE_SPRITES_RECORDS_H

#include "scene/sprites/store.h"

gr_motion gr_records_refresh(goral_scene *scene, float lag);

#endif

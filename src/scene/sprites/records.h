// Brings the records of sprites that have changed up to date.
#ifndef GR_SCENE_SPRITES_RECORDS_H
#define GR_SCENE_SPRITES_RECORDS_H

#include "scene/sprites/store.h"

// With them their bounds, and which orders are stale. False if out of memory.
bool gr_records_refresh(goral_scene *scene, float lag);

#endif

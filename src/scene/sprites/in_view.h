// The order of just those sprites that a camera may see.
#ifndef GR_SCENE_SPRITES_IN_VIEW_H
#define GR_SCENE_SPRITES_IN_VIEW_H

#include "scene/sprites/store.h"

// They are in the order that they have among all. Good until the next call. Null if out of memory.
const gr_sequence *gr_sprites_in_view(const gr_picture *picture);

#endif

// Lists a pass's draws: the sprites in their order, with the pieces in their places among them.
#ifndef GR_SCENE_SPRITES_MERGE_H
#define GR_SCENE_SPRITES_MERGE_H

#include "scene/picture.h"

// The pieces are sorted already. False if out of memory.
bool gr_sprites_merge(const gr_picture *picture);

#endif

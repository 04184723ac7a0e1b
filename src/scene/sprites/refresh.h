// Carries a sprite over to a new version of its sheet.
#ifndef GR_SCENE_SPRITES_REFRESH_H
#define GR_SCENE_SPRITES_REFRESH_H

#include "scene/state.h"

// The sprite type's `refresh`.
bool gr_sprite_refresh(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                       goral_error *error);

#endif

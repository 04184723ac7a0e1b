// The order in which a scene's sprites are drawn.
#ifndef GR_SCENE_SPRITES_ORDER_H
#define GR_SCENE_SPRITES_ORDER_H

#include "scene/sprites/store.h"

// Fills in the set's order and its runs, from records that are up to date. False if out of memory.
bool gr_sprite_order_rebuild(goral_scene *scene);

void gr_sprite_order_free(gr_sprite_order *order, const goral_allocator *allocator);

#endif

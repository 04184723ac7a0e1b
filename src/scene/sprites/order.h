// The order in which sprites are drawn.
#ifndef GR_SCENE_SPRITES_ORDER_H
#define GR_SCENE_SPRITES_ORDER_H

#include "scene/sprites/sort.h"

// Notes which sequences are out of date.
void gr_sprite_order_begin_picture(goral_scene *scene, gr_motion motion, float lag);

// Up to date, and good until the next call. Null if out of memory.
const gr_sequence *gr_sprite_sequence(goral_scene *scene, goral_vec3 toward_viewer,
                                      bool with_places);

// Whether that would have nothing to sort.
bool gr_sprite_order_holds(const goral_scene *scene, goral_vec3 toward_viewer);

// One that an earlier pass filled, if nothing has changed since. Else null.
const gr_sequence *gr_sprite_order_find_part(goral_scene *scene, const gr_outlook *outlook);

// Gives the number of a part for this picture to fill. False if out of memory.
bool gr_sprite_order_take_part(goral_scene *scene, uint32_t *number);

void gr_sprite_order_free(gr_sprite_order *order, const goral_allocator *allocator);

#endif

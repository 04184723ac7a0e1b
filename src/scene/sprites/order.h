// The order in which sprites are drawn.
#ifndef GR_SCENE_SPRITES_ORDER_H
#define GR_SCENE_SPRITES_ORDER_H

#include "scene/layers.h"
#include "scene/sprites/store.h"

// For a sprite that is sorted with its parent.
goral_vec3 gr_sprite_group_origin(const goral_scene *scene, uint32_t index);

static inline uint64_t gr_sprite_key(const goral_scene *scene, uint32_t index,
                                     goral_vec3 toward_viewer) {
    const gr_sprites *sprites = gr_sprites_of(scene);
    const gr_look *look = &sprites->looks.items[index];
    goral_vec3 origin = look->flags & GR_LOOK_WITH_PARENT ? gr_sprite_group_origin(scene, index)
                                                          : sprites->set->positions.items[index];
    return gr_sort_key(scene, look->layer, look->order, origin, toward_viewer);
}

// Notes which sequences are out of date.
void gr_sprite_order_begin_picture(goral_scene *scene, gr_motion motion, float lag);

// Up to date, and good until the next call. Null if out of memory.
const gr_sequence *gr_sprite_sequence(goral_scene *scene, goral_vec3 toward_viewer);

void gr_sprite_order_free(gr_sprite_order *order, const goral_allocator *allocator);

#endif

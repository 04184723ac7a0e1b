// Sorts sprites into a sequence, for which there is room in the set's order.
#ifndef GR_SCENE_SPRITES_SORT_H
#define GR_SCENE_SPRITES_SORT_H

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

// These are false if out of memory.

bool gr_sprite_sort_all(goral_scene *scene, gr_sequence *sequence);

// Fills a part with some sprites, which are given in the hierarchy's order. `*sorted` is false, and
// the part of no use, if other sprites could change the order of these.
bool gr_sprite_sort_some(goral_scene *scene, const gr_index_array *some, gr_sequence *part,
                         bool *sorted);

// Of the `count` sprites that a sequence has in the set's order.
bool gr_sequence_list_shaded(const goral_scene *scene, gr_sequence *sequence, uint32_t count);

#endif

// What a draw list holds. It owns none of what it points to.
#ifndef GR_DRAW_DRAW_LIST_H
#define GR_DRAW_DRAW_LIST_H

#include "draw/sprite_set.h"
#include "image/atlas.h"

#include <goral/draw.h>

// All that sprites must have in common to be drawn together, but for the page.
typedef struct gr_sprite_material {
    const gr_atlas *atlas;
    const goral_image *mask;
    goral_optional_color color_key;
    goral_filter filter;
    goral_blend blend;
} gr_sprite_material;

// One draw call: `count` entries of a set's order, from `first`.
typedef struct gr_sprite_draw {
    gr_sprite_set *set;
    uint32_t first, count;
    const gr_sprite_material *material;
    int32_t page;
    uint32_t camera; // in the list's `cameras`
} gr_sprite_draw;

struct goral_draw_list {
    goral_allocator allocator;
    goral_view view;
    goral_optional_color background;
    GR_ARRAY(goral_mat4) cameras; // from the world to clip space
    GR_ARRAY(gr_sprite_draw) sprites;
};

// Appends a draw under the latest camera, joined to the one before if it can be. False if out of
// memory.
bool gr_draw_list_add_sprites(goral_draw_list *list, gr_sprite_draw draw);

#endif

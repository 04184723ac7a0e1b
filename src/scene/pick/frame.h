// A sheet's frame as it lies in a layer: a sprite's, a tile object's, or a map's image.
#ifndef GR_SCENE_PICK_FRAME_H
#define GR_SCENE_PICK_FRAME_H

#include "scene/pick/search.h"

// Round the trimmed rectangle, in its pixels from the pivot, which is in fractions of the canvas.
static inline gr_card gr_frame_card(const gr_region *region, goral_vec2 pivot, goral_vec3 position,
                                    goral_vec3 right, goral_vec3 down) {
    goral_vec2 low = {region->left - pivot.x * region->canvas_width,
                      region->top - pivot.y * region->canvas_height};
    return (gr_card){position, right, down, low, {low.x + region->width, low.y + region->height}};
}

static inline float gr_nudge_of(goral_filter filter) {
    return filter == GORAL_FILTER_LINEAR ? 0 : GR_NUDGE_PIXELS;
}

// The least alpha of its own at which something with this tint is hit.
float gr_search_least_alpha(const gr_search *search, goral_blend blend, uint32_t tint);

// False if the probe meets none of it that shows.
bool gr_frame_hit(const gr_probe *probe, const gr_card *card, const gr_sprite_style *style,
                  int32_t frame, float least_alpha, gr_corner *at);

#endif

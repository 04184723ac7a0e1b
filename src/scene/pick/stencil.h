// Where an image or a frame is opaque enough to be hit.
#ifndef GR_SCENE_PICK_STENCIL_H
#define GR_SCENE_PICK_STENCIL_H

#include "draw/draw_list.h"
#include "scene/pick/probe.h"

#include <goral/mesh.h>

typedef struct gr_stencil {
    const goral_image *page, *mask;
    const gr_region *region; // of the page
    goral_optional_color color_key;
    bool smooth;
    goral_wrap wrap_u, wrap_v;
    bool on_canvas; // it is the frame's whole canvas, and not only the trimmed rectangle
} gr_stencil;

static inline gr_stencil gr_stencil_of_frame(const gr_sprite_style *style, int32_t frame) {
    const gr_region *region = &style->atlas->regions[frame];
    return (gr_stencil){style->atlas->pages[(int32_t)region->page],
                        style->mask,
                        region,
                        style->color_key,
                        style->filter == GORAL_FILTER_LINEAR,
                        .wrap_u = GORAL_WRAP_CLAMP,
                        .wrap_v = GORAL_WRAP_CLAMP};
}

// The least alpha of a texel that is hit, if it is multiplied by `factor`, absent below `cutoff`
// and passed through up to `passed`. Above 1 if none is.
static inline float gr_least_alpha(float factor, float cutoff, float passed) {
    return factor > 0 ? GR_MAX(cutoff, passed + 1e-6f) / factor : INFINITY;
}

// Whether any of it under the polygon has that alpha. The polygon's u and v are texels, upright.
bool gr_stencil_covers(const gr_stencil *stencil, const gr_polygon *polygon, float least_alpha);

#endif

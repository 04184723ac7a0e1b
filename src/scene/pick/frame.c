// Picks a frame by its alpha.
#include "scene/pick/frame.h"

#include "scene/pick/stencil.h"

float gr_search_least_alpha(const gr_search *search, goral_blend blend, uint32_t tint) {
    float opacity = (float)(tint >> 24) / 255;
    return blend == GORAL_BLEND_CUTOUT ? gr_least_alpha(opacity, 0.5f, 0)
                                       : gr_least_alpha(opacity, 0, search->desc.alpha);
}

bool gr_frame_hit(const gr_probe *probe, const gr_card *card, const gr_sprite_style *style,
                  int32_t frame, float least_alpha, gr_corner *at) {
    gr_polygon polygon;
    if (!gr_probe_card(probe, card, 0, &polygon))
        return false;
    *at = gr_polygon_nearest(&polygon);
    for (int i = 0; i < polygon.count; i++) {
        polygon.corners[i].u -= card->low.x;
        polygon.corners[i].v -= card->low.y;
    }
    gr_stencil stencil = gr_stencil_of_frame(style, frame);
    return gr_stencil_covers(&stencil, &polygon, least_alpha);
}

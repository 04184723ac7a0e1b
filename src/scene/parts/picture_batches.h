// From the parts in a volume to batches of instances in the draw list.
#ifndef GR_SCENE_PARTS_PICTURE_BATCHES_H
#define GR_SCENE_PARTS_PICTURE_BATCHES_H

#include "scene/parts/parts.h"
#include "scene/picture.h"

typedef struct gr_gathered {
    gr_span opaque; // batches, the nearest first
    uint32_t count; // of parts
    bool has_lines, has_receivers;
    // How far the receivers' spheres reach along the view or, for the sun, the casters' along its
    // light. Both are from the eye.
    float nearest, furthest;
    goral_aabb box; // round an orthographic camera's receivers, from the eye
} gr_gathered;

// These are false if out of memory.

// Parts that blend become pieces.
bool gr_gather_for_camera(const gr_picture *picture, const goral_frustum *frustum,
                          gr_gathered *gathered);
bool gr_gather_for_sun(const gr_picture *picture, const goral_plane *planes, int32_t plane_count,
                       goral_vec3 toward_sun, gr_gathered *gathered);

void gr_batching_free(gr_batching *room, const goral_allocator *allocator);

#endif

// Rays, casts and overlaps against one form of any kind, in the world.
#ifndef GR_PHYSICS_COLLIDE_PROBING_H
#define GR_PHYSICS_COLLIDE_PROBING_H

#include "physics/collide/gap.h"

typedef struct gr_placed {
    gr_form form;
    gr_frame frame;
} gr_placed;

// In each, the gap's normal and point are the target's. The first two are false if the hit is past
// `*share` of the way, and else lower that.
bool gr_probe_ray(const gr_placed *target, goral_vec3 origin, goral_vec3 way, float *share,
                  gr_gap *gap);

// If the probe starts deep in a part of the target, `kernel` stands in for it there, unless null.
bool gr_probe_cast(const gr_placed *target, const gr_placed *probe, const gr_form *kernel,
                   goral_vec3 way, float *share, gr_gap *gap);

// The narrowest gap, or the deepest overlap. False if that is wider than `reach`.
bool gr_probe_gap(const gr_placed *target, const gr_placed *probe, float reach, gr_gap *gap);

#endif

// What a mover's capsule meets.
#ifndef GR_PHYSICS_FEELING_H
#define GR_PHYSICS_FEELING_H

#include "physics/world.h"

#define GR_SKIN 0.005f // metres that it keeps from everything

typedef struct gr_feeler {
    const gr_physics_state *s;
    const gr_mover *mover;
    gr_form capsule; // with its skin
    goral_vec3 feet;
    uint32_t ignored; // a body besides its own, or zero
} gr_feeler;

typedef struct gr_felt {
    uint32_t collider; // zero for none
    float share;       // of the way; 1 if it met nothing
    gr_gap gap;
} gr_felt;

gr_feeler gr_feeler_of(const gr_physics_state *s, const gr_mover *mover);

// Moves its feet along the way, up to the first thing that it meets.
gr_felt gr_feeler_go(gr_feeler *feeler, goral_vec3 way);

// What it is deepest in, past its skin.
gr_felt gr_feeler_overlap(const gr_feeler *feeler);

// The normal of the ground at what it met: for an edge, that of the face beyond it.
goral_vec3 gr_feeler_footing(const gr_feeler *feeler, const gr_felt *felt);

#endif

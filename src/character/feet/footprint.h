// How a foot would lie on the ground at some place, and how good a place that is.
#ifndef GR_CHARACTER_FEET_FOOTPRINT_H
#define GR_CHARACTER_FEET_FOOTPRINT_H

#include "character/feet/ground.h"
#include "character/feet/sole.h"

typedef struct gr_footprint {
    goral_vec3 position; // on its plane, beneath the ankle
    float heading;
    goral_vec3 grade;
    float gaps[GR_MOST_PADS]; // from the plane down to the ground; zero where a pad is past an edge
    gr_anchor anchor;
} gr_footprint;

typedef struct gr_footing_limits {
    float lowest, highest; // heights
    float steepest;        // a tangent
} gr_footing_limits;

// Fills in the print from its X, Z and heading. Gives what speaks against it, from 0 to about 2, or
// infinity if the foot cannot stand there.
float gr_footprint_fit(gr_footprint *print, const gr_ground *ground, const gr_sole *sole,
                       gr_footing_limits limits);

// Fills in the gaps of one that has been fitted and chosen.
void gr_footprint_sound(gr_footprint *print, const gr_ground *ground, const gr_sole *sole);

// Of a foot that lies flat on it.
goral_quat gr_footprint_rotation(const gr_footprint *print);

// Takes it along with what it lies on.
gr_carriage gr_footprint_follow(gr_footprint *print, const gr_ground *ground);

#endif

// Finds the pairs of chains in a rig that could be its arms or its legs.
#ifndef GR_CHARACTER_LIMBS_H
#define GR_CHARACTER_LIMBS_H

#include "character/survey.h"

typedef enum gr_limb_kind {
    GR_ARM,
    GR_LEG,
} gr_limb_kind;

typedef struct gr_limb {
    int32_t upper, lower;
    int32_t end;      // the hand or foot; -1 for none
    goral_vec3 wrist; // or ankle, whether or not a joint is there
    float lengths[2];
    float cost;
} gr_limb;

typedef struct gr_limb_pair {
    gr_limb limbs[2]; // which is left is not yet known
    int32_t fork;     // the lowest joint above both
    float length, cost;
} gr_limb_pair;

typedef struct gr_limb_pairs {
    gr_limb_pair *items; // the cheapest first
    int32_t count;
} gr_limb_pairs;

// False if out of memory.
bool gr_find_limb_pairs(const gr_survey *survey, gr_limb_kind kind, gr_limb_pairs *pairs,
                        gr_arena *arena);

// Where the lower bone of an arm with no hand ends.
goral_vec3 gr_bare_wrist(const gr_survey *survey, int32_t upper, int32_t lower);

#endif

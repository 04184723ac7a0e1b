// Finds the roles between and beyond a rig's limbs, once those are known.
#ifndef GR_CHARACTER_TRUNK_H
#define GR_CHARACTER_TRUNK_H

#include "character/survey.h"

// In each, `joints` is by role and has the upper arms and upper legs.

// The likeliest head and its cost, or -1.
int32_t gr_find_head(const gr_survey *survey, const int32_t *joints, float *cost);

// Fills in the hips, the spine, the neck, the shoulders and the toes round the others.
void gr_fill_trunk(const gr_survey *survey, int32_t *joints);

static inline bool gr_carries_a_role(const gr_lineage *tree, const int32_t *joints, int32_t joint) {
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        if (gr_is_within(tree, joints[role], joint))
            return true;
    return false;
}

// Of the left and right joints of a role.
static inline int32_t gr_fork_of_both(const gr_lineage *tree, const int32_t *joints,
                                      goral_role left) {
    return gr_fork_of(tree, joints[left], joints[gr_sided(left, 1)]);
}

static inline goral_vec3 gr_between_both(const gr_figure *figure, const int32_t *joints,
                                         goral_role left) {
    return gr_figure_between(figure, joints[left], joints[gr_sided(left, 1)]);
}

static inline goral_vec3 gr_leftward(const gr_figure *figure, const int32_t *joints,
                                     goral_role left) {
    return gr_figure_span(figure, joints[gr_sided(left, 1)], joints[left]);
}

// From between the hip joints to between the shoulders.
static inline goral_vec3 gr_trunk_of(const gr_figure *figure, const int32_t *joints) {
    return goral_vec3_sub(gr_between_both(figure, joints, GORAL_ROLE_LEFT_UPPER_ARM),
                          gr_between_both(figure, joints, GORAL_ROLE_LEFT_UPPER_LEG));
}

#endif

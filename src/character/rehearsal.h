// Moments spread over a model's clips, for what its still pose does not tell.
#ifndef GR_CHARACTER_REHEARSAL_H
#define GR_CHARACTER_REHEARSAL_H

#include "character/survey.h"

enum {
    GR_MOST_MOMENTS = 256
};

// Fills in the swing of each joint.
void gr_rehearse_swings(gr_survey *survey);

// Start as `gr_rehearsal rehearsal = {.survey = survey, .figure = room}`.
typedef struct gr_rehearsal {
    const gr_survey *survey;
    gr_figure figure;
    int32_t moment;
} gr_rehearsal;

// Puts those of `joints`, which is by role, and all above them in the next pose. False after the
// last, and at once if there are no clips.
bool gr_rehearse(gr_rehearsal *rehearsal, const int32_t *joints);

// The mean axis about which the clips bend a limb, in its upper joint's frame, as long as the mean
// sine of the angle. `wrist` is a point of the survey's shape.
goral_vec3 gr_rehearsed_hinge(const gr_survey *survey, gr_figure room, const int32_t *joints,
                              goral_role upper, goral_vec3 wrist);

#endif

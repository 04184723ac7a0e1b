// What the solvers share: checks of what they are given, and the ends of their work.
#ifndef GR_ANIM_IK_TARGETS_H
#define GR_ANIM_IK_TARGETS_H

#include "anim/ik/site.h"

#include <goral/ik.h>

#define GR_USUAL_SOFTNESS 0.02f
#define GR_REACHED 2e-3f // of the length of what reaches, or radians

// Each joint is beneath the one before or, if `may_meet`, the same.
bool gr_ik_check_joints(const goral_pose *pose, const int32_t *joints, int count, bool may_meet,
                        goral_error *error);
bool gr_ik_check_target(const goral_ik_target *target, goral_error *error);
bool gr_ik_check_limit(const goral_ik_limit *limit, goral_error *error);
bool gr_ik_check_optional(const char *name, goral_optional_float value, float most,
                          goral_error *error);

// From the root of something of that length, to where it should go for a target at `way`.
goral_vec3 gr_ik_soften(goral_vec3 way, float length, float softness);

static inline bool gr_ik_has_rotation(const goral_ik_target *target) {
    return goral_quat_dot(target->rotation, target->rotation) > 0;
}

// Gives the tip the target's rotation, and says how near it came. `length` is in the model's space.
void gr_ik_finish(goral_pose *pose, int32_t tip, const goral_ik_target *target, float length,
                  goral_ik_result *result);

static inline void gr_ik_report(goral_ik_result *result, float miss, float length) {
    if (result)
        *result = (goral_ik_result){miss <= GR_REACHED * length, miss};
}

#endif

// A humanoid's limbs and roles, in a pose and in the model's space.
#ifndef GR_CHARACTER_BODY_REACH_H
#define GR_CHARACTER_BODY_REACH_H

#include "anim/ik/limb.h"
#include "character/humanoid.h"

#include <goral/character/body.h>

#define GR_FOOT_SOFTNESS 0.002f

static inline bool gr_is_limb_end(goral_role role) {
    return gr_kind_of(role) == GORAL_ROLE_LEFT_HAND || gr_kind_of(role) == GORAL_ROLE_LEFT_FOOT;
}

bool gr_check_humanoid_pose(const goral_humanoid *humanoid, const goral_pose *pose,
                            goral_error *error);
bool gr_check_body_target(const goral_body_target *target, goral_error *error);

// A hand or a foot is at the end of its limb, even if the rig has none or keeps it apart. Any other
// role must be one that the rig has.
goral_vec3 gr_role_at(const goral_humanoid *humanoid, const goral_pose *pose, goral_role role);

// Its turn from the T-pose. The rig must have the role.
goral_quat gr_role_turn(const goral_humanoid *humanoid, const goral_pose *pose, goral_role role);
void gr_role_set_turn(const goral_humanoid *humanoid, goral_pose *pose, goral_role role,
                      goral_quat turn);

// As goral_humanoid_reach, with no checks.
void gr_role_reach(const goral_humanoid *humanoid, goral_pose *pose,
                   const goral_body_target *target, goral_ik_result *result);

// Takes the legs along, whatever they hang from.
void gr_hips_move(const goral_humanoid *humanoid, goral_pose *pose, goral_vec3 position);

#endif

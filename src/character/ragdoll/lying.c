// Takes the pose of a ragdoll's parts, and lays another ragdoll down in it.
#include "character/ragdoll/lying.h"

#include "anim/ik/site.h"
#include "base/numbers.h"

#include <stdio.h>

int32_t gr_lying_read(goral_ragdoll *r) {
    const gr_anatomy *a = r->anatomy;
    if (r->state.phase != GR_DOLL_DOWN)
        return 0;
    for (int32_t i = 0; i < a->count; i++) {
        int32_t joint = a->parts[i].joint;
        gr_site site = gr_pose_site(r->held, joint, -1);
        gr_lie *lie = &r->lies[i];
        *lie = (gr_lie){a->skeleton->joints[joint].name, site.rotation,
                        .position = {!i || a->parts[i].is_apart, site.position}};
        if (goral_skeleton_find_joint(a->skeleton, lie->joint, NULL) != joint) {
            (void)snprintf(lie->number, sizeof lie->number, "#%d", joint);
            lie->joint = lie->number;
        }
    }
    return a->count;
}

bool gr_lying_check(const gr_lie *lies, int32_t count, goral_error *error) {
    bool is_good = gr_check_array("lying", lies, count, GR_MOST_RAGDOLL_PARTS, error);
    for (int32_t i = 0; is_good && i < count; i++)
        is_good = gr_check_numbers("lying", &lies[i].rotation, 1, sizeof(goral_quat), error) &&
                  gr_check_numbers("lying", &lies[i].position.value, 1, sizeof(goral_vec3), error);
    return is_good;
}

bool gr_lying_begin(goral_ragdoll *r, const gr_lie *lies, int32_t count,
                    const goral_ragdoll_step *step, goral_error *error) {
    for (const gr_lie *lie = lies; step->pose && lie < lies + count; lie++) {
        int32_t joint = goral_skeleton_find_joint(r->anatomy->skeleton, lie->joint, NULL);
        if (joint < 0)
            continue;
        gr_pose_orient(step->pose, joint, goral_quat_normalize(lie->rotation));
        if (lie->position.set)
            gr_pose_move(step->pose, joint, lie->position.value);
    }
    goral_ragdoll_mode mode = (goral_ragdoll_mode)r->state.mode;
    r->state.mode = GORAL_RAGDOLL_LIMP;
    bool has_begun = goral_ragdoll_update(r, step, error);
    return goral_ragdoll_set_mode(r, mode, has_begun ? error : NULL) && has_begun;
}

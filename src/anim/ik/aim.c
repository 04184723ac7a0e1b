// Aiming. The turn is a yaw and a pitch, and each joint is given its share of both so far, which
// leaves no roll at any of them.
#include "anim/ik/aim.h"

#include "base/numbers.h"

enum {
    ROUNDS = 6 // turning the joints above moves the tip, and so changes what it has to do
};

#define USUAL_LIMIT (100 * GORAL_PI / 180)
#define GIVING_UP (50 * GORAL_PI / 180) // from right behind
#define POLAR 0.2f                      // a sine, from `up`, within which a yaw means less and less

typedef struct course {
    goral_vec3 up, hinge;
    float yaw, pitch;
} course;

static goral_quat share_of(const course *c, float share) {
    return q_mul(goral_quat_from_axis_angle(c->up, c->yaw * share),
                 goral_quat_from_axis_angle(c->hinge, c->pitch * share));
}

static course course_between(const goral_ik_aim *aim, goral_vec3 up, goral_vec3 from,
                             goral_vec3 to) {
    goral_vec3 level = v_across(from, up), onto = v_across(to, up);
    float yaw = goral_atan2(v_dot(v_cross(level, onto), up), v_dot(level, onto));
    float limit = gr_value_or(aim->limit, USUAL_LIMIT);
    float behind = GR_MAX(limit, GORAL_PI - GIVING_UP);
    float interest = behind < GORAL_PI ? gr_ease(gr_ramp(fabsf(yaw), GORAL_PI, behind)) : 1;
    float polar = gr_ramp(v_length(onto), 0, POLAR);
    float weight = gr_value_or(aim->weight, 1) * (1 + (interest - 1) * polar);
    // What points along `up` has no yaw of its own, and tilts straight to the target.
    bool is_upright = v_length(level) < 1e-3f;
    yaw = is_upright ? 0 : gr_clamp(yaw, -limit, limit) * interest * polar;
    return (course){up, v_unit(v_cross(is_upright ? onto : level, up)),
                    yaw * gr_value_or(aim->weight, 1),
                    weight * (goral_asin(v_dot(to, up)) - goral_asin(v_dot(from, up)))};
}

static goral_vec3 pointing(const goral_pose *pose, const goral_ik_aim *aim) {
    goral_vec3 axis = v_is_zero(aim->axis) ? v_axis(2, 1) : v_unit(aim->axis);
    return v_unit(goral_mat4_transform_vector(goral_pose_joint_matrix(pose, aim->tip), axis));
}

static goral_vec3 way_to_target(const goral_pose *pose, const goral_ik_aim *aim) {
    return v_sub(aim->target, gr_pose_point(pose, aim->tip, (goral_vec3){0}, -1));
}

// From the pose that one course gave to the pose that another gives. It goes from the tip up, so
// that no joint's parent has turned yet.
static void steer(goral_pose *pose, const goral_ik_aim *aim, float growth, const course *old,
                  const course *c) {
    const int32_t *parents = pose->skeleton->parents;
    float total = 0, own = 1;
    for (int32_t joint = aim->tip; joint != parents[aim->root]; joint = parents[joint]) {
        total += own;
        own /= growth;
    }
    float share = own = 1;
    for (int32_t joint = aim->tip; joint != parents[aim->root]; joint = parents[joint]) {
        float above = joint == aim->root ? 0 : share - own / total;
        goral_quat change = q_mul(share_of(c, share), q_inverse(share_of(old, share)));
        goral_quat undone = q_mul(share_of(old, above), q_inverse(share_of(c, above)));
        gr_pose_turn(pose, joint, q_mul(undone, change));
        share = above;
        own /= growth;
    }
}

bool gr_pose_aim(goral_pose *pose, const goral_ik_aim *aim, float growth, goral_ik_result *result,
                 goral_error *error) {
    if (!aim)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "aim is null");
    if (!gr_ik_check_joints(pose, (int32_t[]){aim->root, aim->tip}, 2, true, error) ||
        !gr_check_numbers("axis", &aim->axis, 1, sizeof aim->axis, error) ||
        !gr_check_numbers("up", &aim->up, 1, sizeof aim->up, error) ||
        !gr_check_numbers("target", &aim->target, 1, sizeof aim->target, error) ||
        !gr_ik_check_optional("weight", aim->weight, 1, error) ||
        !gr_ik_check_optional("limit", aim->limit, GORAL_PI, error))
        return false;
    goral_vec3 up = v_is_zero(v_unit(aim->up)) ? v_axis(1, 1) : v_unit(aim->up);
    goral_vec3 from = pointing(pose, aim), way = way_to_target(pose, aim), first_way = way;
    course taken = {.up = up};
    int rounds = aim->root == aim->tip ? 1 : ROUNDS;
    for (int i = 0; i < rounds && gr_value_or(aim->weight, 1) > 0 && !v_is_zero(v_unit(way)); i++) {
        course next = course_between(aim, up, from, v_unit(way));
        steer(pose, aim, growth, &taken, &next);
        taken = next;
        // It does not chase a target that is so near that its own turning would pass it.
        way = v_add(first_way,
                    v_at_most(v_sub(way_to_target(pose, aim), first_way), v_length(first_way) / 2));
    }
    from = pointing(pose, aim);
    way = v_unit(way_to_target(pose, aim));
    gr_ik_report(result, goral_atan2(v_length(v_cross(from, way)), v_dot(from, way)), 1);
    return true;
}

bool goral_pose_aim(goral_pose *pose, const goral_ik_aim *aim, goral_ik_result *result,
                    goral_error *error) {
    return gr_pose_aim(pose, aim, 1, result, error);
}

// Two bones: bend the middle joint to the right span, swing the whole onto the target, and twist it
// to the pole. The work is in the space of the upper joint's parent, so no scale above that
// matters.
#include "anim/ik/limb.h"

#include "base/numbers.h"
#include "math/basis.h"

enum {
    MOST_TRIES = 8 // one is enough, unless the limb's own joints are unevenly scaled
};

#define STRAIGHT 0.03f  // a sine, below which a bend does not say which way it goes
#define POLE_NEAR 0.15f // of the limb's length: a pole this near its line has less and less say
#define EXACT 1e-5f     // of its length

typedef struct bones {
    goral_vec3 root, upper, lower;
    goral_vec3 hinge;
    goral_quat knee; // the rotation of the middle joint's parent
} bones;

static bones bones_of(const goral_pose *pose, const gr_bone_pair *limb) {
    const int32_t *parents = pose->skeleton->parents;
    int32_t above = parents[limb->upper];
    gr_site top = gr_pose_site(pose, limb->upper, above);
    goral_vec3 middle = gr_pose_point(pose, limb->middle, (goral_vec3){0}, above);
    bones b = {top.position, v_sub(middle, top.position),
               v_sub(gr_pose_point(pose, limb->middle, limb->tip, above), middle),
               .knee = gr_pose_site(pose, parents[limb->middle], above).rotation};
    goral_vec3 along = v_unit(b.upper), proper = q_rotate(top.rotation, limb->hinge);
    goral_vec3 hinge = v_cross(along, v_unit(b.lower));
    float wrong = limb->is_sure ? GR_MAX(-v_dot(hinge, proper), 0) : 0;
    hinge = v_step(hinge, proper, 2 * wrong + GR_MAX(STRAIGHT - v_length(hinge), 0));
    b.hinge = gr_perpendicular(along, hinge, proper);
    return b;
}

// Gives the hinge as it then lies.
static goral_vec3 reach(goral_pose *pose, const gr_bone_pair *limb, const bones *b,
                        goral_vec3 way) {
    float lower = v_length(b->lower);
    float cosine = gr_limb_bend(v_length(b->upper), lower, v_length(way));
    goral_vec3 along = v_unit(b->upper), line = v_add(b->upper, b->lower);
    goral_vec3 bent =
        v_step(v_scale(along, cosine), v_cross(b->hinge, along), sqrtf(1 - cosine * cosine));
    // By way of straight, so that no one turn is near a half.
    gr_pose_turn_within(pose, limb->middle,
                        q_mul(goral_quat_between(along, bent), goral_quat_between(b->lower, along)),
                        b->knee);
    goral_quat swing = q_mul(goral_quat_between(line, way),
                             goral_quat_between(v_step(b->upper, bent, lower), line));
    gr_pose_turn_within(pose, limb->upper, swing, goral_quat_identity());
    return q_rotate(swing, b->hinge);
}

static goral_quat twist_to_pole(goral_vec3 way, goral_vec3 hinge, goral_vec3 pole, float weight,
                                float length) {
    goral_vec3 line = v_unit(way), jut = v_cross(line, hinge), aside = v_across(pole, line);
    weight *= gr_ramp(v_length(aside), 0, POLE_NEAR * length);
    return gr_twist(line, jut, goral_vec3_lerp(jut, v_unit(aside), weight));
}

float gr_limb_solve(goral_pose *pose, const gr_bone_pair *limb, const goral_ik_target *target,
                    goral_optional_vec3 pole, float softness) {
    int32_t above = pose->skeleton->parents[limb->upper];
    bones b = bones_of(pose, limb);
    float upper = v_length(b.upper), lower = v_length(b.lower), length = upper + lower;
    float weight = gr_value_or(target->weight, 1);
    goral_vec3 goal;
    if (weight > 0 && upper * lower > FLT_MIN &&
        gr_pose_pin(pose, above, target->position, &goal)) {
        goral_vec3 way = goral_vec3_lerp(
            v_add(b.upper, b.lower), gr_ik_soften(v_sub(goal, b.root), length, softness), weight);
        goral_vec3 hinge = {0};
        float miss = FLT_MAX, former = INFINITY;
        for (int i = 0; i < MOST_TRIES && miss > EXACT * length && miss < former; i++) {
            b = i ? bones_of(pose, limb) : b;
            hinge = reach(pose, limb, &b, way);
            former = miss;
            miss = goral_vec3_distance(gr_pose_point(pose, limb->middle, limb->tip, above),
                                       v_add(b.root, way));
        }
        if (pole.set && gr_pose_pin(pose, above, pole.value, &goal))
            gr_pose_turn_within(pose, limb->upper,
                                twist_to_pole(way, hinge, v_sub(goal, b.root), weight, length),
                                goral_quat_identity());
    }
    return length * fabsf(gr_pose_site(pose, above, -1).scale);
}

static goral_vec3 hinge_at_rest(const goral_pose *rest, const goral_ik_limb *limb) {
    gr_site top = gr_pose_site(rest, limb->upper, -1);
    goral_vec3 middle = gr_pose_site(rest, limb->middle, -1).position;
    goral_vec3 along = v_unit(v_sub(middle, top.position));
    goral_vec3 hinge =
        v_is_zero(limb->bend)
            ? v_cross(along, v_unit(v_sub(gr_pose_site(rest, limb->tip, -1).position, middle)))
            : v_cross(v_unit(limb->bend), along);
    if (v_length(hinge) < STRAIGHT / 10)
        hinge = v_cross(gr_perpendicular(along, v_axis(2, 1), v_axis(1, -1)), along);
    return q_unrotate(top.rotation, v_unit(hinge));
}

bool goral_pose_solve_limb(goral_pose *pose, const goral_ik_limb *limb, goral_ik_result *result,
                           goral_error *error) {
    if (!limb)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "limb is null");
    if (!gr_ik_check_joints(pose, (int32_t[]){limb->upper, limb->middle, limb->tip}, 3, false,
                            error) ||
        !gr_ik_check_target(&limb->target, error) ||
        !gr_check_numbers("pole", &limb->pole.value, limb->pole.set, sizeof(goral_vec3), error) ||
        !gr_check_numbers("bend", &limb->bend, 1, sizeof limb->bend, error) ||
        !gr_ik_check_optional("softness", limb->softness, 0.5f, error))
        return false;
    gr_bone_pair own = {limb->upper, limb->middle,
                        gr_pose_point(pose, limb->tip, (goral_vec3){0}, limb->middle),
                        hinge_at_rest(pose->skeleton->rest, limb), !v_is_zero(limb->bend)};
    float length = gr_limb_solve(pose, &own, &limb->target, limb->pole,
                                 gr_value_or(limb->softness, GR_USUAL_SOFTNESS));
    gr_ik_finish(pose, limb->tip, &limb->target, length, result);
    return true;
}

// One motion made for two rigs, against the same made for one and retargeted to the other.
#include "rig.h"

#define SECONDS 1.0f

// Well off the ground, so that no foot is planted.
static posture flail(const rig *r, float time) {
    float s = sinf(2 * GORAL_PI * time), legs = r->plan.thigh + r->plan.shin;
    posture p = {.travel = {0, 0, 2 * legs * time}, .shift.y = legs * (1.5f + 0.2f * s)};
    p.turns[GORAL_ROLE_HIPS] = turn_about(0.2f, 1, 0.1f, 0.8f * s);
    p.turns[GORAL_ROLE_HEAD] = turn_about(1, 1, 0, 0.5f * s);
    for (int side = 0; side < 2; side++) {
        float sign = side ? 1.0f : -1.0f;
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_ARM, side)] =
            turn_about(0.3f, 0.4f, sign, 0.6f + 0.5f * s);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_ARM, side)] = turn_about(0, sign, 0, 0.8f + 0.6f * s);
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_LEG, side)] =
            turn_about(1, 0, 0, 0.6f * sign * s - 0.3f);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_LEG, side)] = turn_about(1, 0, 0, 0.8f + 0.5f * s);
    }
    return p;
}

// The hips sink and come forward over feet that stay flat where they are.
static posture squat(const rig *r, float time) {
    float a = r->plan.thigh, b = r->plan.shin, bend = 0.2f + 0.6f * sinf(GORAL_PI * time);
    float thigh = -0.7f * bend, shin = bend;
    posture p = {
        .shift = {0, a * cosf(thigh) + b * cosf(shin) - a - b, a * sinf(thigh) + b * sinf(shin)}};
    for (int side = 0; side < 2; side++) {
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_LEG, side)] = turn_about(1, 0, 0, thigh);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_LEG, side)] = turn_about(1, 0, 0, shin - thigh);
        p.turns[sided(GORAL_ROLE_LEFT_FOOT, side)] = turn_about(1, 0, 0, -shin);
    }
    return p;
}

static goral_clip *retargeted(const rig *from, const rig *to,
                              posture (*motion)(const rig *r, float time)) {
    goral_humanoid *source = humanoid_of(from), *target = humanoid_of(to);
    goral_clip *clip = rig_clip(from, motion, SECONDS);
    goral_clip *made = goral_clip_retarget(clip, source, target, NULL);
    assert_non_null(made);
    goral_clip_release(clip);
    goral_humanoid_release(source);
    goral_humanoid_release(target);
    return made;
}

static goral_vec3 place_of(const rig *r, const goral_pose *pose, goral_role role) {
    return rig_placement(r, pose, r->roles[role]).position;
}

static goral_vec3 bone_of(const rig *r, const goral_pose *pose, goral_role role) {
    return goral_vec3_sub(place_of(r, pose, role + 1), place_of(r, pose, role));
}

static void assert_bones_alike(const rig *r, const goral_pose *got, const goral_pose *want) {
    static const goral_role bones[] = {GORAL_ROLE_LEFT_UPPER_ARM, GORAL_ROLE_LEFT_LOWER_ARM,
                                       GORAL_ROLE_LEFT_UPPER_LEG, GORAL_ROLE_LEFT_LOWER_LEG};
    for (size_t i = 0; i < 2 * COUNT_OF(bones); i++) {
        goral_role role = sided(bones[i / 2], i % 2);
        if (r->roles[role + 1] < 0)
            continue;
        goral_vec3 a = bone_of(r, got, role), b = bone_of(r, want, role);
        float length = goral_vec3_length(b), gap = goral_vec3_distance(a, b) / length;
        assert_near(goral_vec3_length(a) / length, 1, 0.01);
        if (gap > 0.15f)
            fail_msg("seed %d: %s is %g radians out", (int)r->plan.seed, goral_role_name(role),
                     (double)gap);
    }
}

TEST(limbs_point_alike_and_travel_goes_by_the_legs_across_proportions_axes_and_rest_poses) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        rig *from = rig_create(telling_plan(seed + 100)), *to = rig_create(telling_plan(seed));
        goral_clip *clip = retargeted(from, to, flail), *ideal = rig_clip(to, flail, SECONDS);
        const goral_skeleton *skeleton = goral_model_skeleton(to->model);
        goral_pose *got = goral_pose_create(skeleton, NULL, NULL);
        goral_pose *want = goral_pose_create(skeleton, NULL, NULL);
        float legs = to->plan.thigh + to->plan.shin;
        for (int i = 0; i <= 10; i++) {
            goral_pose_sample(got, clip, SECONDS * (float)i / 10);
            goral_pose_sample(want, ideal, SECONDS * (float)i / 10);
            assert_bones_alike(to, got, want);
            assert_near(goral_vec3_distance(place_of(to, got, GORAL_ROLE_HIPS),
                                            place_of(to, want, GORAL_ROLE_HIPS)),
                        0, 0.1f * legs);
        }
        assert_string_equal(goral_clip_get_info(clip).events[0].name, "step");
        assert_near(goral_clip_get_info(clip).duration, SECONDS, 0);
        goral_pose_destroy(got);
        goral_pose_destroy(want);
        goral_clip_release(clip);
        goral_clip_release(ideal);
        rig_destroy(from);
        rig_destroy(to);
    }
}

TEST(planted_feet_stay_planted_on_the_ground) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        rig *from = rig_create(telling_plan(seed + 200)), *to = rig_create(telling_plan(seed));
        goral_clip *clip = retargeted(from, to, squat);
        goral_pose *pose = goral_pose_create(goral_model_skeleton(to->model), NULL, NULL);
        goral_pose_sample(pose, clip, 0);
        goral_vec3 first = place_of(to, pose, GORAL_ROLE_LEFT_FOOT);
        assert_near(first.y, to->plan.ankle, 0.01);
        for (int i = 1; i <= 17; i++) {
            goral_pose_sample(pose, clip, SECONDS * (float)i / 17);
            assert_near(goral_vec3_distance(place_of(to, pose, GORAL_ROLE_LEFT_FOOT), first), 0,
                        0.002);
        }
        goral_pose_destroy(pose);
        goral_clip_release(clip);
        rig_destroy(from);
        rig_destroy(to);
    }
}

// It leans a long way over, on a root that stays where it is.
static posture lunge(const rig *r, float time) {
    return (posture){.shift.z = r->plan.thigh * time};
}

TEST(a_clip_that_stays_in_place_still_does_so_for_root_motion) {
    rig *from = rig_create(plain_plan()), *to = rig_create(plain_plan());
    goral_clip *clip = retargeted(from, to, lunge), *travelling = retargeted(from, to, flail);
    goral_graph *graph = goral_graph_create(
        &(goral_graph_desc){goral_model_skeleton(to->model),
                            (goral_named_clip[]){{.clip = clip}, {.clip = travelling}}, 2,
                            .root_motion = GORAL_ROOT_MOTION_GROUND},
        NULL);
    goral_animator *animator = goral_animator_create(graph, NULL, NULL);
    assert_true(goral_animator_play(animator, &(goral_play){.clip = "motion"}, NULL));
    assert_true(goral_animator_update(animator, 0.9, NULL));
    assert_near(goral_vec3_length(goral_animator_root_motion(animator).position), 0, 1e-6);
    goral_animator_destroy(animator);
    goral_graph_release(graph);
    goral_clip_release(travelling);
    goral_clip_release(clip);
    rig_destroy(from);
    rig_destroy(to);
}

TEST(adapting_pairs_one_rig_by_name_and_retargets_another) {
    rig_plan plan = plain_plan();
    rig *from = rig_create(plan);
    goral_clip *clip = rig_clip(from, flail, SECONDS);
    for (int other_axes = 0; other_axes < 2; other_axes++) {
        plan.seed++;
        plan.odd_axes = other_axes;
        rig *to = rig_create(plan);
        goral_clip *adapted = goral_clip_adapt(clip, from->model, to->model, NULL);
        goral_clip *ideal = rig_clip(to, flail, SECONDS);
        const goral_skeleton *skeleton = goral_model_skeleton(to->model);
        goral_pose *got = goral_pose_create(skeleton, NULL, NULL);
        goral_pose *want = goral_pose_create(skeleton, NULL, NULL);
        assert_true(goral_pose_sample(got, adapted, 0.3f) && goral_pose_sample(want, ideal, 0.3f));
        assert_bones_alike(to, got, want);
        assert_null(goral_clip_adapt(clip, to->model, from->model, NULL));
        goral_pose_destroy(got);
        goral_pose_destroy(want);
        goral_clip_release(adapted);
        goral_clip_release(ideal);
        rig_destroy(to);
    }
    goral_clip_release(clip);
    rig_destroy(from);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            limbs_point_alike_and_travel_goes_by_the_legs_across_proportions_axes_and_rest_poses),
        cmocka_unit_test(planted_feet_stay_planted_on_the_ground),
        cmocka_unit_test(a_clip_that_stays_in_place_still_does_so_for_root_motion),
        cmocka_unit_test(adapting_pairs_one_rig_by_name_and_retargets_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

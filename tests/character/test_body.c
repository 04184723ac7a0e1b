// Limbs, the gaze and the whole body by roles, on seeded rigs. Places are in body space.
#include "math/algebra.h"
#include "rig.h"
#include "support/stage.h"

#include <goral/character/body.h>

enum {
    RIGS = 24
};

typedef struct person {
    rig *r;
    goral_humanoid *humanoid;
    goral_pose *pose, *rest;
} person;

static person person_of(rig_plan plan) {
    plan.no_hands = false;
    person p = {.r = rig_create(plan)};
    p.humanoid = humanoid_of(p.r);
    p.pose = goral_pose_create(goral_model_skeleton(p.r->model), NULL, NULL);
    p.rest = goral_pose_create(goral_model_skeleton(p.r->model), NULL, NULL);
    return p;
}

static void free_person(person p) {
    goral_pose_destroy(p.pose);
    goral_pose_destroy(p.rest);
    goral_humanoid_release(p.humanoid);
    rig_destroy(p.r);
}

static goral_transform now(const person *p, goral_role role) {
    return rig_placement(p->r, p->pose, p->r->roles[role]);
}

static goral_vec3 at_rest(const person *p, goral_role role) {
    return rig_placement(p->r, p->rest, p->r->roles[role]).position;
}

static goral_body_target target_at(const person *p, goral_role role, goral_vec3 place) {
    return (goral_body_target){role, .target.position =
                                         v_scale(rig_direction(p->r, place), p->r->plan.unit)};
}

static float away(const person *p, goral_role role, goral_vec3 place) {
    return goral_vec3_distance(now(p, role).position, place);
}

static goral_vec3 within(test_random *random, float reach) {
    goral_vec3 v;
    v.x = random_between(random, -reach, reach);
    v.y = random_between(random, -reach, reach);
    v.z = random_between(random, -reach, reach);
    return v;
}

static void assert_limbs_are_sound(const person *p) {
    const rig_plan *plan = &p->r->plan;
    for (int side = 0; side < 2; side++) {
        goral_transform thigh = now(p, sided(GORAL_ROLE_LEFT_UPPER_LEG, side));
        goral_transform arm = now(p, sided(GORAL_ROLE_LEFT_UPPER_ARM, side));
        goral_vec3 knee = now(p, sided(GORAL_ROLE_LEFT_LOWER_LEG, side)).position;
        goral_vec3 elbow = now(p, sided(GORAL_ROLE_LEFT_LOWER_ARM, side)).position;
        goral_vec3 shin = v_sub(now(p, sided(GORAL_ROLE_LEFT_FOOT, side)).position, knee);
        goral_vec3 forearm = v_sub(now(p, sided(GORAL_ROLE_LEFT_HAND, side)).position, elbow);
        assert_near(goral_vec3_distance(thigh.position, knee), plan->thigh, 1e-3);
        assert_near(v_length(shin), plan->shin, 1e-3);
        assert_near(goral_vec3_distance(arm.position, elbow), plan->upper_arm, 1e-3);
        assert_near(v_length(forearm), plan->forearm, 1e-3);
        // In the T-pose's axes a shin goes only back, and a forearm only forward.
        assert_true(q_unrotate(thigh.rotation, shin).z < 2e-3f);
        assert_true(q_unrotate(arm.rotation, forearm).z > -2e-3f);
    }
}

static bool solve(const person *p, goral_body_ik ik, goral_ik_result *results) {
    goral_pose_reset(p->pose);
    return goral_humanoid_solve(p->humanoid, p->pose, &ik, results, NULL);
}

static void assert_feet_stay(const person *p) {
    for (int side = 0; side < 2; side++) {
        goral_role foot = sided(GORAL_ROLE_LEFT_FOOT, side);
        assert_near(away(p, foot, at_rest(p, foot)), 0, 2e-3);
        assert_vec3(q_turn(now(p, foot).rotation), 0, 0, 0, 5e-3);
    }
}

static goral_vec3 center_of(const person *p, const goral_pose *pose) {
    return v_scale(q_unrotate(p->r->plan.frame, goral_humanoid_center_of_mass(p->humanoid, pose)),
                   1 / p->r->plan.unit);
}

TEST(a_hand_or_foot_reaches_its_target_and_no_knee_or_elbow_flips) {
    test_random random = {1};
    for (uint64_t seed = 0; seed < RIGS; seed++) {
        person p = person_of(telling_plan(seed));
        for (int i = 0; i < 16; i++) {
            goral_role role = sided(i % 4 < 2 ? GORAL_ROLE_LEFT_HAND : GORAL_ROLE_LEFT_FOOT, i % 2);
            const rig_plan *plan = &p.r->plan;
            float length = i % 4 < 2 ? plan->upper_arm + plan->forearm : plan->thigh + plan->shin;
            goral_vec3 way = v_unit(within(&random, 1));
            goral_vec3 place =
                v_step(at_rest(&p, role - 2), way, length * random_between(&random, 0.4f, 0.95f));
            goral_quat turn = q_of_turn(within(&random, 1));
            goral_body_target target = target_at(&p, role, place);
            target.target.rotation = q_seen(q_inverse(plan->frame), turn);
            goral_ik_result result;
            assert_true(goral_humanoid_reach(p.humanoid, p.pose, &target, &result, NULL));
            assert_true(result.reached);
            assert_near(away(&p, role, place), 0, 1e-3);
            // The stance of a foot or a hand is measured, and so is right only to a few degrees.
            assert_near(v_length(q_turn(q_mul(now(&p, role).rotation, q_inverse(turn)))), 0, 0.12);
            assert_limbs_are_sound(&p);
        }
        free_person(p);
    }
}

TEST(a_look_turns_the_head_most_and_the_spine_a_little) {
    for (uint64_t seed = 0; seed < RIGS; seed++) {
        person p = person_of(telling_plan(seed));
        goral_vec3 place = {4, 2.5f, 3};
        goral_ik_result result;
        goral_gaze gaze = {.target = target_at(&p, GORAL_ROLE_HEAD, place).target.position};
        assert_true(goral_humanoid_look(p.humanoid, p.pose, &gaze, &result, NULL) &&
                    result.reached);
        goral_transform head = now(&p, GORAL_ROLE_HEAD);
        goral_vec3 way = v_unit(v_sub(place, head.position));
        assert_vec3(q_rotate(head.rotation, v_axis(2, 1)), way.x, way.y, way.z, 0.02);
        float spine = q_turn(now(&p, GORAL_ROLE_SPINE).rotation).y;
        assert_true(spine > 0 && spine < 0.4f * q_turn(head.rotation).y);
        assert_near(away(&p, GORAL_ROLE_HIPS, at_rest(&p, GORAL_ROLE_HIPS)), 0, 1e-5);
        free_person(p);
    }
}

TEST(reaching_far_bends_the_spine_and_shifts_the_hips_while_the_feet_stay) {
    for (uint64_t seed = 0; seed < RIGS; seed++) {
        person p = person_of(telling_plan(seed));
        const rig_plan *plan = &p.r->plan;
        goral_vec3 place = {0.15f, 0.45f * (plan->thigh + plan->shin), 0.45f};
        goral_body_target target = target_at(&p, GORAL_ROLE_LEFT_HAND, place);
        assert_true(goral_vec3_distance(place, at_rest(&p, GORAL_ROLE_LEFT_UPPER_ARM)) >
                    1.1f * (plan->upper_arm + plan->forearm));
        goral_ik_result result;
        assert_true(solve(&p, (goral_body_ik){&target, .target_count = 1}, &result));
        assert_near(away(&p, GORAL_ROLE_LEFT_HAND, place), 0, 2e-3);
        assert_true(result.reached);
        goral_quat bend =
            q_mul(q_inverse(now(&p, GORAL_ROLE_HIPS).rotation), now(&p, GORAL_ROLE_SPINE).rotation);
        assert_true(q_turn(bend).x > 0.02f);
        assert_true(away(&p, GORAL_ROLE_HIPS, at_rest(&p, GORAL_ROLE_HIPS)) > 0.01f);
        assert_feet_stay(&p);
        assert_limbs_are_sound(&p);
        free_person(p);
    }
}

TEST(the_weight_stays_over_the_feet_whatever_the_hands_want) {
    test_random random = {2};
    for (uint64_t seed = 0; seed < RIGS; seed++) {
        person p = person_of(telling_plan(seed));
        for (int i = 0; i < 6; i++) {
            goral_body_target targets[2];
            goral_ik_result results[2];
            goral_vec3 place = v_add(within(&random, 2.5f), v_axis(1, 1.5f));
            for (int side = 0; side < 2; side++)
                targets[side] = target_at(&p, sided(GORAL_ROLE_LEFT_HAND, side), place);
            assert_true(solve(&p, (goral_body_ik){targets, .target_count = 2}, results));
            assert_near(results[0].miss / p.r->plan.unit, away(&p, GORAL_ROLE_LEFT_HAND, place),
                        1e-3);
            goral_vec3 center = center_of(&p, p.pose);
            assert_true(fabsf(center.x) < p.r->plan.hip_width / 2 + 0.08f);
            assert_true(center.z > -0.08f && center.z < 1.45f * p.r->plan.foot);
            assert_feet_stay(&p);
            assert_limbs_are_sound(&p);
        }
        free_person(p);
    }
}

TEST(with_no_balance_it_leans_out_further) {
    person p = person_of(plain_plan());
    goral_body_target target = target_at(&p, GORAL_ROLE_RIGHT_HAND, (goral_vec3){0, 1.2f, 3});
    assert_true(solve(&p, (goral_body_ik){&target, 1, .balance = GORAL_SET(0)}, NULL));
    assert_true(center_of(&p, p.pose).z > 0.35f);
    free_person(p);
}

TEST(lifting_a_foot_puts_the_weight_on_the_other) {
    person p = person_of(plain_plan());
    goral_vec3 place = {0.2f, 0.5f, 0.2f};
    goral_body_target target = target_at(&p, GORAL_ROLE_LEFT_FOOT, place);
    assert_true(solve(&p, (goral_body_ik){&target, .target_count = 1}, NULL));
    assert_near(away(&p, GORAL_ROLE_LEFT_FOOT, place), 0, 1e-3);
    assert_near(center_of(&p, p.pose).x, -0.09, 0.06);
    free_person(p);
}

// The targets are where a posture that a person could take has those parts.
static posture stooping(const rig *r, float time) {
    (void)time;
    posture p = {.shift = {0.02f, -0.2f * r->plan.thigh, -0.1f}};
    p.turns[GORAL_ROLE_HIPS] = q_of_turn((goral_vec3){0.3f, 0.3f, 0});
    p.turns[GORAL_ROLE_SPINE] = q_of_turn((goral_vec3){0.25f, 0.1f, 0.1f});
    p.turns[GORAL_ROLE_HEAD] = q_of_turn((goral_vec3){-0.3f, 0.2f, 0});
    for (int side = 0; side < 2; side++) {
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_LEG, side)] = q_about(0, side ? -0.8f : -1.1f);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_LEG, side)] = q_about(0, 0.9f);
        p.turns[sided(GORAL_ROLE_LEFT_UPPER_ARM, side)] = q_about(2, side ? 1.0f : 0.4f);
        p.turns[sided(GORAL_ROLE_LEFT_LOWER_ARM, side)] = q_about(1, side ? 1.0f : -1.2f);
    }
    return p;
}

TEST(hands_feet_head_and_hips_all_meet_their_targets_at_once) {
    static const goral_role roles[] = {GORAL_ROLE_HIPS,      GORAL_ROLE_HEAD,
                                       GORAL_ROLE_LEFT_HAND, GORAL_ROLE_RIGHT_HAND,
                                       GORAL_ROLE_LEFT_FOOT, GORAL_ROLE_RIGHT_FOOT};
    for (uint64_t seed = 0; seed < RIGS; seed++) {
        person p = person_of(telling_plan(seed));
        goral_clip *clip = rig_clip(p.r, stooping, 1.0f / 60);
        goral_pose_sample(p.pose, clip, 0);
        goral_transform wanted[6];
        goral_body_target targets[6];
        goral_ik_result results[6];
        for (int i = 0; i < 6; i++) {
            wanted[i] = now(&p, roles[i]);
            targets[i] = target_at(&p, roles[i], wanted[i].position);
            targets[i].target.rotation = q_seen(q_inverse(p.r->plan.frame), wanted[i].rotation);
        }
        assert_true(solve(&p, (goral_body_ik){targets, 6, .balance = GORAL_SET(0)}, results));
        for (int i = 0; i < 6; i++) {
            assert_true(results[i].reached);
            assert_near(away(&p, roles[i], wanted[i].position), 0, i < 2 ? 0.01 : 1e-3);
            assert_near(
                v_length(q_turn(q_mul(now(&p, roles[i]).rotation, q_inverse(wanted[i].rotation)))),
                0, 0.12);
        }
        assert_limbs_are_sound(&p);
        goral_clip_release(clip);
        free_person(p);
    }
}

TEST(a_stiff_or_limited_spine_bends_less) {
    person p = person_of(plain_plan());
    goral_body_target target = target_at(&p, GORAL_ROLE_LEFT_HAND, (goral_vec3){0.1f, 0.1f, 0.5f});
    const goral_role_limit limits[] = {{GORAL_ROLE_SPINE, .stiffness = 0},
                                       {GORAL_ROLE_SPINE, .stiffness = 1},
                                       {GORAL_ROLE_SPINE, .cone = GORAL_SET(0.1f)}};
    float bends[3];
    for (int i = 0; i < 3; i++) {
        assert_true(solve(&p, (goral_body_ik){&target, 1, &limits[i], .limit_count = 1}, NULL));
        bends[i] = q_turn(goral_pose_joint(p.pose, rig_joint(p.r, GORAL_ROLE_SPINE)).rotation).x;
    }
    assert_true(bends[0] > 0.2f);
    assert_near(bends[1], 0, 1e-3);
    assert_near(bends[2], 0.1, 0.02);
    free_person(p);
}

// A hand's target spirals out from the chest to beyond reach, 5 mm at a time.
TEST(a_small_change_in_a_target_makes_a_small_change_in_the_body) {
    for (uint64_t seed = 0; seed < 3; seed++) {
        person p = person_of(seed ? telling_plan(seed) : plain_plan());
        goral_vec3 former[ROLES],
            place = v_add(at_rest(&p, GORAL_ROLE_LEFT_UPPER_ARM), v_axis(2, 0.3f));
        for (int step = 0; step < 400; step++) {
            float angle = (float)step / 70;
            place = v_step(place, v_unit((goral_vec3){cosf(angle), -sinf(angle), 0.4f}), 0.005f);
            goral_body_target target = target_at(&p, GORAL_ROLE_LEFT_HAND, place);
            assert_true(solve(&p, (goral_body_ik){&target, .target_count = 1}, NULL));
            for (goral_role role = 0; role < (goral_role)ROLES; role++) {
                if (p.r->roles[role] < 0)
                    continue;
                assert_near(step ? away(&p, role, former[role]) : 0, 0, 0.035);
                former[role] = now(&p, role).position;
            }
        }
        free_person(p);
    }
}

TEST(a_wrong_target_is_refused) {
    person p = person_of(plain_plan());
    goral_error error;
    goral_body_target targets[] = {
        {.role = GORAL_ROLE_SPINE}, {.role = GORAL_ROLE_HEAD}, {.role = GORAL_ROLE_HEAD}};
    assert_false(goral_humanoid_reach(p.humanoid, p.pose, &targets[1], NULL, &error));
    assert_contains(error.message, "a hand or a foot");
    assert_false(goral_humanoid_solve(p.humanoid, p.pose,
                                      &(goral_body_ik){targets, .target_count = 1}, NULL, &error));
    assert_contains(error.message, "can have targets");
    assert_false(goral_humanoid_solve(
        p.humanoid, p.pose, &(goral_body_ik){targets + 1, .target_count = 2}, NULL, &error));
    assert_contains(error.message, "head has two targets");
    person other = person_of(plain_plan());
    assert_false(
        goral_humanoid_look(p.humanoid, other.pose, &(goral_gaze){.target.z = 1}, NULL, &error));
    assert_contains(error.message, "not of the humanoid's skeleton");
    free_person(other);
    free_person(p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_or_foot_reaches_its_target_and_no_knee_or_elbow_flips),
        cmocka_unit_test(a_look_turns_the_head_most_and_the_spine_a_little),
        cmocka_unit_test(reaching_far_bends_the_spine_and_shifts_the_hips_while_the_feet_stay),
        cmocka_unit_test(the_weight_stays_over_the_feet_whatever_the_hands_want),
        cmocka_unit_test(with_no_balance_it_leans_out_further),
        cmocka_unit_test(lifting_a_foot_puts_the_weight_on_the_other),
        cmocka_unit_test(hands_feet_head_and_hips_all_meet_their_targets_at_once),
        cmocka_unit_test(a_stiff_or_limited_spine_bends_less),
        cmocka_unit_test(a_small_change_in_a_target_makes_a_small_change_in_the_body),
        cmocka_unit_test(a_wrong_target_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

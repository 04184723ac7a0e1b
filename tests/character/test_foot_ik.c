// Foot IK over an animation that was made for level ground: a walker's, in a flat world.
#include "trail.h"

#include <goral/character/walker.h>

typedef struct stroll {
    rig *r;
    goral_humanoid *humanoid;
    goral_physics *flat, *physics;
    goral_walker *animation;
    goral_foot_ik *ik;
    goral_foot_ik_step step;
    float haste; // how much faster the model goes than its animation
    float lift;  // of the model, above the ground
    judge judge;
    int footfalls;
} stroll;

// It takes the world.
static stroll start(uint64_t seed, goral_physics *physics, float speed) {
    rig *r = rig_create(walking_plan(seed));
    goral_humanoid *humanoid = humanoid_of(r);
    goral_pose *pose = goral_pose_create(goral_model_skeleton(r->model), NULL, NULL);
    stroll s = {r,
                humanoid,
                new_terrain(FLAT, 0),
                physics,
                goral_walker_create(humanoid, &(goral_walker_desc){.velocity.z = speed}, NULL),
                goral_foot_ik_create(humanoid, NULL),
                {pose, .ground.physics = physics, .seconds = STEP},
                1,
                .judge = {r, .physics = physics}};
    assert_true(goral_walker_place(s.animation, standing_at(r, VEC(0, 0, 0), 0), NULL));
    return s;
}

static void finish(stroll s) {
    goral_foot_ik_destroy(s.ik);
    goral_walker_destroy(s.animation);
    goral_pose_destroy(s.step.pose);
    goral_humanoid_release(s.humanoid);
    goral_physics_destroy(s.flat);
    goral_physics_destroy(s.physics);
    rig_destroy(s.r);
}

static goral_transform animate(const stroll *s) {
    assert_true(goral_walker_update(s->animation, &(goral_ground){.physics = s->flat}, STEP, NULL));
    assert_true(goral_walker_pose(s->animation, s->step.pose));
    return goral_walker_get_state(s->animation).transform;
}

// The model rests on the ground as a ball would, which is how a mover carries one.
static void go(stroll *s, float seconds) {
    for (long i = lroundf(seconds / STEP); i > 0; i--) {
        goral_physics_step(s->physics, STEP);
        goral_transform t = animate(s);
        t.position = v_scale(v_level(t.position), s->haste);
        if (s->judge.platform.index) {
            goral_transform base = goral_body_transform(s->physics, s->judge.platform);
            t.position = v_add(base.position, q_rotate(base.rotation, t.position));
            t.rotation = q_mul(base.rotation, t.rotation);
        }
        goral_probe ball = {{GORAL_FORM_SPHERE, .radius = 0.2f},
                            .position = {t.position.x, 10.2f, t.position.z}};
        goral_touch touch;
        assert_true(goral_physics_cast(s->physics, &ball, v_axis(1, -20), NULL, &touch));
        t.position.y = 10 - touch.distance + s->lift;
        s->step.transform = t;
        assert_true(goral_foot_ik_update(s->ik, &s->step, NULL));
        s->footfalls += goral_foot_ik_foot(s->ik, 0).landed + goral_foot_ik_foot(s->ik, 1).landed;
        judge_frame(&s->judge, s->step.pose, t);
    }
}

static gr_frame part(const stroll *s, goral_role role) {
    return role_in_world(s->r, s->step.pose, s->step.transform, role);
}

TEST(feet_are_planted_on_any_ground_even_if_the_clip_does_not_match_the_speed) {
    for (int seed = 0; seed < 2 * TERRAINS; seed++) {
        stroll s =
            start((uint64_t)seed, new_terrain((terrain)(seed % TERRAINS), (uint64_t)seed), 0.8f);
        s.haste = seed < TERRAINS ? 1.1f : 0.85f;
        go(&s, 7);
        const verdict *v = &s.judge.verdict;
        if (seed % TERRAINS == STAIRS_UP) // toes that meet a riser are pushed back
            assert_true(v->worst_slide < 0.035f && v->sunk < 0.01f);
        else
            assert_planted(v, "seed", seed);
        assert_in_range(s.footfalls, 9, 12);
        assert_true(v->airborne < (seed % TERRAINS == STAIRS_DOWN ? 0.7f : 0.15f));
        assert_true(v->foot_acceleration < 400 && v->head_acceleration < 60);
        finish(s);
    }
}

TEST(with_no_weight_the_same_feet_slide_and_sink) {
    stroll s = start(0, new_terrain(ROUGH, 0), 0.8f);
    s.haste = 1.2f;
    s.step.weight = (goral_optional_float)GORAL_SET(0);
    go(&s, 7);
    assert_true(s.judge.verdict.worst_slide > 0.05f && s.judge.verdict.sunk > 0.05f);
    finish(s);
}

TEST(standing_feet_fit_the_slope_and_the_hips_come_down_to_the_lower) {
    goral_physics *physics = new_world();
    goral_collider_create(physics, (goral_body){0},
                          &(goral_collider_desc){{GORAL_FORM_PLANE, .size = {9, 0, 9}},
                                                 .rotation = q_about(2, 0.4f)});
    stroll s = start(0, physics, 0), level = start(0, new_terrain(FLAT, 0), 0);
    go(&s, 1);
    go(&level, 1);
    for (int side = 0; side < 2; side++) {
        goral_foot foot = goral_foot_ik_foot(s.ik, side);
        assert_true(foot.planted);
        assert_vec3(foot.normal, -sinf(0.4f), cosf(0.4f), 0, 0.01);
        assert_vec3(q_rotate(part(&s, sided(GORAL_ROLE_LEFT_FOOT, side)).rotation, v_axis(1, 1)),
                    -sinf(0.4f), cosf(0.4f), 0, 0.02);
    }
    assert_true(part(&s, GORAL_ROLE_HIPS).position.y <
                part(&level, GORAL_ROLE_HIPS).position.y - 0.02f);
    assert_planted(&s.judge.verdict, "slope", 0);
    finish(s);
    finish(level);
}

TEST(the_feet_let_go_in_a_jump_and_take_hold_after_it) {
    stroll s = start(0, new_terrain(FLAT, 0), 0);
    go(&s, 0.5f);
    float ankle = part(&s, GORAL_ROLE_LEFT_FOOT).position.y;
    s.step.airborne = true;
    for (int i = 1; i <= 30; i++) {
        s.lift = 0.3f * (1 - (float)((i - 15) * (i - 15)) / 225);
        go(&s, STEP);
        assert_false(goral_foot_ik_foot(s.ik, 0).planted);
        if (i > 8)
            assert_near(part(&s, GORAL_ROLE_LEFT_FOOT).position.y, ankle + s.lift, 1e-3);
    }
    s.step.airborne = false;
    go(&s, 0.5f);
    assert_int_equal(s.footfalls, 2);
    assert_near(part(&s, GORAL_ROLE_LEFT_FOOT).position.y, ankle, 2e-3);
    finish(s);
}

TEST(feet_stay_put_on_a_platform_that_moves_and_turns) {
    for (int walks = 0; walks < 2; walks++) {
        stroll s = start(0, new_world(), 0.8f * (float)walks);
        s.judge.platform = add_platform(s.physics, VEC(1, 0.4, -0.5), 0.3f);
        s.haste = 1.1f;
        go(&s, 4);
        assert_planted(&s.judge.verdict, "walks", walks);
        assert_in_range(s.footfalls, walks ? 5 : 0, walks ? 9 : 0);
        finish(s);
    }
}

enum {
    KEYS = 121
};

// Two seconds of the animation, on the spot, with the times at which its left foot is down.
static goral_clip *bake(const stroll *s, bool *is_down) {
    static goral_vec3 positions[MOST_NODES][KEYS];
    static goral_quat rotations[MOST_NODES][KEYS];
    goral_channel channels[2 * MOST_NODES];
    float times[KEYS];
    for (int key = -180; key < KEYS; key++) {
        animate(s);
        for (int32_t joint = 0; key >= 0 && joint < s->r->count; joint++) {
            goral_transform local = goral_pose_joint(s->step.pose, joint);
            positions[joint][key] = local.position;
            rotations[joint][key] = local.rotation;
            times[key] = (float)key * STEP;
            is_down[key] = goral_walker_get_state(s->animation).feet[0].planted;
        }
    }
    for (int32_t i = 0; i < 2 * s->r->count; i++)
        channels[i] = (goral_channel){i / 2, (goral_channel_path)(i % 2), .times = times, KEYS,
                                      i % 2 ? &rotations[i / 2]->x : &positions[i / 2]->x};
    return goral_clip_create(goral_model_skeleton(s->r->model),
                             &(goral_clip_desc){"walk", channels, .channel_count = 2 * s->r->count},
                             NULL);
}

TEST(the_contacts_and_the_speed_of_a_clip_are_found) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        stroll s = start(seed, new_world(), 1.1f);
        bool is_down[KEYS];
        goral_clip *clip = bake(&s, is_down);
        goral_foot_contact contacts[8];
        goral_clip_gait gait;
        assert_true(goral_clip_find_contacts(clip, s.humanoid, contacts, 8, &gait, NULL));
        assert_vec3(v_scale(q_unrotate(s.r->plan.frame, gait.velocity), 1 / s.r->plan.unit), 0, 0,
                    1.1, 0.08);
        assert_in_range(gait.contact_count, 4, 6);
        int wrong = 0;
        for (int key = 0; key < KEYS; key++) {
            float time = (float)key * STEP;
            bool is_found = false;
            for (const goral_foot_contact *c = contacts; c < contacts + gait.contact_count; c++)
                is_found |= !c->side && (c->begin < c->end ? time >= c->begin && time <= c->end
                                                           : time >= c->begin || time <= c->end);
            wrong += is_found != is_down[key];
        }
        assert_in_range(wrong, 0, KEYS / 10);
        goral_clip_release(clip);
        finish(s);
    }
}

TEST(a_wrong_step_is_refused) {
    stroll s = start(0, new_world(), 0);
    goral_error error;
    assert_false(goral_foot_ik_update(s.ik, &s.step, &error));
    assert_contains(error.message, "scale");
    s.step.transform = goral_transform_identity();
    s.step.seconds = 0;
    assert_false(goral_foot_ik_update(s.ik, &s.step, &error));
    assert_contains(error.message, "seconds");
    assert_null(goral_foot_ik_create(NULL, &error));
    finish(s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(feet_are_planted_on_any_ground_even_if_the_clip_does_not_match_the_speed),
        cmocka_unit_test(with_no_weight_the_same_feet_slide_and_sink),
        cmocka_unit_test(standing_feet_fit_the_slope_and_the_hips_come_down_to_the_lower),
        cmocka_unit_test(the_feet_let_go_in_a_jump_and_take_hold_after_it),
        cmocka_unit_test(feet_stay_put_on_a_platform_that_moves_and_turns),
        cmocka_unit_test(the_contacts_and_the_speed_of_a_clip_are_found),
        cmocka_unit_test(a_wrong_step_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

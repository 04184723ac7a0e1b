// A walker that scrambles, touches walls, and is shoved.
#include "tumble.h"

typedef struct climb {
    goral_scene *scene;
    rig *r;
    goral_object person;
    goral_walker *walker;
    goral_vec3 held_at[2];
    bool held[2];
    float worst_slide;
    int holds, on_three, on_fewer;
} climb;

static climb begin(uint64_t seed, goral_walker_desc desc) {
    climb c = {new_scene(), .r = rig_create(walking_plan(seed))};
    add_slab(goral_scene_physics(c.scene), VEC(0, 0, 0), VEC(40, 1, 40));
    c.person = add_person(c.scene, c.r->model, NULL);
    c.walker = goral_object_walker(c.scene, c.person);
    assert_true(goral_walker_set(c.walker, &desc, NULL));
    return c;
}

static void end(const climb *c) {
    goral_scene_destroy(c->scene);
    rig_destroy(c->r);
}

// A hold is judged by where the wrist is seen, from its first step to its last.
static goral_walker_state step(climb *c) {
    run_steps(c->scene, 1);
    goral_walker_state now = goral_walker_get_state(c->walker);
    for (int side = 0; side < 2; side++) {
        goral_vec3 wrist = joint_in_world(c->scene, c->person, side ? "rightHand" : "leftHand");
        if (now.hands[side].planted && c->held[side]) {
            c->worst_slide = fmaxf(c->worst_slide, goral_vec3_distance(wrist, c->held_at[side]));
        } else if (now.hands[side].planted) {
            c->held_at[side] = wrist;
            c->holds++;
            assert_near(goral_vec3_distance(wrist, now.hands[side].position), 0, 0.02);
        }
        c->held[side] = now.hands[side].planted;
    }
    return now;
}

static void with_hands(uint64_t *seed) {
    while (walking_plan(*seed).no_hands)
        ++*seed;
}

TEST(three_points_hold_on_a_steep_slope_and_the_hands_do_not_slide) {
    for (uint64_t seed = 0; seed < 12; seed++) {
        with_hands(&seed);
        float slope = 0.76f + 0.04f * (float)(seed % 4), top = 4 * goral_sin(slope),
              crest = 1.5f + 4 * goral_cos(slope);
        climb c = begin(seed, (goral_walker_desc){&VEC(0, 0, 7), 1, .slope_limit = GORAL_SET(1),
                                                  .scrambles = true});
        goral_physics *physics = goral_scene_physics(c.scene);
        goral_collider_create(physics, (goral_body){0},
                              &(goral_collider_desc){{GORAL_FORM_PLANE, .size = {4, 1, 4}},
                                                     {0, top / 2, (1.5f + crest) / 2},
                                                     .rotation = q_about(0, -slope)});
        add_slab(physics, VEC(0, top, crest + 3), VEC(4, 0.1, 6));
        goral_walker_state now = step(&c);
        for (int i = 0; i < 2400 && now.status != GORAL_WALKER_ARRIVED; i++) {
            now = step(&c);
            int points = now.feet[0].planted + now.feet[1].planted + now.hands[0].planted +
                         now.hands[1].planted;
            if (now.transform.position.y > 0.5f && now.transform.position.y < top - 1.1f)
                *(points >= 3 && now.scrambling ? &c.on_three : &c.on_fewer) += 1;
        }
        assert_int_equal(now.status, GORAL_WALKER_ARRIVED);
        assert_true(c.on_three > 200);
        assert_int_equal(c.on_fewer, 0);
        assert_near(c.worst_slide, 0, 0.005);
        assert_false(now.scrambling || now.hands[0].planted || now.hands[1].planted);
        end(&c);
    }
}

TEST(a_hand_goes_along_a_wall_on_either_side_and_lets_go_at_its_end) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        with_hands(&seed);
        climb c = begin(seed, (goral_walker_desc){&VEC(0, 0, 8), 1, .speed = GORAL_SET(0.6f),
                                                  .touches_walls = true});
        int side = (int)(seed % 2), touching = 0;
        step(&c);
        goral_vec3 shoulder =
            joint_in_world(c.scene, c.person, side ? "rightUpperArm" : "leftUpperArm");
        float gap =
            fabsf(shoulder.x) +
            0.55f * goral_vec3_distance(shoulder, joint_in_world(c.scene, c.person,
                                                                 side ? "rightHand" : "leftHand"));
        add_slab(goral_scene_physics(c.scene), VEC((side ? -1 : 1) * (gap + 0.5f), 3, 3.5),
                 VEC(1, 3, 5));
        for (int i = 0; i < 1000; i++) {
            goral_walker_state now = step(&c);
            assert_false(now.hands[!side].planted);
            if (now.hands[side].planted)
                assert_near(fabsf(now.hands[side].position.x), gap - 0.03f, 0.02);
            touching += now.hands[side].planted;
        }
        assert_true(c.holds >= 6 && touching > 200 && !c.held[side]);
        assert_near(c.worst_slide, 0, 0.005);
        end(&c);
    }
}

TEST(a_shove_costs_a_step_that_way_and_a_nudge_none) {
    test_random random = {3};
    for (int trial = 0; trial < 24; trial++) {
        climb c = begin(0, (goral_walker_desc){.velocity.z = trial % 2 ? 1.0f : 0});
        run_steps(c.scene, 60 + (int)random_below(&random, 60));
        float angle =
            trial % 2 ? (trial % 4 == 1 ? 1.57f : -1.57f) : random_between(&random, -3, 3);
        bool is_nudge = trial % 8 == 0;
        goral_vec3 way = VEC(goral_sin(angle), 0, goral_cos(angle)),
                   from = goral_object_position(c.scene, c.person);
        float head = v_dot(joint_in_world(c.scene, c.person, "head"), way), thrown = 0,
              furthest = 0;
        assert_true(goral_walker_shove(c.walker, v_scale(way, is_nudge ? 0.3f : 1.3f), NULL));
        for (int i = 0; i < 120; i++) {
            goral_walker_state now = step(&c);
            assert_true(now.status <= GORAL_WALKER_WALKING &&
                        (now.feet[0].planted || now.feet[1].planted));
            thrown =
                i == 12 ? v_dot(joint_in_world(c.scene, c.person, "head"), way) - head : thrown;
            furthest = fmaxf(furthest, v_dot(v_sub(now.transform.position, from), way));
        }
        assert_true(thrown > (is_nudge ? 0.02f : 0.08f));
        assert_near(furthest, is_nudge ? 0 : 0.55, is_nudge ? 0.01 : 0.35);
        assert_false(goral_walker_get_state(c.walker).staggering);
        end(&c);
    }
    assert_false(goral_walker_shove(NULL, VEC(0, 0, 0), NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_points_hold_on_a_steep_slope_and_the_hands_do_not_slide),
        cmocka_unit_test(a_hand_goes_along_a_wall_on_either_side_and_lets_go_at_its_end),
        cmocka_unit_test(a_shove_costs_a_step_that_way_and_a_nudge_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Walkers on seeded rigs, judged by their feet's flesh.
#include "trail.h"

#include <goral/character/walker.h>

typedef struct hike {
    rig *r;
    goral_physics *physics;
    goral_walker *walker;
    goral_pose *pose;
    judge judge;
    goral_walker_state state;
    int footfalls;
} hike;

// It takes the world.
static hike start(rig_plan plan, goral_physics *physics, goral_walker_desc desc) {
    rig *r = rig_create(plan);
    goral_humanoid *humanoid = humanoid_of(r);
    hike h = {r, physics, goral_walker_create(humanoid, &desc, NULL),
              goral_pose_create(goral_model_skeleton(r->model), NULL, NULL),
              .judge = {r, .physics = physics}};
    goral_humanoid_release(humanoid);
    assert_true(goral_walker_place(h.walker, standing_at(r, VEC(0, 0, 0), 0), NULL));
    return h;
}

static hike start_plainly(goral_physics *physics, goral_walker_desc desc) {
    return start(walking_plan(0), physics, desc);
}

static void finish(hike h) {
    goral_walker_destroy(h.walker);
    goral_pose_destroy(h.pose);
    goral_physics_destroy(h.physics);
    rig_destroy(h.r);
}

static void go(hike *h, float seconds) {
    for (long i = lroundf(seconds / STEP); i > 0; i--) {
        assert_true(goral_physics_step(h->physics, STEP));
        assert_true(
            goral_walker_update(h->walker, &(goral_ground){.physics = h->physics}, STEP, NULL));
        assert_true(goral_walker_pose(h->walker, h->pose));
        h->state = goral_walker_get_state(h->walker);
        h->footfalls += h->state.feet[0].landed + h->state.feet[1].landed;
        judge_frame(&h->judge, h->pose, h->state.transform);
    }
}

static void go_until(hike *h, goral_walker_status status, float seconds) {
    for (long i = lroundf(seconds / STEP); i > 0 && h->state.status != status; i--)
        go(h, STEP);
    assert_int_equal(h->state.status, status);
}

static void steer(hike *h, goral_vec3 velocity, goral_vec3 facing, float seconds) {
    assert_true(goral_walker_steer(h->walker, velocity, facing, NULL));
    go(h, seconds);
}

static gr_frame part(const hike *h, goral_role role) {
    return role_in_world(h->r, h->pose, h->state.transform, role);
}

static goral_vec3 facing_of(const hike *h) {
    return q_rotate(h->state.transform.rotation, rig_direction(h->r, v_axis(2, 1)));
}

static void assert_walked_well(const hike *h, const char *label, int number) {
    const verdict *v = &h->judge.verdict;
    assert_planted(v, label, number);
    if (!(v->airborne < 0.1f && v->foot_acceleration < 150 && v->head_acceleration < 30 &&
          v->least_gap > 0.07f && v->lowest_head > 0.75f))
        fail_msg("%s %d: %.2f s in the air, feet %.0f and head %.0f m/s2, legs %.3f m apart, head "
                 "at %.2f",
                 label, number, (double)v->airborne, (double)v->foot_acceleration,
                 (double)v->head_acceleration, (double)v->least_gap, (double)v->lowest_head);
}

TEST(any_rig_walks_over_any_ground_to_the_end_of_its_path) {
    const goral_vec3 path[] = {{0, 0, 2.5f}, {1, 0, 4.5f}};
    for (int seed = 0; seed < 3 * TERRAINS; seed++) {
        hike h = start(walking_plan((uint64_t)seed),
                       new_terrain((terrain)(seed % TERRAINS), (uint64_t)seed),
                       (goral_walker_desc){path, 2, .speed = GORAL_SET(0.9f)});
        go_until(&h, GORAL_WALKER_ARRIVED, 14);
        assert_vec3(v_level(h.state.transform.position), 1, 0, 4.5, 0.25);
        assert_walked_well(&h, "seed", seed);
        assert_in_range(h.footfalls, h.judge.verdict.stances - 4, h.judge.verdict.stances);
        finish(h);
    }
}

TEST(it_goes_at_the_speed_asked_by_longer_and_quicker_steps) {
    float former_step = 0, former_rate = 0;
    for (int i = 1; i <= 4; i++) {
        float speed = 0.5f * (float)i;
        hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.velocity.z = speed});
        go(&h, 3);
        float from = h.state.transform.position.z, falls = (float)h.footfalls;
        go(&h, 8);
        float way = h.state.transform.position.z - from, steps = (float)h.footfalls - falls;
        assert_near(way / 8, speed, 0.04f * speed);
        assert_true(way / steps > former_step && steps >= former_rate);
        assert_walked_well(&h, "speed", i);
        former_step = way / steps;
        former_rate = steps;
        finish(h);
    }
}

TEST(steps_are_shorter_on_a_slope_and_for_short_legs) {
    float lengths[3];
    for (int i = 0; i < 3; i++) {
        rig_plan plan = walking_plan(0);
        plan.thigh = plan.shin = i == 2 ? 0.25f : 0.43f;
        hike h = start(plan, new_terrain(i == 1 ? UPHILL : FLAT, 0),
                       (goral_walker_desc){.velocity.z = 1});
        go(&h, 6);
        lengths[i] = h.state.transform.position.z / (float)h.footfalls;
        finish(h);
    }
    assert_true(lengths[1] < 0.85f * lengths[0] && lengths[2] < 0.9f * lengths[0]);
}

TEST(it_turns_on_the_spot_side_steps_backs_up_and_stops) {
    hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.path = NULL});
    steer(&h, VEC(0, 0, 0), VEC(0.01, 0, -1), 4);
    assert_vec3(facing_of(&h), 0, 0, -1, 0.15);
    assert_vec3(h.state.transform.position, 0, 0, 0, 0.2);
    assert_int_equal(h.state.status, GORAL_WALKER_STANDING);
    steer(&h, VEC(0.4, 0, 0), VEC(0, 0, -1), 5);
    assert_vec3(h.state.transform.position, 1.9, 0, 0, 0.35);
    steer(&h, VEC(0, 0, 0.7), VEC(0, 0, -1), 4);
    assert_vec3(h.state.transform.position, 2, 0, 2.6, 0.5);
    assert_vec3(facing_of(&h), 0, 0, -1, 0.15);
    steer(&h, VEC(0, 0, 0), VEC(0, 0, 0), 2.5f);
    assert_int_equal(h.state.status, GORAL_WALKER_STANDING);
    assert_near(h.state.feet[0].position.z, h.state.feet[1].position.z, 0.13);
    assert_walked_well(&h, "manoeuvres", 0);
    finish(h);
}

TEST(the_legs_never_cross_however_the_stick_is_thrown_about) {
    for (int seed = 0; seed < 24; seed++) {
        test_random random = {(uint64_t)seed};
        hike h = start(walking_plan((uint64_t)seed), new_terrain(seed % 2 ? ROUGH : FLAT, 1),
                       (goral_walker_desc){.path = NULL});
        for (int i = 0; i < 16; i++) {
            float speed = random_below(&random, 5) ? random_between(&random, 0.2f, 1.6f) : 0;
            goral_vec3 way =
                q_rotate(q_about(1, random_between(&random, -3.2f, 3.2f)), v_axis(2, speed));
            goral_vec3 facing =
                q_rotate(q_about(1, random_between(&random, -3.2f, 3.2f)), v_axis(2, seed % 4 > 1));
            steer(&h, way, facing, random_between(&random, 0.05f, 1.4f));
        }
        assert_planted(&h.judge.verdict, "seed", seed);
        assert_true(h.judge.verdict.least_gap > 0.09f && h.judge.verdict.airborne == 0);
        assert_true(h.judge.verdict.foot_acceleration < 150 &&
                    h.judge.verdict.head_acceleration < 55);
        finish(h);
    }
}

TEST(it_is_blocked_by_a_wall_a_gap_a_drop_or_a_cliff_and_goes_on_when_the_way_opens) {
    for (int kind = 0; kind < 4; kind++) {
        goral_physics *physics = new_world();
        add_slab(physics, VEC(0, 0, -3), VEC(20, 1, 10));
        const goral_collider_desc obstacles[] = {
            {.form.size = {20, 4, 1}, .position.z = 2.5f},
            {.form.size = {20, 1, 4}, .position = {0, -0.5f, 5.3f}},
            {.form.size = {20, 1, 4}, .position = {0, -1.4f, 4}},
            {.form = {GORAL_FORM_PLANE, .size = {20, 0, 8}},
             .position.z = 2,
             .rotation = q_about(0, -1)},
        };
        goral_collider obstacle = goral_collider_create(physics, (goral_body){0}, &obstacles[kind]);
        hike h = start_plainly(physics, (goral_walker_desc){&VEC(0, 0, 5), .path_count = 1});
        go_until(&h, GORAL_WALKER_BLOCKED, 8);
        for (int i = 0; i < 120; i++) {
            go(&h, STEP);
            assert_int_equal(h.state.status, GORAL_WALKER_BLOCKED);
        }
        assert_vec3(h.state.transform.position, 0, 0, 1.6, 0.4);
        goral_collider_destroy(physics, obstacle);
        add_slab(physics, VEC(0, 0, 7), VEC(20, 1, 10));
        go_until(&h, GORAL_WALKER_ARRIVED, 8);
        assert_walked_well(&h, "kind", kind);
        finish(h);
    }
}

TEST(it_goes_along_a_wall_that_it_meets_at_a_slant) {
    hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.velocity = {0.8f, 0, 0.8f}});
    add_slab(h.physics, VEC(2, 3, 0), VEC(1, 3, 40));
    for (int i = 0; i < 480; i++) {
        go(&h, STEP);
        assert_true(part(&h, GORAL_ROLE_HIPS).position.x < 1.38f);
    }
    assert_true(h.state.transform.position.z > 5);
    finish(h);
}

TEST(it_crosses_stepping_stones_on_their_tops) {
    for (int seed = 0; seed < 6; seed++) {
        test_random random = {(uint64_t)seed};
        goral_physics *physics = new_world();
        add_slab(physics, VEC(0, 0, -1), VEC(4, 1, 4));
        float z = 0.75f;
        for (int i = 0; i < 7; i++) {
            z += random_between(&random, 0.5f, 0.68f);
            float x = random_between(&random, -0.1f, 0.1f),
                  y = random_between(&random, -0.06f, 0.06f);
            goral_collider_create(physics, (goral_body){0},
                                  &(goral_collider_desc){{GORAL_FORM_CYLINDER, .radius = 0.21f},
                                                         .position = {x, y - 0.5f, z}});
        }
        add_slab(physics, VEC(0, 0, z + 2.4f), VEC(4, 1, 4));
        hike h = start(walking_plan((uint64_t)seed), physics,
                       (goral_walker_desc){&VEC(0, 0, z + 1.5f), .path_count = 1});
        go_until(&h, GORAL_WALKER_ARRIVED, 14);
        assert_walked_well(&h, "seed", seed);
        finish(h);
    }
}

TEST(the_swinging_foot_clears_a_rail) {
    for (int i = 0; i < 8; i++) {
        hike h = start_plainly(new_terrain(FLAT, 0),
                               (goral_walker_desc){&VEC(0, 0, 4), .path_count = 1});
        add_slab(h.physics, VEC(0, 0.22, 1.6f + 0.09f * (float)i), VEC(6, 0.22, 0.1));
        go_until(&h, GORAL_WALKER_ARRIVED, 10);
        assert_walked_well(&h, "place", i);
        finish(h);
    }
}

TEST(it_stands_and_walks_on_a_platform_that_moves_and_turns) {
    goral_physics *physics = new_world();
    goral_body platform = add_platform(physics, VEC(1, 0.4, -0.5), 0.3f);
    hike h = start_plainly(physics, (goral_walker_desc){.path = NULL});
    h.judge.platform = platform;
    go(&h, 3);
    assert_vec3(h.state.transform.position, 3, 1.2, -1.5, 0.05);
    assert_near(goral_atan2(facing_of(&h).x, facing_of(&h).z), 0.9, 0.02);
    assert_int_equal(h.footfalls, 0);
    steer(&h, VEC(1, 0, 0), VEC(0, 0, 0), 4);
    assert_true(h.footfalls > 5);
    assert_walked_well(&h, "platform", 0);
    finish(h);
}

TEST(it_falls_when_its_ground_goes_and_lands_on_what_is_beneath) {
    goral_physics *physics = new_world();
    goral_collider ledge = add_slab(physics, VEC(0, 0, 0), VEC(4, 0.1, 4));
    goral_collider floor = add_slab(physics, VEC(0, -4.905, 0), VEC(4, 1, 4));
    hike h = start_plainly(physics, (goral_walker_desc){.path = NULL});
    go(&h, 0.5f);
    goral_collider_destroy(physics, ledge);
    go(&h, 0.9f);
    assert_int_equal(h.state.status, GORAL_WALKER_FALLING);
    assert_false(h.state.feet[0].planted);
    go(&h, 0.2f);
    assert_int_equal(h.state.status, GORAL_WALKER_STANDING);
    assert_near(h.state.transform.position.y, -4.905, 1e-3);
    goral_collider_destroy(physics, floor);
    go_until(&h, GORAL_WALKER_NO_GROUND, 0.1f);
    finish(h);
}

TEST(a_loop_is_walked_again_and_again) {
    const goral_vec3 path[] = {{0, 0, 3}, {3, 0, 3}, {3, 0, 0}, {0, 0, 0}};
    hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){path, 4, .loop = true});
    int32_t corners = 0;
    for (int i = 0; i < 1500; i++) {
        go(&h, STEP);
        int32_t next = goral_walker_describe(h.walker).next_point;
        if (next != corners % 4)
            assert_vec3(h.state.transform.position, path[corners % 4].x, 0, path[corners % 4].z, 1);
        corners += next != corners % 4;
    }
    assert_true(corners > 8);
    assert_walked_well(&h, "loop", 0);
    finish(h);
}

// ---- The body

// The ranges, and the sum of the products, of two numbers over a walk.
typedef struct waves {
    float least[2], most[2], product;
} waves;

static void add_sample(waves *w, int frame, float a, float b) {
    for (int i = 0; i < 2; i++) {
        w->least[i] = fminf(frame ? w->least[i] : INFINITY, i ? b : a);
        w->most[i] = fmaxf(frame ? w->most[i] : -INFINITY, i ? b : a);
    }
    w->product += a * b;
}

typedef struct carriage {
    waves limbs;  // how far the left hand, and the left foot, are ahead of the right
    waves pelvis; // its height and its sway
    waves rolls;  // the left foot's pitch, and the head's
    waves stance; // the pelvis's sway again, and which foot bears it
    float hands;  // their greatest height
} carriage;

static carriage watch(rig_plan plan, goral_walk_style style) {
    hike h =
        start(plan, new_terrain(FLAT, 0), (goral_walker_desc){.velocity.z = 1.25f, .style = style});
    carriage c = {.hands = -INFINITY};
    go(&h, 3);
    for (int i = 0; i < 150; i++) {
        go(&h, STEP);
        gr_frame foot = part(&h, GORAL_ROLE_LEFT_FOOT);
        goral_vec3 hips = v_sub(part(&h, GORAL_ROLE_HIPS).position, h.state.transform.position);
        goral_vec3 elbow = part(&h, GORAL_ROLE_LEFT_LOWER_ARM).position;
        add_sample(&c.limbs, i, elbow.z - part(&h, GORAL_ROLE_RIGHT_LOWER_ARM).position.z,
                   foot.position.z - part(&h, GORAL_ROLE_RIGHT_FOOT).position.z);
        add_sample(&c.pelvis, i, hips.y, hips.x);
        add_sample(&c.rolls, i, q_turn(foot.rotation).x,
                   q_turn(part(&h, GORAL_ROLE_HEAD).rotation).x);
        add_sample(&c.stance, i, hips.x,
                   (float)(h.state.feet[0].planted - h.state.feet[1].planted));
        c.hands = fmaxf(c.hands, elbow.y - part(&h, GORAL_ROLE_LEFT_UPPER_ARM).position.y);
    }
    assert_planted(&h.judge.verdict, "style", (int)plan.seed);
    finish(h);
    return c;
}

static float range_of(waves w, int which) {
    return w.most[which] - w.least[which];
}

TEST(the_body_moves_as_a_person_does_whatever_pose_the_rig_was_made_in) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        rig_plan plan = walking_plan(seed);
        carriage c = watch(plan, (goral_walk_style){.crouch = 0});
        assert_true(c.limbs.product < 0 && range_of(c.limbs, 0) > 0.2f);
        assert_true(c.hands < -0.8f * plan.upper_arm);
        assert_near(range_of(c.pelvis, 0), 0.04, 0.025);
        assert_near(range_of(c.pelvis, 1), 0.04, 0.03);
        assert_true(c.stance.product > 0);
        assert_true(c.rolls.least[0] < -0.15f && c.rolls.most[0] > 0.6f);
        assert_near(range_of(c.rolls, 1), 0, 0.03);
    }
}

TEST(each_setting_of_the_style_changes_what_it_names) {
    rig_plan plan = walking_plan(0);
    carriage plain = watch(plan, (goral_walk_style){.crouch = 0});
    carriage stiff =
        watch(plan, (goral_walk_style){
                        .sway = GORAL_SET(0), .arm_swing = GORAL_SET(0), .bounce = GORAL_SET(0)});
    assert_true(range_of(stiff.limbs, 0) < range_of(plain.limbs, 0) / 4);
    assert_true(range_of(stiff.pelvis, 0) < range_of(plain.pelvis, 0) / 4);
    assert_true(range_of(stiff.pelvis, 1) < range_of(plain.pelvis, 1) / 4);
    carriage sneaking = watch(plan, (goral_walk_style){.stride = GORAL_SET(0.7f),
                                                       .lift = GORAL_SET(3),
                                                       .crouch = 0.7f,
                                                       .lean = 0.3f,
                                                       .width = 0.2f});
    assert_true(sneaking.pelvis.most[0] < plain.pelvis.least[0] - 0.1f);
    assert_true(range_of(sneaking.limbs, 1) < 0.85f * range_of(plain.limbs, 1));
}

TEST(at_rest_it_breathes_and_shifts_its_weight_with_its_feet_still) {
    hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.path = NULL});
    waves w = {.product = 0};
    for (int i = 0; i < 40; i++) {
        go(&h, 0.35f);
        add_sample(&w, i, part(&h, GORAL_ROLE_HIPS).position.x,
                   q_turn(part(&h, GORAL_ROLE_UPPER_CHEST).rotation).x);
    }
    assert_true(range_of(w, 0) > 0.04f && range_of(w, 1) > 0.015f);
    assert_int_equal(h.footfalls, 0);
    assert_near(h.judge.verdict.slide, 0, 1e-3);
    assert_true(h.judge.verdict.lowest_head > 0.98f);
    finish(h);
}

// ---- Calls

TEST(its_outline_has_its_footprints_and_the_swing_between) {
    hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.velocity.z = 1});
    go(&h, 2);
    goral_vec3 points[128];
    int32_t count = goral_walker_outline(h.walker, points, 128);
    assert_int_equal(goral_walker_outline(h.walker, NULL, 0), count);
    goral_aabb box = {points[0], points[0]};
    for (int32_t i = 0; i < count; i++)
        box = (goral_aabb){goral_vec3_min(box.min, points[i]), goral_vec3_max(box.max, points[i])};
    assert_true(box.max.y > 0.04f && box.min.y < 0.02f);
    assert_true(box.min.z < h.state.transform.position.z &&
                box.max.z > h.state.transform.position.z + 0.7f);
    finish(h);
}

TEST(a_wrong_setting_is_refused_and_changes_nothing) {
    hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.velocity.z = 1});
    goral_error error;
    assert_false(
        goral_walker_set(h.walker, &(goral_walker_desc){.style.stride = GORAL_SET(4)}, &error));
    assert_contains(error.message, "stride");
    assert_false(
        goral_walker_set(h.walker, &(goral_walker_desc){&VEC(0, NAN, 0), .path_count = 1}, &error));
    assert_contains(error.message, "path");
    assert_false(goral_walker_steer(h.walker, VEC(INFINITY, 0, 0), VEC(0, 0, 0), &error));
    assert_false(goral_walker_place(h.walker, (goral_transform){.scale = {1, 2, 1}}, &error));
    assert_contains(error.message, "scale");
    assert_false(goral_walker_update(h.walker, NULL, -1, &error));
    assert_null(goral_walker_create(NULL, NULL, &error));
    assert_vec3(goral_walker_describe(h.walker).velocity, 0, 0, 1, 0);
    finish(h);
}

// As a person does, in three or four steps.
TEST(it_turns_round_for_a_stick_in_under_two_seconds) {
    for (int i = 0; i < 6; i++) {
        hike h = start_plainly(new_terrain(FLAT, 0), (goral_walker_desc){.path = NULL});
        steer(&h, VEC(0, 0, i ? 1.4 : 0), VEC(0, 0, 0), 2 + 0.2f * (float)i);
        steer(&h, VEC(0, 0, -1.4), VEC(0, 0, 0), 1.75f);
        if (!(facing_of(&h).z < -0.8f && h.state.velocity.z < 0))
            fail_msg("%d: facing %.2f, at %.2f m/s", i, (double)facing_of(&h).z,
                     (double)h.state.velocity.z);
        assert_walked_well(&h, "about turn", i);
        finish(h);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_rig_walks_over_any_ground_to_the_end_of_its_path),
        cmocka_unit_test(it_goes_at_the_speed_asked_by_longer_and_quicker_steps),
        cmocka_unit_test(steps_are_shorter_on_a_slope_and_for_short_legs),
        cmocka_unit_test(it_turns_on_the_spot_side_steps_backs_up_and_stops),
        cmocka_unit_test(the_legs_never_cross_however_the_stick_is_thrown_about),
        cmocka_unit_test(
            it_is_blocked_by_a_wall_a_gap_a_drop_or_a_cliff_and_goes_on_when_the_way_opens),
        cmocka_unit_test(it_goes_along_a_wall_that_it_meets_at_a_slant),
        cmocka_unit_test(it_crosses_stepping_stones_on_their_tops),
        cmocka_unit_test(the_swinging_foot_clears_a_rail),
        cmocka_unit_test(it_stands_and_walks_on_a_platform_that_moves_and_turns),
        cmocka_unit_test(it_falls_when_its_ground_goes_and_lands_on_what_is_beneath),
        cmocka_unit_test(a_loop_is_walked_again_and_again),
        cmocka_unit_test(the_body_moves_as_a_person_does_whatever_pose_the_rig_was_made_in),
        cmocka_unit_test(each_setting_of_the_style_changes_what_it_names),
        cmocka_unit_test(at_rest_it_breathes_and_shifts_its_weight_with_its_feet_still),
        cmocka_unit_test(its_outline_has_its_footprints_and_the_swing_between),
        cmocka_unit_test(a_wrong_setting_is_refused_and_changes_nothing),
        cmocka_unit_test(it_turns_round_for_a_stick_in_under_two_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "tumble.h"

typedef struct stage {
    goral_scene *scene;
    goral_physics *physics;
    rig *r;
    goral_object person;
    goral_ragdoll *ragdoll;
} stage;

static test_log messages;

static stage open_stage(uint64_t seed, const goral_ragdoll_desc *desc) {
    messages = (test_log){0};
    stage s = {goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&messages)}, NULL),
               .r = rig_create(walking_plan(seed))};
    s.physics = goral_scene_physics(s.scene);
    add_slab(s.physics, VEC(0, 0, 0), VEC(60, 1, 60));
    s.person = add_person(s.scene, s.r->model, desc);
    s.ragdoll = goral_object_ragdoll(s.scene, s.person);
    run_steps(s.scene, 2);
    return s;
}

static void close_stage(stage s) {
    assert_string_equal(messages.text, "");
    goral_scene_destroy(s.scene);
    rig_destroy(s.r);
}

static goral_vec3 at(const stage *s, const char *role) {
    return joint_in_world(s->scene, s->person, role);
}

static goral_ragdoll_link part_of(const stage *s, const char *role) {
    return goral_ragdoll_get_part(
        s->ragdoll,
        goral_ragdoll_find_part(s->ragdoll, goral_object_find_joint(s->scene, s->person, role)));
}

static void walk(const stage *s) {
    goral_walker_steer(goral_object_walker(s->scene, s->person), VEC(0, 0, 1.2), VEC(0, 0, 0),
                       NULL);
}

static int steps_until(const stage *s, goral_event_type type) {
    for (int steps = 1; steps < 1200; steps++) {
        run_steps(s->scene, 1);
        goral_events events = goral_scene_events(s->scene);
        for (int32_t i = 0; i < events.count; i++)
            if (events.items[i].type == type)
                return steps;
    }
    return 0;
}

static void fell(const stage *s, goral_vec3 velocity) {
    assert_true(goral_ragdoll_set_mode(s->ragdoll, GORAL_RAGDOLL_LIMP, NULL));
    for (int32_t i = 0; i < 7; i++)
        goral_body_set_velocity(s->physics, goral_ragdoll_get_part(s->ragdoll, i).body, velocity);
    for (int steps = 0; !goral_ragdoll_get_state(s->ragdoll).still; steps++) {
        assert_true(steps < 1200);
        run_steps(s->scene, 1);
    }
}

TEST(any_rig_comes_to_rest_sleeps_and_gets_up_on_rough_slopes) {
    int face_up = 0;
    for (uint64_t seed = 0; seed < 8; seed++) {
        rig *r = rig_create(walking_plan(seed));
        goral_scene *scene = new_scene();
        add_bowl(scene, 0.45f, seed);
        tumbles t =
            knock_about(scene, add_person(scene, r->model, NULL), 5, true, &(test_random){seed});
        assert_near(t.opening, 0, 0.02);
        assert_near(t.backwards, 0, 0.03);
        assert_near(t.stretch, 0, 0.015);
        assert_near(t.jolt, 0, 3.5); // 6 cm in a step
        assert_near(t.sunk, 0, 0.001);
        assert_near(t.left_aloft, 0, 0.2);
        face_up += t.face_up;
        goral_scene_destroy(scene);
        rig_destroy(r);
    }
    assert_in_range(face_up, 8, 32);
}

TEST(its_parts_hold_their_bones_and_weigh_as_a_persons_do) {
    stage s = open_stage(0, &(goral_ragdoll_desc){.mass = 80});
    assert_near(goral_ragdoll_get_state(s.ragdoll).mass, 80, 1e-3);
    const char *bones[][2] = {{"leftUpperLeg", "leftLowerLeg"},
                              {"rightLowerLeg", "rightFoot"},
                              {"leftUpperArm", "leftLowerArm"},
                              {"spine", "chest"}};
    for (size_t i = 0; i < COUNT_OF(bones); i++) {
        goral_probe dot = {{GORAL_FORM_SPHERE, .radius = 0.001f},
                           .position =
                               goral_vec3_lerp(at(&s, bones[i][0]), at(&s, bones[i][1]), 0.5f)};
        goral_touch touches[4];
        bool is_held = false;
        for (int32_t k = goral_physics_overlap(s.physics, &dot, NULL, touches, 4); k-- > 0;)
            is_held |= touches[k].body.index == part_of(&s, bones[i][0]).body.index;
        assert_true(is_held);
    }
    // Winter has a thigh at a tenth of the whole, and the weight at 55% of the height.
    assert_near(goral_body_describe(s.physics, part_of(&s, "leftUpperLeg").body).mass, 8, 1);
    assert_near(goral_ragdoll_get_state(s.ragdoll).center.y / at(&s, "head").y, 0.63, 0.06);
    assert_object(goral_body_object(s.scene, part_of(&s, "head").body), s.person);
    close_stage(s);
}

TEST(while_it_is_animated_it_changes_nothing_and_allocates_nothing) {
    test_memory memory = {0};
    stage s = open_stage(3, NULL),
          twin = {
              goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL),
              .r = s.r};
    goral_ragdoll_remove(s.scene, s.person);
    add_slab(goral_scene_physics(twin.scene), VEC(0, 0, 0), VEC(60, 1, 60));
    twin.person = add_person(twin.scene, s.r->model, &(goral_ragdoll_desc){.topple_speed = 1});
    run_steps(twin.scene, 2);
    walk(&s);
    walk(&twin);
    size_t requests = 0;
    for (int i = 0; i < 300; i++) {
        run_steps(s.scene, 1);
        run_steps(twin.scene, 1);
        assert_near(goral_vec3_distance(at(&s, "leftFoot"), at(&twin, "leftFoot")), 0, 0);
        requests = i == 150 ? memory.requests : requests;
    }
    assert_int_equal(memory.requests, requests);
    goral_scene_destroy(twin.scene);
    close_stage(s);
}

TEST(going_limp_keeps_the_velocity_and_then_it_falls_freely) {
    stage s = open_stage(0, NULL);
    goral_walker_remove(s.scene, s.person);
    for (int i = 0; i <= 3; i++) {
        goral_object_set_position(s.scene, s.person, VEC(0.05 * i, 20, 0));
        run_steps(s.scene, 1);
    }
    goral_vec3 before = goral_ragdoll_get_state(s.ragdoll).center,
               hand = v_sub(at(&s, "leftLowerArm"), at(&s, "hips"));
    goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_LIMP, NULL);
    assert_int_equal(steps_until(&s, GORAL_EVENT_FALL), 1);
    run_steps(s.scene, 29);
    assert_vec3(goral_ragdoll_get_state(s.ragdoll).velocity, 3, -9.81 / 2, 0, 0.02);
    assert_vec3(v_sub(goral_ragdoll_get_state(s.ragdoll).center, before), 1.5, -9.81 / 8, 0, 0.03);
    assert_vec3(v_sub(at(&s, "leftLowerArm"), at(&s, "hips")), hand.x, hand.y, hand.z, 0.02);
    assert_near(goral_object_position(s.scene, s.person).x, at(&s, "hips").x, 1e-3);
    close_stage(s);
}

TEST(motors_follow_the_animation_as_well_as_their_strength_allows) {
    const goral_ragdoll_part weak = {"leftUpperArm", .strength = GORAL_SET(0.01f)};
    stage s = open_stage(0, NULL);
    goral_walker_remove(s.scene, s.person); // so that its arms are held out
    run_steps(s.scene, 2);
    goral_vec3 left = at(&s, "leftHand"), right = at(&s, "rightHand");
    assert_true(goral_ragdoll_add(s.scene, s.person,
                                  &(goral_ragdoll_desc){GORAL_RAGDOLL_POWERED, .parts = &weak, 1}));
    run_steps(s.scene, 180);
    assert_near(goral_vec3_distance(at(&s, "rightHand"), right), 0, 0.06);
    assert_true(at(&s, "leftHand").y < left.y - 0.35f);
    assert_true(goral_ragdoll_add(s.scene, s.person, NULL));
    run_steps(s.scene, 1);
    assert_true(at(&s, "leftHand").y < left.y - 0.3f);
    run_steps(s.scene, 30);
    assert_near(goral_vec3_distance(at(&s, "leftHand"), left), 0, 1e-4);
    assert_int_equal(part_of(&s, "leftHand").constraint.index, 0);
    close_stage(s);
}

TEST(with_nothing_to_hold_its_hips_it_topples_stiffly) {
    stage s = open_stage(0, &(goral_ragdoll_desc){GORAL_RAGDOLL_POWERED, .unpinned = true});
    float tall = goral_vec3_distance(at(&s, "head"), at(&s, "leftFoot"));
    goral_body_add_impulse(s.physics, part_of(&s, "chest").body, VEC(0, 0, -90));
    run_steps(s.scene, 240);
    assert_true(at(&s, "head").y < 0.4f);
    assert_near(goral_vec3_distance(at(&s, "head"), at(&s, "leftFoot")), tall, 0.05);
    assert_true(goral_ragdoll_get_state(s.ragdoll).face_up);
    close_stage(s);
}

TEST(a_struck_arm_flails_while_the_legs_walk_on) {
    stage s = open_stage(0, NULL), twin = open_stage(0, NULL);
    walk(&s);
    walk(&twin);
    float flail = 0;
    for (int i = 0; i < 240; i++) {
        if (i == 60)
            assert_true(goral_ragdoll_strike(s.ragdoll, part_of(&s, "leftUpperArm").joint,
                                             VEC(14, 6, 0), 1.5f, NULL));
        run_steps(s.scene, 1);
        run_steps(twin.scene, 1);
        flail = fmaxf(flail, goral_vec3_distance(at(&s, "leftHand"), at(&twin, "leftHand")));
        assert_near(goral_vec3_distance(at(&s, "rightFoot"), at(&twin, "rightFoot")), 0, 0);
        assert_near(goral_vec3_distance(at(&s, "rightHand"), at(&twin, "rightHand")), 0, 0);
    }
    assert_true(flail > 0.25f);
    assert_near(goral_vec3_distance(at(&s, "leftHand"), at(&twin, "leftHand")), 0, 0);
    close_stage(s);
    close_stage(twin);
}

TEST(a_heavy_ball_fells_it_and_it_gets_up_and_walks_on) {
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        stage s =
            open_stage(0, &(goral_ragdoll_desc){.topple_speed = 1, .rise_after = GORAL_SET(0.5f)});
        goral_body ball =
            goral_body_create(s.physics, &(goral_body_desc){.position = {3, 1.1f, 0},
                                                            .velocity.x = -6,
                                                            .mass = is_heavy ? 60 : 3,
                                                            .gravity_scale = GORAL_SET(0)});
        goral_collider_create(s.physics, ball,
                              &(goral_collider_desc){.form = {GORAL_FORM_SPHERE, .radius = 0.25f}});
        assert_int_equal(steps_until(&s, GORAL_EVENT_FALL) > 0, is_heavy);
        if (is_heavy) {
            walk(&s);
            assert_in_range(steps_until(&s, GORAL_EVENT_RISEN), 240, 700);
            goral_vec3 stood = goral_object_position(s.scene, s.person);
            assert_true(stood.x < -0.8f);
            run_steps(s.scene, 300);
            assert_true(goral_object_position(s.scene, s.person).z > stood.z + 3);
        }
        close_stage(s);
    }
}

TEST(in_a_rise_its_hands_and_feet_stay_put_on_a_slope) {
    for (int trial = 0; trial < 2; trial++) {
        stage s = open_stage(0, NULL);
        goral_quat tilt = goral_quat_from_euler(VEC(-0.3, 0, 0.15));
        goral_collider_create(s.physics, (goral_body){0},
                              &(goral_collider_desc){{GORAL_FORM_PLANE, .size = {12, 1, 12}},
                                                     {0, 5, 0},
                                                     tilt,
                                                     .friction = GORAL_SET(1)});
        goral_object_set_position(s.scene, s.person, VEC(0, 5, 0));
        run_steps(s.scene, 10);
        fell(&s, VEC(0, 0, trial ? -2.5 : 3.5));
        assert_int_equal(goral_ragdoll_get_state(s.ragdoll).face_up, trial);
        goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_ANIMATED, NULL);
        const char *ends[] = {"rightHand", "leftFoot"};
        int planted[2] = {0};
        goral_vec3 before[2] = {{0, 0, 0}, {0, 0, 0}};
        for (int i = 0; i < 260; i++) {
            run_steps(s.scene, 1);
            for (int k = 0; k < 2; k++) {
                goral_vec3 now = at(&s, ends[k]);
                float height = q_unrotate(tilt, v_sub(now, VEC(0, 5, 0))).y;
                assert_true(height > 0);
                planted[k] +=
                    height < (k ? 0.13f : 0.07f) && goral_vec3_distance(now, before[k]) < 0.001f;
                before[k] = now;
            }
        }
        assert_in_range(planted[0], 20, 200);
        assert_in_range(planted[1], 100, 260);
        close_stage(s);
    }
}

// It sits up from its back with its arms out, and stands a metre on.
static posture sitting_up(const rig *r, float time) {
    posture p = {.shift = {0, (time / 2 - 1) * (r->plan.thigh + r->plan.shin - 0.05f), time / 2}};
    for (int i = 0; i < ROLES; i++)
        p.turns[i] = goral_quat_identity();
    p.turns[GORAL_ROLE_HIPS] = turn_about(1, 0, 0, (time / 2 - 1) * GORAL_PI / 2);
    return p;
}

TEST(it_gets_up_by_a_clip_that_it_is_given) {
    stage s = open_stage(0, NULL);
    goral_clip *clip = rig_clip(s.r, sitting_up, 2);
    assert_true(goral_animator_add(
        s.scene, s.person,
        &(goral_animator_desc){.graph = {.clips = &(goral_named_clip){clip, "up"}, 1}}));
    goral_clip_release(clip);
    assert_true(goral_ragdoll_add(s.scene, s.person, &(goral_ragdoll_desc){.face_up.name = "up"}));
    run_steps(s.scene, 2);
    fell(&s, VEC(0.5, 0, -2.5));
    assert_true(goral_ragdoll_get_state(s.ragdoll).face_up);
    goral_vec3 lay = at(&s, "hips"), way = v_unit(v_level(v_sub(lay, at(&s, "head")))),
               head = at(&s, "head");
    goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_ANIMATED, NULL);
    for (int i = 0; i < 70; i++) {
        run_steps(s.scene, 1);
        assert_near(goral_vec3_distance(at(&s, "head"), head), 0, 0.05);
        head = at(&s, "head");
    }
    assert_true(goral_vec3_distance(at(&s, "leftHand"), at(&s, "rightHand")) > 1.2f);
    assert_in_range(steps_until(&s, GORAL_EVENT_RISEN), 50, 53);
    assert_near(v_dot(v_sub(at(&s, "hips"), lay), way), 1, 0.1);
    close_stage(s);
}

TEST(a_part_can_be_made_heavier_thicker_and_stiffer) {
    stage s = open_stage(0, NULL);
    goral_collider id;
    goral_body_colliders(s.physics, part_of(&s, "leftLowerLeg").body, &id, 1);
    float radius = goral_collider_describe(s.physics, id).form.radius;
    goral_ragdoll_part knee = {"leftLowerLeg", .mass = 20, GORAL_SET(1.5f), .lower = GORAL_SET(0),
                               GORAL_SET(0.4f)};
    assert_true(goral_ragdoll_add(s.scene, s.person,
                                  &(goral_ragdoll_desc){GORAL_RAGDOLL_LIMP, .parts = &knee, 1}));
    assert_near(goral_collider_describe(s.physics, id).form.radius, 1.5f * radius, 1e-6);
    assert_near(goral_body_mass(s.physics, part_of(&s, "leftLowerLeg").body).mass, 20, 1e-4);
    for (int i = 0; i < 120; i++) {
        run_steps(s.scene, 1);
        assert_true(
            goral_constraint_get_state(s.physics, part_of(&s, "leftLowerLeg").constraint).value <
            0.5f);
    }
    close_stage(s);
}

TEST(it_passes_through_its_own_mover_and_goes_where_the_game_puts_it) {
    stage s = open_stage(0, NULL);
    goral_walker_remove(s.scene, s.person);
    assert_true(goral_mover_add(s.scene, s.person, &(goral_mover_desc){.walk.z = 1}));
    run_steps(s.scene, 60);
    assert_vec3(goral_object_position(s.scene, s.person), 0, 0, 1, 0.05);
    goral_mover_walk(s.physics, goral_object_body(s.scene, s.person), VEC(0, 0, 0));
    fell(&s, VEC(2, 0, 0));
    assert_true(at(&s, "hips").y < 0.3f);
    goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_ANIMATED, NULL);
    assert_true(steps_until(&s, GORAL_EVENT_RISEN));
    assert_near(goral_object_position(s.scene, s.person).y, 0, 0.03);
    goral_mover_remove(s.scene, s.person);
    fell(&s, VEC(2, 0, 0));
    goral_vec3 lay = at(&s, "head");
    goral_object_set_position(s.scene, s.person,
                              v_add(goral_object_position(s.scene, s.person), VEC(10, 0, 0)));
    run_steps(s.scene, 30);
    assert_vec3(at(&s, "head"), lay.x + 10, lay.y, lay.z, 0.05);
    close_stage(s);
}

static goral_object add_beneath(const stage *s, goral_object_collider collider) {
    goral_object object = goral_object_create(s->scene, &(goral_object_desc){.parent = s->person});
    assert_true(goral_colliders_add(s->scene, object, &collider, 1));
    assert_true(goral_body_add(s->scene, object, &(goral_body_desc){.type = GORAL_BODY_KINEMATIC}));
    return object;
}

static void get_up(const stage *s) {
    assert_true(goral_ragdoll_set_mode(s->ragdoll, GORAL_RAGDOLL_ANIMATED, NULL));
    assert_true(steps_until(s, GORAL_EVENT_RISEN));
}

TEST(what_it_wears_or_holds_neither_blocks_it_nor_throws_it) {
    stage s = open_stage(0, NULL);
    add_beneath(&s, (goral_object_collider){.shape = GORAL_COLLIDER_CAPSULE,
                                            .radius = 0.3f,
                                            .height = 1.8f,
                                            .position = {0, 0.9f, 0}});
    goral_object sword = add_beneath(&s, (goral_object_collider){.size = {0.05f, 0.8f, 0.05f}});
    assert_true(
        goral_attachment_add(s.scene, sword, &(goral_attachment_desc){.joint = "rightHand"}));
    walk(&s);
    run_steps(s.scene, 120);
    goral_vec3 before = at(&s, "hips");
    assert_near(before.z, 2, 0.6);
    fell(&s, VEC(0, 0, 0));
    assert_near(goral_vec3_distance(at(&s, "hips"), before), 1, 0.6);
    close_stage(s);
}

TEST(a_teleport_takes_it_along_in_every_phase_and_gives_it_no_speed) {
    for (int phase = 0; phase < 6; phase++) {
        stage s = open_stage(0, NULL);
        if (phase >= 3) {
            goral_walker_remove(s.scene, s.person);
            assert_true(goral_mover_add(s.scene, s.person, NULL));
        }
        if (phase % 3)
            fell(&s, VEC(1, 0, 0));
        if (phase % 3 == 2) {
            goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_ANIMATED, NULL);
            run_steps(s.scene, 60);
        }
        goral_object_set_position(s.scene, s.person, VEC(10, 0, 0));
        run_steps(s.scene, phase % 3 == 2);
        goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_LIMP, NULL);
        run_steps(s.scene, 60);
        assert_near(at(&s, "hips").x, 10, 1.2);
        close_stage(s);
    }
}

TEST(it_takes_along_the_mover_that_it_hangs_beneath) {
    stage s = open_stage(0, NULL);
    goral_object mover = goral_object_create(s.scene, NULL);
    assert_true(goral_mover_add(s.scene, mover, NULL));
    goral_walker_remove(s.scene, s.person);
    goral_object_set_parent(s.scene, s.person, mover, GORAL_KEEP_LOCAL);
    run_steps(s.scene, 2);
    fell(&s, VEC(6, 1, 0));
    get_up(&s);
    assert_true(goral_object_position(s.scene, mover).x > 1);
    assert_vec3(goral_object_position(s.scene, s.person), 0, 0, 0, 1e-3);
    close_stage(s);
}

TEST(told_to_get_up_in_the_air_it_lands_first) {
    stage s = open_stage(0, NULL);
    goral_walker_remove(s.scene, s.person);
    goral_object_set_position(s.scene, s.person, VEC(0, 10, 0));
    run_steps(s.scene, 2);
    goral_ragdoll_set_mode(s.ragdoll, GORAL_RAGDOLL_LIMP, NULL);
    run_steps(s.scene, 20);
    get_up(&s);
    assert_near(goral_object_position(s.scene, s.person).y, 0, 0.01);
    close_stage(s);
}

TEST(it_gets_up_on_a_deck_that_moves) {
    stage s = open_stage(0, NULL);
    goral_walker_remove(s.scene, s.person);
    goral_object deck = goral_object_create(s.scene, NULL);
    goral_colliders_add(
        s.scene, deck, &(goral_object_collider){.size = {20, 1, 20}, .position = {0, -0.5f, 0}}, 1);
    goral_body_add(s.scene, deck,
                   &(goral_body_desc){.type = GORAL_BODY_KINEMATIC, .velocity = {1, 0.3f, 0}});
    fell(&s, VEC(0, 0, 1));
    goral_vec3 lay = goral_vec3_sub(at(&s, "hips"), goral_object_position(s.scene, deck));
    get_up(&s);
    goral_vec3 stands = goral_vec3_sub(goral_object_position(s.scene, s.person),
                                       goral_object_position(s.scene, deck));
    assert_near(stands.y, 0, 0.02);
    assert_near(stands.x, lay.x, 0.7);
    close_stage(s);
}

TEST(a_change_of_size_leaves_it_lying_and_a_wrong_one_leaves_no_bodies) {
    stage s = open_stage(0, NULL);
    fell(&s, VEC(2, 0, 0));
    goral_vec3 scale = goral_object_scale(s.scene, s.person);
    goral_object_set_scale(s.scene, s.person, goral_vec3_scale(scale, 0.95f));
    run_steps(s.scene, 2);
    assert_near(at(&s, "head").y, 0.15, 0.3);
    goral_body hips = part_of(&s, "hips").body;
    goral_object_set_scale(s.scene, s.person, VEC(scale.x, 2 * scale.y, scale.z));
    run_steps(s.scene, 1);
    assert_false(goral_body_exists(s.physics, hips));
    assert_contains(messages.text, "does nothing");
    messages = (test_log){0};
    close_stage(s);
}

TEST(any_skeleton_gets_one_from_its_hierarchy_with_no_scene) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        rig_plan plan = walking_plan(seed);
        plan.tail = true;
        plan.skinned = seed % 2;
        plan.feet_apart = plan.ik_helpers = false;
        rig *r = rig_create(plan);
        goral_physics *physics = new_terrain(FLAT, 0);
        goral_ragdoll *ragdoll =
            goral_ragdoll_create(&(goral_ragdoll_subject){physics, .model = r->model},
                                 &(goral_ragdoll_desc){.mode = GORAL_RAGDOLL_LIMP}, NULL);
        goral_pose *pose = goral_pose_create(goral_model_skeleton(r->model), NULL, NULL);
        goral_transform where = standing_at(r, VEC(0, 1.2, 0), 0);
        for (int i = 0; i < 900; i++) {
            goral_pose_reset(pose);
            assert_true(goral_physics_step(physics, STEP) &&
                        goral_ragdoll_update(
                            ragdoll, &(goral_ragdoll_step){pose, &where, .seconds = STEP}, NULL));
        }
        goral_ragdoll_state now = goral_ragdoll_get_state(ragdoll);
        assert_true(now.still);
        assert_in_range(now.part_count, 10, 32);
        for (int32_t i = 1; i < now.part_count; i++) {
            goral_constraint_state joint =
                goral_constraint_get_state(physics, goral_ragdoll_get_part(ragdoll, i).constraint);
            goral_mat4 shown = goral_mat4_mul(
                goral_mat4_from_transform(where),
                goral_pose_joint_matrix(pose, goral_ragdoll_get_part(ragdoll, i).joint));
            assert_near(goral_vec3_distance(joint.anchor, joint.other_anchor), 0, 0.02);
            assert_near(
                goral_vec3_distance(joint.anchor, goral_mat4_transform_point(shown, VEC(0, 0, 0))),
                0, 0.04);
        }
        goral_ragdoll_destroy(ragdoll);
        assert_int_equal(goral_physics_colliders(physics, NULL, 0), 1);
        goral_pose_destroy(pose);
        goral_physics_destroy(physics);
        rig_destroy(r);
    }
}

TEST(a_wrong_setting_is_refused_and_changes_nothing) {
    stage s = open_stage(0, NULL);
    const struct {
        goral_ragdoll_desc desc;
        const char *cause;
    } cases[] = {
        {{.mass = NAN}, "mass"},
        {{.mode = 7}, "mode"},
        {{.parts = &(goral_ragdoll_part){.joint = "wing"}, 1}, "wing"},
        {{.parts = &(goral_ragdoll_part){"head", .lower = GORAL_SET(1), GORAL_SET(0)}, 1},
         "parts[0]: upper"},
        {{.parts = (goral_ragdoll_part[]){{.joint = "leftHand"}, {.joint = "leftLowerArm"}}, 2},
         "same part"},
        {{.face_down.name = "crawl"}, "crawl"},
    };
    uint64_t hash = goral_scene_hash(s.scene);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(goral_ragdoll_add(s.scene, s.person, &cases[i].desc));
        assert_scene_error(s.scene, cases[i].cause);
    }
    assert_false(goral_ragdoll_strike(s.ragdoll, -1, VEC(0, 0, 0), 1, NULL));
    assert_false(goral_ragdoll_set_mode(NULL, GORAL_RAGDOLL_LIMP, NULL));
    assert_null(goral_ragdoll_create(NULL, NULL, NULL));
    assert_true(goral_scene_hash(s.scene) == hash);
    messages = (test_log){0};
    close_stage(s);
}

static rig *shared_rig;

static bool fall_and_rise(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    if (!scene)
        return false;
    goral_object person = goral_object_create(scene, NULL);
    bool whole =
        goral_model_add(scene, person, &(goral_model_desc){.model = shared_rig->model}) &&
        goral_ragdoll_add(scene, person, &(goral_ragdoll_desc){.mode = GORAL_RAGDOLL_LIMP}) &&
        goral_scene_step(scene, NULL) &&
        goral_ragdoll_set_mode(goral_object_ragdoll(scene, person), GORAL_RAGDOLL_POWERED, NULL);
    for (int i = 0; whole && i < 4; i++)
        whole = goral_scene_step(scene, NULL);
    goral_scene_destroy(scene);
    return whole;
}

TEST(running_out_of_memory_leaks_nothing) {
    shared_rig = rig_create(walking_plan(0));
    refuse_each_allocation(fall_and_rise);
    rig_destroy(shared_rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_rig_comes_to_rest_sleeps_and_gets_up_on_rough_slopes),
        cmocka_unit_test(its_parts_hold_their_bones_and_weigh_as_a_persons_do),
        cmocka_unit_test(while_it_is_animated_it_changes_nothing_and_allocates_nothing),
        cmocka_unit_test(going_limp_keeps_the_velocity_and_then_it_falls_freely),
        cmocka_unit_test(motors_follow_the_animation_as_well_as_their_strength_allows),
        cmocka_unit_test(with_nothing_to_hold_its_hips_it_topples_stiffly),
        cmocka_unit_test(a_struck_arm_flails_while_the_legs_walk_on),
        cmocka_unit_test(a_heavy_ball_fells_it_and_it_gets_up_and_walks_on),
        cmocka_unit_test(in_a_rise_its_hands_and_feet_stay_put_on_a_slope),
        cmocka_unit_test(it_gets_up_by_a_clip_that_it_is_given),
        cmocka_unit_test(a_part_can_be_made_heavier_thicker_and_stiffer),
        cmocka_unit_test(it_passes_through_its_own_mover_and_goes_where_the_game_puts_it),
        cmocka_unit_test(what_it_wears_or_holds_neither_blocks_it_nor_throws_it),
        cmocka_unit_test(a_teleport_takes_it_along_in_every_phase_and_gives_it_no_speed),
        cmocka_unit_test(it_takes_along_the_mover_that_it_hangs_beneath),
        cmocka_unit_test(told_to_get_up_in_the_air_it_lands_first),
        cmocka_unit_test(it_gets_up_on_a_deck_that_moves),
        cmocka_unit_test(a_change_of_size_leaves_it_lying_and_a_wrong_one_leaves_no_bodies),
        cmocka_unit_test(any_skeleton_gets_one_from_its_hierarchy_with_no_scene),
        cmocka_unit_test(a_wrong_setting_is_refused_and_changes_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

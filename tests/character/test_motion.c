// Walkers, foot IK and IK targets as components of a scene.
#include "support/crane.h"
#include "trail.h"

typedef struct stage {
    goral_scene *scene;
    rig *r;
    goral_object floor, hero;
} stage;

static test_log messages;

static bool try_stage(stage *s, goral_scene_desc desc) {
    goral_object_collider slab = {.size = {40, 1, 40}, .position.y = -0.5f};
    s->scene = goral_scene_create(&desc, NULL);
    if (!s->scene)
        return false;
    s->floor = goral_object_create(s->scene, NULL);
    s->hero = goral_object_create(s->scene, NULL);
    return goral_colliders_add(s->scene, s->floor, &slab, 1) &&
           goral_model_add(s->scene, s->hero, &(goral_model_desc){.model = s->r->model});
}

static stage open_stage(void) {
    stage s = {.r = rig_create(walking_plan(0))};
    messages = (test_log){0};
    assert_true(try_stage(&s, (goral_scene_desc){.log = test_log_sink(&messages)}));
    return s;
}

static void close_stage(stage s) {
    goral_scene_destroy(s.scene);
    rig_destroy(s.r);
}

static goral_vec3 at(const stage *s, goral_role role) {
    return joint_position(s->scene, s->hero, rig_joint(s->r, role));
}

static goral_object add_target(const stage *s, goral_vec3 place, goral_ik_desc desc) {
    goral_object target = goral_object_create(s->scene, &(goral_object_desc){.position = place});
    desc.character = s->hero;
    return goral_ik_add(s->scene, target, &desc) ? target : no_object;
}

// A letter for each: l and r for footfalls, and a or b as it arrives or is blocked.
static const char *walking_events(const stage *s, int steps) {
    static char text[64];
    size_t length = 0;
    for (; steps > 0; steps--) {
        run_steps(s->scene, 1);
        goral_events events = goral_scene_events(s->scene);
        for (const goral_event *e = events.items; e < events.items + events.count; e++) {
            if (e->type == GORAL_EVENT_FOOTFALL) {
                assert_object(e->other, s->floor);
                assert_near(e->point.y, 0, 1e-3);
            }
            if (e->type >= GORAL_EVENT_FOOTFALL && length + 1 < sizeof text)
                text[length++] = *(e->name ? e->name : e->type == GORAL_EVENT_ARRIVED ? "a" : "b");
        }
    }
    text[length] = '\0';
    return text;
}

// ---- Walkers

TEST(a_walker_moves_its_object_and_reports_its_steps) {
    stage s = open_stage();
    assert_true(
        goral_walker_add(s.scene, s.hero, &(goral_walker_desc){&VEC(0, 0, 3), .path_count = 1}));
    const char *events = walking_events(&s, 300);
    assert_contains(events, "lrlrl");
    assert_ptr_equal(strchr(events, 'a'), events + strlen(events) - 1);
    assert_vec3(goral_object_position(s.scene, s.hero), 0, 0, 3, 0.12);
    assert_vec3(at(&s, GORAL_ROLE_LEFT_FOOT), 0.09, 0.08, 3, 0.12);
    assert_true(goral_object_foot(s.scene, s.hero, 1).planted);
    assert_true(
        goral_walker_steer(goral_object_walker(s.scene, s.hero), VEC(0, 0, 1), VEC(0, 0, 0), NULL));
    assert_true(goral_object_set_position(s.scene, s.hero, VEC(5, 0.3, 18)));
    events = walking_events(&s, 400);
    assert_ptr_equal(strchr(events, 'b'), events + strlen(events) - 1);
    assert_vec3(goral_object_position(s.scene, s.hero), 5, 0, 19.7, 0.2);
    assert_int_equal(messages.count, 0);
    close_stage(s);
}

static posture hand_up(const rig *r, float time) {
    (void)r;
    (void)time;
    posture p = {.shift.y = -0.3f};
    p.turns[GORAL_ROLE_LEFT_UPPER_ARM] = q_about(2, 1.4f);
    p.turns[GORAL_ROLE_LEFT_UPPER_LEG] = q_about(0, -1);
    return p;
}

TEST(a_layer_plays_over_a_walker_and_leaves_its_feet_alone) {
    stage s = open_stage();
    goral_clip *clip = rig_clip(s.r, hand_up, 0.1f);
    goral_animator_desc animator = {
        .graph = {.clips = LIST_OF(goral_named_clip, {clip, "up"}),
                  .layers = LIST_OF(goral_animation_layer, {"arm", .from = "leftShoulder"})}};
    assert_true(goral_animator_add(s.scene, s.hero, &animator));
    assert_true(goral_walker_add(s.scene, s.hero, &(goral_walker_desc){.velocity.z = 1}));
    judge j = {s.r, .physics = goral_scene_physics(s.scene)};
    for (int i = 0; i < 300; i++) {
        if (i % 100 == 60)
            assert_true(goral_animator_play(
                goral_object_animator(s.scene, s.hero),
                &(goral_play){i < 200 ? "up" : NULL, .layer = i == 160 ? NULL : "arm"}, NULL));
        run_steps(s.scene, 1);
        judge_frame(&j, goral_animator_pose(goral_object_animator(s.scene, s.hero)),
                    goral_mat4_to_transform(goral_object_world_matrix(s.scene, s.hero)));
        if (i == 50 || i == 150) {
            assert_int_equal(at(&s, GORAL_ROLE_LEFT_HAND).y > 1.7f, i == 150);
            assert_true(at(&s, GORAL_ROLE_RIGHT_HAND).y < 1);
        }
    }
    assert_true(at(&s, GORAL_ROLE_RIGHT_HAND).y > 1.2f); // the base layer has it now
    assert_planted(&j.verdict, "layers", 0);
    goral_walker_remove(s.scene, s.hero);
    run_steps(s.scene, 1);
    assert_near(at(&s, GORAL_ROLE_HIPS).y, 0.69, 1e-3);
    goral_clip_release(clip);
    close_stage(s);
}

TEST(a_walker_with_no_humanoid_or_no_ground_says_so) {
    stage s = open_stage();
    assert_true(
        goral_walker_add(s.scene, add_crane(s.scene, (goral_model_desc){.model = NULL}), NULL));
    assert_true(goral_walker_add(s.scene, s.hero, NULL));
    goral_object_destroy(s.scene, s.floor);
    run_steps(s.scene, 30);
    assert_contains(messages.text, "its walker does nothing");
    assert_contains(messages.text, "no collider beneath it");
    assert_int_equal(messages.count, 2);
    close_stage(s);
}

// ---- Foot IK

TEST(foot_ik_puts_a_foot_on_a_kerb_and_lets_go_as_its_mover_jumps) {
    stage s = open_stage();
    goral_object kerb = goral_object_create(s.scene, &(goral_object_desc){.position.x = 0.55f});
    assert_true(
        goral_colliders_add(s.scene, kerb, &(goral_object_collider){.size = {1, 0.3f, 1}}, 1));
    assert_true(goral_mover_add(s.scene, s.hero, &(goral_mover_desc){.radius = 0.04f}));
    assert_true(goral_foot_ik_add(s.scene, s.hero, NULL));
    run_steps(s.scene, 40);
    assert_near(at(&s, GORAL_ROLE_LEFT_FOOT).y, 0.23, 2e-3);
    assert_near(at(&s, GORAL_ROLE_RIGHT_FOOT).y, 0.08, 2e-3);
    assert_true(
        goral_mover_jump(goral_scene_physics(s.scene), goral_object_body(s.scene, s.hero), 4));
    run_steps(s.scene, 20);
    assert_false(goral_object_foot(s.scene, s.hero, 0).planted);
    assert_near(at(&s, GORAL_ROLE_LEFT_FOOT).y, at(&s, GORAL_ROLE_RIGHT_FOOT).y, 1e-3);
    close_stage(s);
}

TEST(root_motion_takes_a_mover_only_as_far_as_a_wall) {
    stage s = open_stage();
    goral_object crane = add_crane(s.scene, (goral_model_desc){.clip = "stroll"});
    goral_object wall = goral_object_create(s.scene, &(goral_object_desc){.position.z = 2});
    assert_true(goral_colliders_add(s.scene, wall, &(goral_object_collider){.size = {9, 9, 1}}, 1));
    assert_true(goral_mover_add(s.scene, crane, NULL));
    assert_true(goral_animator_add(
        s.scene, crane, &(goral_animator_desc){.graph.root_motion = GORAL_ROOT_MOTION_TRAVEL}));
    run_steps(s.scene, 30);
    assert_vec3(goral_object_position(s.scene, crane), 0, 0, 1, 0.02);
    run_steps(s.scene, 90);
    assert_vec3(goral_object_position(s.scene, crane), 0, 0, 1.2, 0.02);
    close_stage(s);
}

// ---- IK targets

TEST(each_kind_of_target_is_met_on_a_moved_turned_and_scaled_character) {
    const goral_joint_limit stiff = {"spine", .stiffness = 0.5f};
    const goral_ik_desc descs[] = {
        {.kind = GORAL_IK_LIMB, "leftHand"},
        {.kind = GORAL_IK_LIMB, "LeftHand", .axis.z = -1},
        {.kind = GORAL_IK_CHAIN, "leftHand", "spine", .limits = &stiff, 1},
        {.kind = GORAL_IK_BODY, "leftHand", .limits = &stiff, 1},
        {.kind = GORAL_IK_LOOK},
        {.kind = GORAL_IK_AIM, "head", "neck"},
    };
    for (int i = 0; i < 6; i++) {
        stage s = open_stage();
        goral_object_set_position(s.scene, s.hero, VEC(3, 0, 0));
        goral_object_set_rotation(s.scene, s.hero, q_about(1, GORAL_PI / 2));
        goral_object_set_scale(s.scene, s.hero, v_all(2));
        goral_vec3 place = {3.7f, 2.7f, -0.5f};
        goral_object target = add_target(&s, place, descs[i]);
        run_steps(s.scene, 2);
        assert_string_equal(messages.text, "");
        assert_true(goral_object_ik_result(s.scene, target).reached);
        goral_vec3 way = v_unit(v_sub(place, at(&s, GORAL_ROLE_HEAD)));
        goral_mat4 head =
            goral_object_joint_matrix(s.scene, s.hero, rig_joint(s.r, GORAL_ROLE_HEAD));
        if (i < 4)
            assert_vec3(at(&s, GORAL_ROLE_LEFT_HAND), place.x, place.y, place.z, 3e-3);
        else
            assert_vec3(v_unit(goral_mat4_transform_vector(head, v_axis(2, 1))), way.x, way.y,
                        way.z, 0.01);
        // Nothing of it is left in the pose once it has no weight, or has gone.
        if (i % 2)
            assert_true(goral_ik_set_weight(s.scene, target, 0));
        else
            goral_object_destroy(s.scene, target);
        run_steps(s.scene, 2);
        assert_vec3(at(&s, GORAL_ROLE_LEFT_HAND), 3, 2.92, -1.46, 1e-3);
        close_stage(s);
    }
}

TEST(a_target_out_of_reach_or_with_a_wrong_joint_is_reported) {
    stage s = open_stage();
    goral_object far = add_target(&s, VEC(2.73, 1.46, 0), (goral_ik_desc){.joint = "leftHand"});
    add_target(&s, VEC(0, 0, 0), (goral_ik_desc){.joint = "leftPaw"});
    run_steps(s.scene, 5);
    assert_false(goral_object_ik_result(s.scene, far).reached);
    assert_near(goral_object_ik_result(s.scene, far).miss, 2, 1e-3);
    assert_contains(messages.text, "leftPaw");
    assert_int_equal(messages.count, 1);
    assert_false(goral_ik_add(s.scene, far, &(goral_ik_desc){.kind = GORAL_IK_CHAIN}));
    assert_scene_error(s.scene, "joint");
    close_stage(s);
}

// ---- All together

static bool add_company(stage *s) {
    goral_object second = goral_object_clone(s->scene, s->hero);
    return goral_foot_ik_add(s->scene, second, NULL) &&
           goral_walker_add(s->scene, s->hero,
                            &(goral_walker_desc){&VEC(3, 0, 3), .path_count = 1}) &&
           add_target(s, VEC(1, 1, 2), (goral_ik_desc){.kind = GORAL_IK_BODY, "rightHand"}).index;
}

TEST(threads_change_no_bit_and_a_steady_step_allocates_nothing) {
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 3}, NULL);
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        test_memory memory = {0};
        stage s = {.r = rig_create(walking_plan(0))};
        assert_true(try_stage(
            &s, (goral_scene_desc){.allocator = test_allocator(&memory),
                                   .jobs = i ? goral_thread_pool_jobs(pool) : (goral_jobs){0}}));
        assert_true(add_company(&s));
        for (int k = 0; k < 12; k++)
            goral_object_set_position(s.scene, goral_object_clone(s.scene, s.hero), VEC(-k, 0, 0));
        run_steps(s.scene, 80);
        size_t requests = memory.requests;
        run_steps(s.scene, 60);
        assert_int_equal(memory.requests, requests);
        hashes[i] = goral_scene_hash(s.scene);
        close_stage(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
    goral_thread_pool_destroy(pool);
}

static bool try_company(goral_allocator allocator) {
    stage s = {.r = rig_create(walking_plan(0))};
    bool whole = try_stage(&s, (goral_scene_desc){.allocator = allocator}) && add_company(&s);
    for (int i = 0; whole && i < 3; i++)
        whole = goral_scene_step(s.scene, NULL);
    close_stage(s);
    return whole;
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(try_company);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_moves_its_object_and_reports_its_steps),
        cmocka_unit_test(a_layer_plays_over_a_walker_and_leaves_its_feet_alone),
        cmocka_unit_test(a_walker_with_no_humanoid_or_no_ground_says_so),
        cmocka_unit_test(foot_ik_puts_a_foot_on_a_kerb_and_lets_go_as_its_mover_jumps),
        cmocka_unit_test(root_motion_takes_a_mover_only_as_far_as_a_wall),
        cmocka_unit_test(each_kind_of_target_is_met_on_a_moved_turned_and_scaled_character),
        cmocka_unit_test(a_target_out_of_reach_or_with_a_wrong_joint_is_reported),
        cmocka_unit_test(threads_change_no_bit_and_a_steady_step_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

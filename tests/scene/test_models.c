// A model that plays its clips, and what drawing, picking and behaviours see of its pose.
#include "scene/animation/store.h"
#include "support/crane.h"

static const goral_sight sight = {.view.size = {400, 400}};

// The X of the middle of the crane's cube as a picture would have it, to within 0.002.
static float drawn_x(goral_scene *scene, goral_object object, float lag) {
    goral_sight lagging = sight;
    lagging.view.lag = lag;
    goral_hit hits[4];
    int32_t count = goral_pick_pixel(scene, &lagging, (goral_vec2){200, 200}, NULL, hits, 4);
    for (int32_t i = 0; i < count; i++)
        if (goral_object_equal(hits[i].object, object))
            return hits[i].point.x - 0.1f;
    return NAN;
}

// Its camera looks down -X at the height of the hand.
static goral_scene *new_watched_scene(void) {
    goral_scene *scene = new_scene();
    goral_object eye = goral_object_create(
        scene,
        &(goral_object_desc){.position = {20, 1, 0},
                             .rotation = goral_quat_from_euler((goral_vec3){0, GORAL_PI / 2, 0})});
    assert_true(goral_camera_add(scene, eye, &(goral_camera_desc){.ortho_height = 4}));
    return scene;
}

static void play(goral_scene *scene, goral_object object, goral_play what) {
    assert_true(goral_animator_play(goral_object_animator(scene, object), &what, NULL));
}

TEST(a_model_plays_as_its_descriptor_says) {
    goral_scene *scene = new_scene();
    goral_object rests = add_crane(scene, (goral_model_desc){0});
    goral_object loops = add_crane(scene, (goral_model_desc){.clip = "reach"});
    goral_object holds =
        add_crane(scene, (goral_model_desc){.clip = "#0", .loop = GORAL_SET(false)});
    goral_object backs =
        add_crane(scene, (goral_model_desc){.clip = "lift", .speed = GORAL_SET(-1)});
    goral_object waits = add_crane(
        scene, (goral_model_desc){.clip = "reach", .speed = GORAL_SET(0), .time = GORAL_SET(0.25)});
    goral_object_set_position(scene, loops, (goral_vec3){0, 0, 7});
    assert_hand(scene, backs, 1, 5, 0);
    assert_hand(scene, waits, 1.5, 1, 0);
    run_steps(scene, 90);
    assert_hand(scene, rests, 1, 1, 0);
    assert_hand(scene, loops, 2, 1, 7);
    assert_hand(scene, holds, 3, 1, 0);
    assert_hand(scene, backs, 1, 2, 0);
    assert_hand(scene, waits, 1.5, 1, 0);
    assert_true(goral_object_playing(scene, holds, NULL).finished);
    assert_null(goral_object_playing(scene, rests, NULL).clip);
    goral_scene_destroy(scene);
}

TEST(a_wrong_descriptor_is_refused_and_changes_nothing) {
    goral_scene *scene = new_scene();
    goral_object crane = add_crane(scene, (goral_model_desc){.clip = "reach"});
    run_steps(scene, 15);
    uint64_t hash = goral_scene_hash(scene);
    goral_model *model = new_crane();
    const struct {
        goral_model_desc desc;
        const char *cause;
    } cases[] = {
        {{model, .clip = "fly"}, "\"reach\", \"lift\", \"swing\""},
        {{model, .clip = "lift", .speed = GORAL_SET(NAN)}, "speed"},
        {{model, .clip = "lift", .time = GORAL_SET(INFINITY)}, "time"},
        {{model, .role_count = 1}, "roles"},
        {{model, .roles = LIST_OF(goral_role_choice, {GORAL_ROLE_HIPS, "tail"})},
         "roles: not a humanoid"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(goral_model_add(scene, crane, &cases[i].desc));
        assert_scene_error(scene, cases[i].cause);
        assert_int_equal(goral_scene_hash(scene), hash);
    }
    assert_null(goral_object_animator(scene, new_object(scene, "bare", no_object)));
    assert_scene_error(scene, "bare: the object has no model");
    goral_model_release(model);
    goral_scene_destroy(scene);
}

TEST(any_model_has_an_animator_whose_failures_go_to_the_log) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    goral_object crane = add_crane(scene, (goral_model_desc){0});
    play(scene, crane, (goral_play){.clip = "reach"});
    run_steps(scene, 30);
    assert_hand(scene, crane, 2, 1, 0);
    play(scene, crane,
         (goral_play){"lift", .fade = GORAL_SET(0.5f), .fade_kind = GORAL_FADE_CROSS});
    run_steps(scene, 15);
    assert_hand(scene, crane, (2.5 + 1) / 2, (1 + 1.5) / 2, 0);

    for (int i = 0; i < 3; i++)
        assert_false(goral_animator_play(goral_object_animator(scene, crane),
                                         &(goral_play){.clip = "fly"}, NULL));
    assert_int_equal(log.count, 1);
    assert_contains(log.text, "crane: ");
    assert_contains(log.text, "\"reach\"");
    goral_scene_destroy(scene);
}

TEST(a_change_of_looks_leaves_a_fade_alone) {
    goral_scene *scene = new_scene();
    goral_object cranes[2];
    for (int i = 0; i < 2; i++)
        cranes[i] = add_crane(scene, (goral_model_desc){.clip = "reach"});
    run_steps(scene, 40);
    for (int i = 0; i < 2; i++)
        play(scene, cranes[i], (goral_play){.clip = "lift"});
    run_steps(scene, 3);
    goral_model_desc desc;
    assert_true(goral_model_describe(scene, cranes[0], &desc));
    assert_string_equal(desc.clip, "lift");
    assert_near(desc.time.value, 0.05, 1e-9);
    desc.wireframe = true;
    assert_true(goral_model_add(scene, cranes[0], &desc));
    run_steps(scene, 2);
    goral_vec3 twin = joint_position(scene, cranes[1], CRANE_HAND);
    assert_true(twin.x > 1.1f);
    assert_vec3(joint_position(scene, cranes[0], CRANE_HAND), twin.x, twin.y, twin.z, 0);
    goral_scene_destroy(scene);
}

TEST(events_come_object_by_object_whatever_woke_first) {
    goral_scene *scene = new_scene();
    goral_object first = add_crane(scene, (goral_model_desc){0});
    goral_object second = add_crane(scene, (goral_model_desc){0});
    play(scene, second, (goral_play){.clip = "reach"});
    play(scene, first, (goral_play){"swing", .loop = GORAL_SET(false)});
    assert_string_equal(events_during(scene, 60),
                        "30:frame/base/reach/half 60:finish/base/swing/ 60:loop/base/reach/");
    // Their texts outlast the objects.
    goral_scene_clear(scene);
    assert_object(goral_scene_events(scene).items[1].object, second);
    assert_string_equal(goral_scene_events(scene).items[1].clip, "reach");
    goral_scene_destroy(scene);
}

TEST(a_picture_lies_between_two_poses_but_not_across_a_seek) {
    goral_scene *scene = new_watched_scene();
    goral_object crane =
        add_crane(scene, (goral_model_desc){.clip = "reach", .speed = GORAL_SET(6)});
    assert_near(drawn_x(scene, crane, 1), 1, 1e-3);
    run_steps(scene, 5);
    for (int i = 0; i <= 4; i++)
        assert_near(drawn_x(scene, crane, (float)i / 4), 2 - 0.05 * i, 1e-3);
    assert_true(goral_animator_seek(goral_object_animator(scene, crane), NULL, 0.1, NULL));
    assert_near(drawn_x(scene, crane, 0.5f), 1.2, 1e-3);
    run_steps(scene, 1);
    assert_near(drawn_x(scene, crane, 0.5f), 1.3, 1e-3);
    assert_true(goral_animator_set_speed(goral_object_animator(scene, crane), NULL, 0, NULL));
    run_steps(scene, 1);
    assert_near(drawn_x(scene, crane, 1), 1.4, 1e-3);
    goral_scene_destroy(scene);
}

TEST(culling_follows_the_pose) {
    goral_scene *scene = new_scene();
    goral_object crane = add_crane(scene, (goral_model_desc){.clip = "lift"});
    const goral_frustum above_four = {{{{0, 1, 0}, 4}}};
    for (int lap = 0; lap < 2; lap++) {
        run_steps(scene, 60);
        assert_int_equal(goral_objects_in_frustum(scene, &above_four, NULL, 0), 0);
        run_steps(scene, 45);
        assert_int_equal(goral_objects_in_frustum(scene, &above_four, NULL, 0), 1);
        run_steps(scene, 15);
    }
    assert_true(goral_animator_seek(goral_object_animator(scene, crane), NULL, 1.9, NULL));
    assert_int_equal(goral_objects_in_frustum(scene, &above_four, NULL, 0), 1);
    goral_model_desc desc;
    assert_true(goral_model_describe(scene, crane, &desc));
    assert_true(goral_model_add(scene, crane, &(goral_model_desc){.model = desc.model}));
    assert_int_equal(goral_objects_in_frustum(scene, &above_four, NULL, 0), 0);
    goral_scene_destroy(scene);
}

// Pushes the hand out by its data, which it then sets to where it found the hand.
static void push_hand(const goral_step *step) {
    float *data = step->data;
    data[1] = joint_position(step->scene, step->self, CRANE_HAND).x;
    if (data[0] == 0)
        return;
    goral_pose *pose = goral_animator_pose(goral_object_animator(step->scene, step->self));
    goral_transform hand = goral_pose_joint(pose, CRANE_HAND);
    hand.position.x += data[0];
    goral_pose_set_joint(pose, CRANE_HAND, hand);
    assert_near(joint_position(step->scene, step->self, CRANE_HAND).x, data[1] + data[0], 1e-5);
}

TEST(a_pose_call_reads_this_steps_pose_and_what_it_writes_lasts_one_step) {
    for (int plays = 0; plays < 2; plays++) {
        goral_scene *scene = new_watched_scene();
        goral_object crane = add_crane(scene, (goral_model_desc){.clip = plays ? "reach" : NULL});
        const goral_behaviour_desc pusher = {.size = 2 * sizeof(float), .pose = push_hand};
        goral_behaviour_add(scene, crane, &pusher);
        float *data = NULL;
        run_steps(scene, 10);
        for (int step = 11; step < 20; step++) {
            float push = step < 16 ? 4 : 0;
            data = goral_component_get(scene, crane, goral_behaviour_register(scene, &pusher));
            data[0] = push;
            run_steps(scene, 1);
            double animated = 1 + plays * step / 30.0;
            assert_near(data[1], animated, 1e-3);
            assert_hand(scene, crane, (float)(animated + push), 1, 0);
            assert_near(drawn_x(scene, crane, 0), animated + push, 1e-3);
            assert_near(drawn_x(scene, crane, 1),
                        animated - plays / 30.0 + (step > 11 && step <= 16 ? 4 : 0), 1e-3);
        }
        goral_scene_destroy(scene);
    }
}

static void destroy_self(const goral_step *step) {
    goral_object_clone(step->scene, goral_object_find(step->scene, "crane"));
    goral_object_destroy(step->scene, step->self);
}

TEST(a_pose_call_may_make_and_destroy_models) {
    goral_scene *scene = new_scene();
    goral_object kept = add_crane(scene, (goral_model_desc){.clip = "reach"});
    for (int i = 0; i < 20; i++)
        goral_behaviour_add(scene, add_crane(scene, (goral_model_desc){.clip = "lift"}),
                            &(goral_behaviour_desc){.pose = destroy_self});
    run_steps(scene, 30);
    assert_int_equal(goral_object_count(scene), 21);
    for (goral_object o = kept; o.index; o = goral_object_next_sibling(scene, o))
        assert_hand(scene, o, 2, 1, 0);
    goral_scene_destroy(scene);
}

TEST(a_step_passes_over_models_that_are_still) {
    goral_scene *scene = new_scene();
    add_crane(scene, (goral_model_desc){0});
    assert_int_equal(gr_animation_of(scene)->members.slots.count, 0);
    add_crane(scene, (goral_model_desc){.clip = "lift", .speed = GORAL_SET(0)});
    goral_object once =
        add_crane(scene, (goral_model_desc){.clip = "reach", .loop = GORAL_SET(false)});
    run_steps(scene, 30);
    assert_int_equal(gr_animation_of(scene)->awake.slots.count, 1);
    run_steps(scene, 33);
    assert_int_equal(gr_animation_of(scene)->awake.slots.count, 0);
    play(scene, once, (goral_play){.clip = "lift"});
    run_steps(scene, 60);
    assert_hand(scene, once, 1, 3, 0);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_plays_as_its_descriptor_says),
        cmocka_unit_test(a_wrong_descriptor_is_refused_and_changes_nothing),
        cmocka_unit_test(any_model_has_an_animator_whose_failures_go_to_the_log),
        cmocka_unit_test(a_change_of_looks_leaves_a_fade_alone),
        cmocka_unit_test(events_come_object_by_object_whatever_woke_first),
        cmocka_unit_test(a_picture_lies_between_two_poses_but_not_across_a_seek),
        cmocka_unit_test(culling_follows_the_pose),
        cmocka_unit_test(a_pose_call_reads_this_steps_pose_and_what_it_writes_lasts_one_step),
        cmocka_unit_test(a_pose_call_may_make_and_destroy_models),
        cmocka_unit_test(a_step_passes_over_models_that_are_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

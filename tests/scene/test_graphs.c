// The animator component on a model: graphs, root motion, clones, threads and memory.
#include "scene/animation/store.h"
#include "support/crane.h"

static const goral_animator_desc worker = {
    .graph = {
        .parameters = LIST_OF(goral_parameter, {"effort", .value = 0}, {"greet", .trigger = true}),
        .blend_spaces =
            LIST_OF(goral_blend_space,
                    {"work", "effort",
                     .points = LIST_OF(goral_blend_point, {"reach", .x = 0}, {"stroll", .x = 1})}),
        .layers = LIST_OF(goral_animation_layer, {"upper", .from = "arm"}),
        .states = LIST_OF(goral_state, {.name = "work"}, {"calm", "", .layer = "upper"},
                          {"swing", .layer = "upper", .loop = GORAL_SET(false)}),
        .transitions = LIST_OF(goral_transition, {"calm", "swing", .when = "greet"},
                               {"swing", "calm", .exit_time = GORAL_SET(1)})}};

static goral_object add_directed(goral_scene *scene, goral_model_desc model,
                                 const goral_animator_desc *desc) {
    goral_object crane = add_crane(scene, model);
    if (!goral_animator_add(scene, crane, desc))
        fail_msg("%s", goral_scene_error(scene)->message);
    return crane;
}

static void set(goral_scene *scene, goral_object object, const char *parameter, float value) {
    assert_true(goral_animator_set(goral_object_animator(scene, object), parameter, value, NULL));
}

TEST(a_machine_waves_while_the_base_goes_on) {
    goral_scene *scene = new_scene();
    goral_object crane = add_directed(scene, (goral_model_desc){0}, &worker);
    set(scene, crane, "effort", 1);
    assert_string_equal(events_during(scene, 15), "1:enter/base/work/work 1:enter/upper//calm");
    assert_hand(scene, crane, 1, 1, 0.5);
    set(scene, crane, "greet", 1);
    assert_string_equal(events_during(scene, 30), "1:exit/upper//calm 1:enter/upper/swing/swing");
    assert_hand(scene, crane, sqrtf(0.5f), 1 + sqrtf(0.5f), 1.5);
    run_steps(scene, 60);
    assert_string_equal(goral_object_playing(scene, crane, "upper").state, "calm");
    assert_hand(scene, crane, 1, 1, 1.5);
    goral_scene_destroy(scene);
}

TEST(objects_share_a_graph_and_start_where_each_is_told) {
    goral_scene *scene = new_scene();
    goral_model *model = new_crane();
    goral_animator_desc late = worker;
    late.values = &(goral_parameter_value){"effort", 0.5f};
    late.playing = &(goral_layer_playing){.time = GORAL_SET(0.5)};
    late.value_count = late.playing_count = 1;
    goral_object a = add_directed(scene, (goral_model_desc){.model = model}, &worker);
    goral_object b = add_directed(scene, (goral_model_desc){.model = model}, &late);
    assert_ptr_equal(gr_animator_graph(goral_object_animator(scene, a)),
                     gr_animator_graph(goral_object_animator(scene, b)));
    assert_hand(scene, a, 1, 1, 0);
    assert_hand(scene, b, 1.5, 1, 0.5);
    goral_model_release(model);
    goral_scene_destroy(scene);
}

TEST(it_may_come_before_the_model_or_in_mid_play_and_may_go) {
    goral_scene *scene = new_scene();
    goral_model *model = new_crane();
    goral_object early = new_object(scene, "early", no_object);
    assert_true(goral_animator_add(scene, early, &worker));
    assert_true(goral_model_add(scene, early, &(goral_model_desc){.model = model}));
    goral_object late = add_crane(scene, (goral_model_desc){.clip = "lift"});
    run_steps(scene, 15);
    assert_true(goral_animator_add(
        scene, late, &(goral_animator_desc){.graph = {.layers = worker.graph.layers, 1}}));
    run_steps(scene, 15);
    assert_hand(scene, early, 2, 1, 0);
    assert_hand(scene, late, 1, 2, 0);
    goral_animator_remove(scene, late);
    goral_animator_remove(scene, early);
    run_steps(scene, 30);
    assert_hand(scene, late, 1, 3, 0);
    assert_hand(scene, early, 1, 1, 0);
    goral_model_release(model);
    goral_scene_destroy(scene);
}

TEST(a_wrong_graph_is_refused_and_the_old_plays_on) {
    goral_scene *scene = new_scene();
    goral_object crane = add_directed(scene, (goral_model_desc){0}, &worker);
    run_steps(scene, 5);
    uint64_t hash = goral_scene_hash(scene);
    const struct {
        goral_animator_desc desc;
        const char *cause;
    } cases[] = {
        {{.graph = {.states = LIST_OF(goral_state, {.name = "fly"})}}, "\"reach\", \"lift\""},
        {{.graph = {.layers = LIST_OF(goral_animation_layer, {"a", .from = "tail"})}}, "\"hand\""},
        {{.graph.state_count = 2}, "states"},
        {{.graph.layers = worker.graph.layers, .graph.layer_count = -1}, "layers"},
        {{.sources = LIST_OF(goral_clip_source, {0})}, "sources[0]: it needs a model"},
        {{.values = LIST_OF(goral_parameter_value, {"mood", 1})}, "values: "},
        {{.playing = LIST_OF(goral_layer_playing, {.layer = "legs"})}, "playing.legs: "},
        {{.playing = LIST_OF(goral_layer_playing, {.clip = "lift", .played = NAN})}, "played"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(goral_animator_add(scene, crane, &cases[i].desc));
        assert_scene_error(scene, cases[i].cause);
        assert_int_equal(goral_scene_hash(scene), hash);
    }
    goral_scene_destroy(scene);
}

TEST(root_motion_takes_the_joint_where_the_clip_would_have) {
    goral_scene *scene = new_scene();
    const goral_model_desc strolls = {.clip = "stroll"};
    goral_animator_desc desc = {.graph.root_motion = GORAL_ROOT_MOTION_GROUND};
    goral_object walks = add_directed(scene, strolls, &desc);
    goral_object turns = add_directed(
        scene, (goral_model_desc){.clip = "spin"},
        &(goral_animator_desc){.graph = {.root_motion = desc.graph.root_motion, "root"}});
    desc.stays = true;
    goral_object stays = add_directed(scene, strolls, &desc);
    goral_object_set_rotation(scene, walks,
                              goral_quat_from_euler((goral_vec3){0, GORAL_PI / 2, 0}));
    goral_object_set_scale(scene, walks, (goral_vec3){3, 3, 3});
    goral_object_set_scale(scene, turns, (goral_vec3){-1, 1, 1});
    run_steps(scene, 60);
    assert_hand(scene, turns, 0, 1, -1);
    run_steps(scene, 90);
    assert_vec3(goral_object_position(scene, walks), 15, 0, 0, 1e-3);
    assert_hand(scene, walks, 15, 3, -3);
    assert_hand(scene, stays, 1, 1, 0);
    assert_vec3(goral_animator_root_motion(goral_object_animator(scene, stays)).position, 0, 0,
                2.0f / 60, 1e-5);
    goral_scene_destroy(scene);
}

TEST(a_clone_goes_on_as_the_original_does_in_mid_fade) {
    goral_scene *scene = new_scene();
    goral_object crane = add_directed(scene, (goral_model_desc){0}, &worker);
    set(scene, crane, "effort", 0.3f);
    run_steps(scene, 20);
    set(scene, crane, "greet", 1);
    run_steps(scene, 4);
    goral_object twin = goral_object_clone(scene, crane);
    for (int step = 0; step < 100; step++) {
        goral_vec3 hand = joint_position(scene, crane, CRANE_HAND);
        assert_vec3(joint_position(scene, twin, CRANE_HAND), hand.x, hand.y, hand.z, 0);
        run_steps(scene, 1);
    }
    goral_scene_destroy(scene);
}

// ---- Crowds

static void fidget(const goral_step *step) {
    test_random *random = step->context;
    if (!random_below(random, 20))
        set(step->scene, step->self, "effort", random_between(random, 0, 1));
    if (!random_below(random, 50))
        set(step->scene, step->self, "greet", 1);
}

// Of every step's hash and every hand's place.
static uint64_t digest_of_crowd(goral_jobs jobs, bool looks) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.jobs = jobs}, NULL);
    goral_model *model = new_crane();
    test_random random = {3};
    goral_animator_desc desc = worker;
    desc.graph.root_motion = GORAL_ROOT_MOTION_TRAVEL;
    goral_object cranes[150];
    for (size_t i = 0; i < COUNT_OF(cranes); i++) {
        cranes[i] = add_directed(scene, (goral_model_desc){.model = model}, &desc);
        goral_attachment_add(scene, new_object(scene, NULL, cranes[i]),
                             &(goral_attachment_desc){.joint = "hand"});
        goral_behaviour_add(scene, cranes[i],
                            &(goral_behaviour_desc){.update = fidget, .context = &random});
    }
    uint64_t digest = 0;
    for (int step = 0; step < 100; step++) {
        set(scene, cranes[step], "effort", 0.5f);
        if (looks)
            goral_objects_in_view(scene, &(goral_sight){.view = {{64, 64}, .lag = 0.5f}}, NULL, 0);
        run_steps(scene, 1);
        digest = digest * 31 + goral_scene_hash(scene);
    }
    goral_model_release(model);
    goral_scene_destroy(scene);
    return digest;
}

TEST(neither_threads_nor_pictures_change_a_bit) {
    uint64_t alone = digest_of_crowd((goral_jobs){0}, false);
    assert_int_equal(digest_of_crowd((goral_jobs){0}, true), alone);
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 3}, NULL);
    assert_int_equal(digest_of_crowd(goral_thread_pool_jobs(pool), false), alone);
    goral_thread_pool_destroy(pool);
}

TEST(the_hash_sees_a_parameter_and_a_clock) {
    goral_scene *scene = new_scene();
    goral_object crane = add_directed(scene, (goral_model_desc){0}, &worker);
    run_steps(scene, 1);
    uint64_t before = goral_scene_hash(scene);
    set(scene, crane, "greet", 1);
    uint64_t raised = goral_scene_hash(scene);
    goral_animator_seek(goral_object_animator(scene, crane), NULL, 0.5, NULL);
    assert_true(before != raised && raised != goral_scene_hash(scene));
    goral_scene_destroy(scene);
}

enum {
    JOINTS = 64
};

// A chain, each of whose joints turns in both of its clips.
static goral_model *new_serpent(void) {
    static const float times[] = {0, 1}, turns[] = {0, 0, 0, 1, 0.1f, 0, 0, 1, 0, 0.1f, 0, 1};
    goral_model_node nodes[JOINTS];
    goral_channel channels[2][JOINTS];
    for (int32_t i = 0; i < JOINTS; i++) {
        nodes[i] = (goral_model_node){.parent = {i > 0, i - 1}, .position.y = 0.1f};
        for (size_t k = 0; k < 2; k++)
            channels[k][i] =
                (goral_channel){i, GORAL_CHANNEL_ROTATION, .times = times, 2, turns + 4 * k};
    }
    return goral_model_create(
        &(goral_model_data){nodes, JOINTS,
                            .clips = LIST_OF(goral_clip_desc,
                                             {"a", channels[0], .channel_count = JOINTS},
                                             {"b", channels[1], .channel_count = JOINTS})},
        NULL);
}

TEST(a_character_of_64_joints_takes_under_12_kb_and_a_steady_step_allocates_nothing) {
    const size_t count = 250;
    test_memory memory = {0};
    goral_scene *scene =
        goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL);
    goral_model *model = new_serpent();
    const goral_animator_desc desc = {
        .graph = {.blend_spaces =
                      LIST_OF(goral_blend_space,
                              {"both", "mix",
                               .points = LIST_OF(goral_blend_point, {"a", .x = 0}, {"b", .x = 1})}),
                  .states = LIST_OF(goral_state, {.name = "both"})},
        .values = LIST_OF(goral_parameter_value, {"mix", 0.4f})};
    for (size_t i = 0; i < count; i++)
        add_directed(scene, (goral_model_desc){.model = model}, &desc);
    run_steps(scene, 61);
    size_t requests = memory.requests;
    run_steps(scene, 61);
    assert_int_equal(memory.requests, requests);
    assert_in_range(memory.live_bytes / count, JOINTS * sizeof(goral_mat4), 12000);
    goral_scene_destroy(scene);
    goral_model_release(model);
    assert_int_equal(memory.live_bytes, 0);
}

static bool animate(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    if (!scene)
        return false;
    goral_model *model = new_crane();
    goral_model *other = new_crane();
    goral_animator_desc desc = worker;
    desc.sources = &(goral_clip_source){other, "lift", .name = "hoist"};
    desc.source_count = 1;
    goral_object crane = goral_object_create(scene, NULL);
    goral_object sword = goral_object_create(scene, &(goral_object_desc){.parent = crane});
    bool done = crane.index && sword.index &&
                goral_model_add(scene, crane, &(goral_model_desc){model, .clip = "lift"}) &&
                goral_attachment_add(scene, sword, &(goral_attachment_desc){.joint = "hand"}) &&
                goral_scene_step(scene, NULL) && goral_animator_add(scene, crane, &desc) &&
                goral_animator_set(goral_object_animator(scene, crane), "greet", 1, NULL) &&
                goral_scene_step(scene, NULL) && goral_object_clone(scene, crane).index &&
                goral_scene_step(scene, NULL);
    goral_model_release(model);
    goral_model_release(other);
    goral_scene_destroy(scene);
    return done;
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing) {
    refuse_each_allocation(animate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_machine_waves_while_the_base_goes_on),
        cmocka_unit_test(objects_share_a_graph_and_start_where_each_is_told),
        cmocka_unit_test(it_may_come_before_the_model_or_in_mid_play_and_may_go),
        cmocka_unit_test(a_wrong_graph_is_refused_and_the_old_plays_on),
        cmocka_unit_test(root_motion_takes_the_joint_where_the_clip_would_have),
        cmocka_unit_test(a_clone_goes_on_as_the_original_does_in_mid_fade),
        cmocka_unit_test(neither_threads_nor_pictures_change_a_bit),
        cmocka_unit_test(the_hash_sees_a_parameter_and_a_clock),
        cmocka_unit_test(
            a_character_of_64_joints_takes_under_12_kb_and_a_steady_step_allocates_nothing),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Cross-fades, inertial fades and snapshots.
#include "dancer.h"

#define TICK 0.0005 // seconds: so short that a jump in velocity stands out from any acceleration

typedef struct tracer {
    goral_pose *last;
    goral_pose_snapshot *snapshot;
    goral_joint_velocity velocities[DANCER_JOINTS];
    int count;
    float fastest, sharpest; // of velocities, and of their changes in one tick
} tracer;

static goral_pose_snapshot *new_snapshot(goral_animator *animator) {
    return goral_pose_snapshot_create(goral_pose_skeleton(goral_animator_pose(animator)), NULL,
                                      NULL);
}

static tracer new_tracer(goral_animator *animator) {
    return (tracer){new_pose(goral_pose_skeleton(goral_animator_pose(animator))),
                    .snapshot = new_snapshot(animator)};
}

static void trace(tracer *t, goral_animator *animator, int ticks) {
    for (int i = 0; i < ticks; i++, t->count++) {
        update(animator, TICK, 1);
        const goral_pose *pose = goral_animator_pose(animator);
        goral_pose_snapshot_take(t->snapshot, pose, t->last, (float)TICK);
        if (t->count > 0)
            t->fastest = fmaxf(t->fastest, pose_gap(pose, t->last) / (float)TICK);
        for (int32_t joint = 0; joint < DANCER_JOINTS; joint++) {
            goral_joint_velocity now = goral_pose_snapshot_velocity(t->snapshot, joint);
            goral_joint_velocity was = t->velocities[joint];
            if (t->count > 1)
                t->sharpest = fmaxf(t->sharpest, goral_vec3_distance(now.linear, was.linear) +
                                                     goral_vec3_distance(now.angular, was.angular));
            t->velocities[joint] = now;
        }
        goral_pose_copy(t->last, pose);
    }
}

static void free_tracer(tracer t) {
    goral_pose_destroy(t.last);
    goral_pose_snapshot_destroy(t.snapshot);
}

static const goral_graph_desc layered = {
    .blend_spaces =
        LIST_OF(goral_blend_space,
                {"mix", "x", .points = LIST_OF(goral_blend_point, {"a", .x = -1}, {"d", .x = 2})}),
    .layers = LIST_OF(goral_animation_layer, {"part", .from = "j8", .weight = GORAL_SET(0.8f)},
                      {"more", .additive = true}, {.name = "top"}),
};

static void meddle(test_random *random, goral_animator *dancer, goral_pose_snapshot *snapshot) {
    static const char *const clips[] = {"a", "b", "c", "d", "mix", NULL};
    static const char *const layers[] = {NULL, NULL, "part", "more", "top"};
    goral_play play = {.restart = true};
    play.clip = clips[random_below(random, COUNT_OF(clips))];
    play.layer = layers[random_below(random, COUNT_OF(layers))];
    play.speed = (goral_optional_float)GORAL_SET(random_between(random, -1.5f, 1.5f));
    play.fade = (goral_optional_float)GORAL_SET(random_between(random, 0.3f, 0.6f));
    play.fade_kind = (goral_fade_kind)random_below(random, 2);
    uint32_t choice = random_below(random, 8);
    assert_true(goral_animator_capture(dancer, snapshot, NULL));
    if (choice == 0)
        assert_true(goral_animator_set_weight(
            dancer, play.layer, random_between(random, 0.2f, 0.8f), play.fade.value, NULL));
    else if (choice == 1)
        start(dancer, (goral_play){.snapshot = snapshot, play.layer, .fade = play.fade});
    else
        start(dancer, play);
}

// The clips move at up to 3 a second, so a change with no care for velocity would show as that.
TEST(however_often_fades_are_interrupted_neither_position_nor_velocity_jumps) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        test_random random = {seed};
        goral_animator *dancer = animate_dancer(seed, layered);
        goral_pose_snapshot *snapshot = new_snapshot(dancer);
        tracer t = new_tracer(dancer);
        start(dancer, (goral_play){.clip = "a"});
        trace(&t, dancer, 10);
        for (int i = 0; i < 40; i++) {
            meddle(&random, dancer, snapshot);
            trace(&t, dancer, (int)random_below(&random, i % 8 ? 60 : 700));
        }
        assert_in_range(t.fastest, 1, 25);
        assert_near(t.sharpest, 0, 0.3);
        free_tracer(t);
        goral_pose_snapshot_destroy(snapshot);
        goral_animator_destroy(dancer);
    }
}

TEST(a_fade_of_either_kind_ends_on_time_in_the_very_pose_of_its_clip) {
    for (goral_fade_kind kind = 0; kind <= GORAL_FADE_CROSS; kind++) {
        goral_animator *dancer = animate_dancer(1, layered);
        start(dancer, (goral_play){.clip = "a"});
        update(dancer, 0.4, 1);
        start(dancer, (goral_play){"b", .fade = GORAL_SET(0.25f), .fade_kind = kind});
        update(dancer, 1.0 / 60, 14);
        assert_true(goral_animator_playing(dancer, NULL).fading);
        update(dancer, 1.0 / 60, 1);
        assert_false(goral_animator_playing(dancer, NULL).fading);
        tracer t = new_tracer(dancer);
        goral_pose_copy(t.last, goral_animator_pose(dancer));
        start(dancer,
              (goral_play){"b", .time = GORAL_SET(0.25), .restart = true, .fade = GORAL_SET(0)});
        assert_near(pose_gap(goral_animator_pose(dancer), t.last), 0, 1e-7);
        free_tracer(t);
        goral_animator_destroy(dancer);
    }
}

TEST(a_snapshot_has_the_final_pose_with_the_games_own_changes_and_their_velocities) {
    goral_animator *crane = animate_crane((goral_graph_desc){0});
    goral_pose *pose = goral_animator_pose(crane);
    goral_pose_snapshot *snapshot = new_snapshot(crane);
    start(crane, (goral_play){.clip = "swing"});
    for (int step = 1; step <= 5; step++) {
        update(crane, 0.1, 1);
        goral_transform hand = goral_pose_joint(pose, CRANE_HAND);
        hand.position.z += 0.3f * (float)step;
        goral_pose_set_joint(pose, CRANE_HAND, hand);
    }
    assert_true(goral_animator_capture(crane, snapshot, NULL));
    assert_vec3(goral_pose_snapshot_velocity(snapshot, CRANE_ARM).angular, 0, 0, GORAL_PI / 2,
                1e-3);
    assert_vec3(goral_pose_snapshot_velocity(snapshot, CRANE_HAND).linear, 0, 0, 3, 1e-4);

    start(crane, (goral_play){.snapshot = snapshot, .fade = GORAL_SET(0)});
    goral_pose_snapshot_destroy(snapshot);
    update(crane, 1, 2);
    assert_vec3(position_of(crane, CRANE_HAND), sqrt(0.5), 1 + sqrt(0.5), 1.5, 1e-4);
    goral_animator_destroy(crane);
}

TEST(blending_from_a_snapshot_goes_on_at_its_velocities_whatever_is_played_before_or_after) {
    for (int plays_first = 0; plays_first < 2; plays_first++) {
        goral_animator *dancer = animate_dancer(2, layered);
        goral_pose_snapshot *snapshot = new_snapshot(dancer);
        tracer t = new_tracer(dancer);
        start(dancer, (goral_play){.clip = "a"});
        trace(&t, dancer, 300);
        goral_animator_capture(dancer, snapshot, NULL);
        if (plays_first)
            start(dancer, (goral_play){"c", .fade = GORAL_SET(0)});
        assert_true(goral_animator_blend_from(dancer, snapshot, 0.4f, NULL));
        start(dancer, (goral_play){"c", .fade = GORAL_SET(0)});
        assert_near(pose_gap(goral_animator_pose(dancer), t.last), 0, 1e-5);
        trace(&t, dancer, 900);
        assert_near(t.sharpest, 0, 0.15);
        goral_animator_seek(dancer, NULL, 900 * TICK, NULL);
        goral_animator_blend_from(dancer, snapshot, 0, NULL);
        assert_near(pose_gap(goral_animator_pose(dancer), t.last), 0, 1e-6);
        free_tracer(t);
        goral_pose_snapshot_destroy(snapshot);
        goral_animator_destroy(dancer);
    }
}

static bool perform(goral_allocator allocator) {
    goral_model *model = new_crane();
    goral_graph *graph = goral_graph_create(
        &(goral_graph_desc){
            goral_model_skeleton(model), goral_model_clips(model), 5,
            .blend_spaces = LIST_OF(
                goral_blend_space,
                {"mix", "x",
                 .points = LIST_OF(goral_blend_point, {"reach", .x = 0}, {"stroll", .x = 1})}),
            .layers = LIST_OF(goral_animation_layer, {"more", "arm", .additive = true}),
            .states = LIST_OF(goral_state, {.name = "mix"}, {.name = "swing"}),
            .transitions = LIST_OF(goral_transition, {"mix", "swing", .exit_time = GORAL_SET(1)}),
            .root_motion = GORAL_ROOT_MOTION_FULL, .allocator = allocator},
        NULL);
    goral_error error;
    goral_animator *crane = goral_animator_create(graph, NULL, &error);
    goral_pose_snapshot *snapshot = goral_pose_snapshot_create(
        goral_model_skeleton(model), &(goral_pose_snapshot_desc){allocator}, NULL);
    bool done = goral_animator_update(crane, 1.1, &error) &&
                goral_animator_capture(crane, snapshot, &error) &&
                goral_animator_play(crane, &(goral_play){.snapshot = snapshot, "more"}, &error) &&
                goral_animator_blend_from(crane, snapshot, 1, &error) &&
                goral_animator_update(crane, 0.1, &error);
    goral_pose_snapshot_destroy(snapshot);
    goral_animator_destroy(crane);
    goral_graph_release(graph);
    goral_model_release(model);
    return done;
}

TEST(running_out_of_memory_is_an_error_that_leaks_nothing) {
    refuse_each_allocation(perform);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(however_often_fades_are_interrupted_neither_position_nor_velocity_jumps),
        cmocka_unit_test(a_fade_of_either_kind_ends_on_time_in_the_very_pose_of_its_clip),
        cmocka_unit_test(
            a_snapshot_has_the_final_pose_with_the_games_own_changes_and_their_velocities),
        cmocka_unit_test(
            blending_from_a_snapshot_goes_on_at_its_velocities_whatever_is_played_before_or_after),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

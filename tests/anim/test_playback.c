// Clocks, layers, blend spaces and events.
#include "dancer.h"

#define STEP (1.0 / 60)
#define assert_hand_at(animator, x, y, z) \
    assert_vec3(position_of(animator, CRANE_HAND), x, y, z, 2e-4)

TEST(a_clip_plays_at_any_speed_either_way_and_can_be_sought) {
    goral_animator *crane = animate_crane((goral_graph_desc){0});
    assert_hand_at(crane, 1, 1, 0);
    start(crane, (goral_play){"reach", .speed = GORAL_SET(2.5f)});
    update(crane, STEP, 30);
    assert_hand_at(crane, 1.5, 1, 0);
    assert_true(goral_animator_set_speed(crane, NULL, -1, NULL));
    update(crane, STEP, 30);
    assert_hand_at(crane, 2.5, 1, 0);
    assert_true(goral_animator_seek(crane, NULL, -2.9, NULL));
    assert_near(goral_animator_playing(crane, NULL).time, 0.1, 1e-9);
    assert_hand_at(crane, 1.2, 1, 0);
    start(crane, (goral_play){"lift", .speed = GORAL_SET(-1), .loop = GORAL_SET(false),
                              .fade = GORAL_SET(0)});
    assert_hand_at(crane, 1, 5, 0);
    assert_string_equal(events_of(crane, 0.5, 6), "4:finish");
    assert_hand_at(crane, 1, 1, 0);
    assert_true(goral_animator_playing(crane, NULL).finished);
    goral_animator_destroy(crane);
}

TEST(the_clock_is_right_after_a_week) {
    goral_animator *crane = animate_crane((goral_graph_desc){0});
    start(crane, (goral_play){.clip = "reach"});
    update(crane, 7 * 24 * 3600, 1);
    assert_int_equal(goral_animator_get_events(crane).count, 4096);
    assert_string_equal(events_of(crane, STEP, 60), "30:half 60:loop");
    goral_animator_destroy(crane);
}

TEST(asking_again_for_what_is_playing_does_not_restart_it) {
    goral_animator *crane = animate_crane((goral_graph_desc){0});
    for (int step = 0; step < 90; step++) {
        start(crane, (goral_play){"reach", .loop = GORAL_SET(false)});
        update(crane, STEP, 1);
    }
    assert_hand_at(crane, 3, 1, 0);
    start(crane, (goral_play){"reach", .restart = true, .fade = GORAL_SET(0)});
    assert_hand_at(crane, 1, 1, 0);
    goral_animator_destroy(crane);
}

static goral_animator *with_marks(void) {
    return animate_crane((goral_graph_desc){
        .events = LIST_OF(goral_graph_event, {"reach", "end", 1}, {"reach", "start", 0})});
}

TEST(each_event_comes_once_a_loop_in_order_either_way_and_in_a_long_step) {
    goral_animator *crane = with_marks();
    start(crane, (goral_play){.clip = "reach"});
    assert_string_equal(events_of(crane, 0.25, 5), "1:start 2:half 4:end 4:loop 4:start");
    assert_string_equal(events_of(crane, 2, 1),
                        "1:half 1:end 1:loop 1:start 1:half 1:end 1:loop 1:start");
    goral_animator_set_speed(crane, NULL, -1, NULL);
    assert_string_equal(events_of(crane, 0.25, 3), "1:start 1:loop 1:end 3:half");
    goral_animator_set_speed(crane, NULL, 1, NULL);
    assert_string_equal(events_of(crane, 0.25, 1), "");
    goral_animator_seek(crane, NULL, 0.5, NULL);
    assert_string_equal(events_of(crane, 0.25, 1), "");
    goral_animator_destroy(crane);
}

TEST(however_time_is_cut_up_no_event_is_lost_or_doubled) {
    for (uint64_t seed = 1; seed <= 30; seed++) {
        test_random random = {seed};
        goral_animator *crane = with_marks();
        float speed = random_between(&random, -5, 5);
        start(crane, (goral_play){"reach", .speed = GORAL_SET(speed)});
        double played = 0;
        int halves = 0, loops = 0;
        for (int i = 0; i < 200; i++) {
            double seconds = random_below(&random, 20) ? random_between(&random, 0, 0.05f) : 3;
            update(crane, seconds, 1);
            played += seconds * fabsf(speed);
            goral_animator_events events = goral_animator_get_events(crane);
            for (int32_t k = 0; k < events.count; k++) {
                loops += events.items[k].type == GORAL_ANIMATOR_LOOP;
                halves += events.items[k].name && strcmp(events.items[k].name, "half") == 0;
            }
        }
        assert_int_equal(loops, (int)played);
        assert_int_equal(halves, (int)(played + 0.5));
        goral_animator_destroy(crane);
    }
}

TEST(a_layer_overrides_or_adds_within_its_mask_by_its_weight) {
    goral_animator *crane = animate_crane((goral_graph_desc){
        .aliases = LIST_OF(goral_joint_alias, {"fist", "hand"}),
        .layers = LIST_OF(goral_animation_layer, {"hand", .from = "fist"},
                          {"more", .additive = true, .weight = GORAL_SET(0.5f)})});
    start(crane, (goral_play){.clip = "lift"});
    start(crane, (goral_play){"reach", .layer = "hand"});
    update(crane, 0.5, 1);
    assert_hand_at(crane, 2, 2, 0);
    start(crane, (goral_play){"lift", .layer = "more", .fade = GORAL_SET(0)});
    assert_true(goral_animator_set_weight(crane, "hand", 0.5f, 0, NULL));
    update(crane, 0.25, 1);
    assert_hand_at(crane, 1.75, 2.5 + 0.25, 0);
    assert_true(goral_animator_set_weight(crane, "hand", 0, 0.1f, NULL));
    start(crane, (goral_play){.layer = "more"});
    update(crane, 0.25, 1);
    assert_hand_at(crane, 1, 3, 0);
    goral_animator_destroy(crane);
}

TEST(a_gesture_fades_away_as_it_ends_and_can_be_made_again) {
    goral_animator *crane = animate_crane(
        (goral_graph_desc){.layers = LIST_OF(goral_animation_layer, {"hand", .from = "hand"})});
    const goral_play gesture = {"reach", .layer = "hand", .fade_at_end = true};
    start(crane, gesture);
    update(crane, 0.8, 1);
    assert_hand_at(crane, 2.6, 1, 0);
    update(crane, 0.1, 1);
    assert_hand_at(crane, (2.8 + 1) / 2, 1, 0);
    assert_string_equal(events_of(crane, 0.1, 3), "1:finish");
    assert_hand_at(crane, 1, 1, 0);
    start(crane, gesture);
    update(crane, 0.5, 1);
    assert_hand_at(crane, 2, 1, 0);
    goral_animator_destroy(crane);
}

TEST(a_blend_space_keeps_clips_of_different_lengths_in_phase) {
    goral_animator *crane = animate_crane((goral_graph_desc){
        .blend_spaces =
            LIST_OF(goral_blend_space,
                    {"move", "pace",
                     .points = LIST_OF(goral_blend_point, {"reach", .x = 2}, {"lift", .x = 6})}),
        .events = LIST_OF(goral_graph_event, {"lift", "half", 1.02f})});
    set(crane, "pace", 4);
    start(crane, (goral_play){.clip = "move"});
    assert_near(goral_animator_playing(crane, NULL).duration, 1.5, 1e-6);
    update(crane, 0.375, 1);
    assert_hand_at(crane, (1.5 + 1) / 2, (1 + 2) / 2.0, 0);
    // The heavier of the two changes in each step, and still there is one footfall a loop.
    int halves = 0;
    for (int step = 0; step < 900; step++) {
        set(crane, "pace", step % 2 ? 3.9f : 4.1f);
        halves += strstr(events_of(crane, STEP, 1), "half") != NULL;
    }
    assert_int_equal(halves, 10);
    set(crane, "pace", 99);
    update(crane, 0, 1);
    assert_near(goral_animator_playing(crane, NULL).duration, 2, 1e-6);
    goral_animator_destroy(crane);
}

TEST(a_plane_of_clips_is_exact_at_each_point_and_smooth_between) {
    const goral_blend_point points[] = {
        {"a", .x = 0, .y = 0}, {"b", .x = 4, .y = 0}, {"c", .x = 0, .y = 1}, {"d", .x = 5, .y = 2}};
    const goral_graph_desc desc = {
        .blend_spaces = LIST_OF(goral_blend_space, {"plane", "x", "y", points, .point_count = 4})};
    goral_animator *dancer = animate_dancer(1, desc);
    goral_pose *pose = goral_animator_pose(dancer), *last = new_pose(goral_pose_skeleton(pose));
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        start(dancer, (goral_play){points[i].clip, .time = GORAL_SET(0.3), .fade = GORAL_SET(0)});
        goral_pose_copy(last, goral_animator_pose(dancer));
        set(dancer, "x", points[i].x);
        set(dancer, "y", points[i].y);
        start(dancer, (goral_play){"plane", .in_phase = true, .fade = GORAL_SET(0)});
        assert_near(pose_gap(goral_animator_pose(dancer), last), 0, 1e-5);
    }
    for (int i = 0; i < 2000; i++) {
        set(dancer, "x", 2 + 4 * cosf((float)i / 300));
        set(dancer, "y", 1 + 2 * sinf((float)i / 200));
        update(dancer, 0, 1);
        assert_true(i == 0 || pose_gap(pose, last) < 0.04f);
        goral_pose_copy(last, pose);
    }
    goral_pose_destroy(last);
    goral_animator_destroy(dancer);
}

TEST(smoothing_closes_half_the_way_in_its_time) {
    goral_animator *crane = animate_crane((goral_graph_desc){
        .blend_spaces =
            LIST_OF(goral_blend_space,
                    {"move", "pace",
                     .points = LIST_OF(goral_blend_point, {"reach", .x = 0}, {"lift", .x = 1}),
                     .smoothing = 0.25f})});
    start(crane, (goral_play){.clip = "move"});
    update(crane, STEP, 1);
    set(crane, "pace", 1);
    update(crane, 0.5, 1);
    assert_near(goral_animator_playing(crane, NULL).duration, 1.75, 1e-5);
    goral_animator_destroy(crane);
}

TEST(a_name_that_is_not_there_is_refused_with_those_that_are) {
    goral_animator *crane =
        animate_crane((goral_graph_desc){.parameters = LIST_OF(goral_parameter, {.name = "pace"})});
    start(crane, (goral_play){.clip = "reach"});
    goral_error error;
    assert_false(goral_animator_play(crane, &(goral_play){.clip = "fly"}, &error));
    assert_contains(error.message, "\"reach\", \"lift\"");
    assert_false(goral_animator_play(crane, &(goral_play){"lift", .layer = "arms"}, &error));
    assert_contains(error.message, "\"base\"");
    assert_false(goral_animator_set(crane, "haste", 1, &error));
    assert_contains(error.message, "\"pace\"");
    assert_false(goral_animator_set(crane, "pace", NAN, &error));
    assert_false(goral_animator_play(crane, &(goral_play){"lift", .fade = GORAL_SET(-1)}, &error));
    assert_false(goral_animator_seek(crane, NULL, INFINITY, &error));
    assert_false(goral_animator_update(crane, -1, &error));
    assert_false(goral_animator_update(NULL, 1, &error));
    update(crane, 0.5, 1);
    assert_hand_at(crane, 2, 1, 0);

    goral_graph_desc desc = {goral_pose_skeleton(goral_animator_pose(crane)),
                             .layers = LIST_OF(goral_animation_layer, {"up", .from = "spine"})};
    assert_null(goral_graph_create(&desc, &error));
    assert_contains(error.message, "\"root\", \"arm\", \"hand\"");
    goral_animator_destroy(crane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_plays_at_any_speed_either_way_and_can_be_sought),
        cmocka_unit_test(the_clock_is_right_after_a_week),
        cmocka_unit_test(asking_again_for_what_is_playing_does_not_restart_it),
        cmocka_unit_test(each_event_comes_once_a_loop_in_order_either_way_and_in_a_long_step),
        cmocka_unit_test(however_time_is_cut_up_no_event_is_lost_or_doubled),
        cmocka_unit_test(a_layer_overrides_or_adds_within_its_mask_by_its_weight),
        cmocka_unit_test(a_gesture_fades_away_as_it_ends_and_can_be_made_again),
        cmocka_unit_test(a_blend_space_keeps_clips_of_different_lengths_in_phase),
        cmocka_unit_test(a_plane_of_clips_is_exact_at_each_point_and_smooth_between),
        cmocka_unit_test(smoothing_closes_half_the_way_in_its_time),
        cmocka_unit_test(a_name_that_is_not_there_is_refused_with_those_that_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

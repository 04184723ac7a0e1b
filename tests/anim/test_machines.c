// State machines on an animator's layers.
#include "dancer.h"

#define STEP (1.0 / 60)

static const goral_graph_desc fighter = {
    .parameters = LIST_OF(goral_parameter, {.name = "speed"}, {"hit", .trigger = true}),
    .layers = LIST_OF(goral_animation_layer, {"hand", .from = "hand"}),
    .states = LIST_OF(goral_state, {"idle", .clip = "lift"}, {"go", "stroll", .speed_by = "speed"},
                      {"reel", "swing", .loop = GORAL_SET(false)}, {"calm", "", .layer = "hand"},
                      {"flinch", "reach", .layer = "hand", .loop = GORAL_SET(false)}),
    .transitions = LIST_OF(
        goral_transition, {"idle", "go", .when = "speed > 0.1"},
        {"go", "idle", "speed < 1", .exit_time = GORAL_SET(0.5f)}, {NULL, "reel", .when = "hit"},
        {"reel", "idle", .exit_time = GORAL_SET(1)}, {"calm", "flinch", .when = "hit"},
        {"flinch", "calm", .exit_time = GORAL_SET(0.25f)}),
};

TEST(a_trigger_moves_every_layer_that_asks_for_it_and_is_then_lowered) {
    goral_animator *crane = animate_crane(fighter);
    assert_string_equal(events_of(crane, 0.25, 1), "1:enter idle 1:enter calm");
    set(crane, "speed", 1);
    set(crane, "hit", 1);
    assert_string_equal(events_of(crane, 0.25, 4),
                        "1:exit idle 1:enter reel 1:exit calm 1:enter flinch 1:exit flinch "
                        "1:enter calm 4:finish 4:exit reel 4:enter idle");
    assert_near(goral_animator_get(crane, "hit"), 0, 0);
    assert_string_equal(events_of(crane, 0.25, 1), "1:exit idle 1:enter go");
    goral_animator_destroy(crane);
}

TEST(a_loops_exit_time_is_tried_only_as_it_is_passed_at_the_speed_of_its_parameter) {
    goral_animator *crane = animate_crane(fighter);
    set(crane, "speed", 2);
    update(crane, 0.3, 1);
    assert_near(goral_animator_playing(crane, NULL).time, 0.6, 1e-9);
    set(crane, "speed", 0.5f);
    assert_string_equal(events_of(crane, 0.1, 18), "8:loop 18:exit go 18:enter idle");
    goral_animator_destroy(crane);
}

TEST(the_game_can_enter_a_state_or_play_over_one) {
    goral_animator *crane = animate_crane(fighter);
    update(crane, STEP, 1);
    assert_true(goral_animator_enter(crane, "reel", 0.1f, NULL));
    assert_string_equal(events_of(crane, 0.5, 1), "1:exit idle 1:enter reel");
    start(crane, (goral_play){"lift", .loop = GORAL_SET(false)});
    assert_string_equal(goral_animator_playing(crane, NULL).state, "reel");
    assert_string_equal(events_of(crane, 1, 2), "2:finish 2:exit reel 2:enter idle");
    goral_error error;
    assert_false(goral_animator_enter(crane, "fly", 0, &error));
    assert_contains(error.message, "\"idle\", \"go\"");
    goral_animator_destroy(crane);
}

TEST(leaving_at_the_seam_of_a_loop_does_not_begin_another) {
    goral_animator *crane = animate_crane((goral_graph_desc){
        .states = LIST_OF(goral_state, {.name = "reach"}, {.name = "lift"}),
        .transitions = LIST_OF(goral_transition, {"reach", "lift", .exit_time = GORAL_SET(2)}),
        .events = LIST_OF(goral_graph_event, {"reach", "start", 0})});
    assert_string_equal(events_of(crane, 2.5, 1), "1:enter reach 1:start 1:half 1:loop 1:start "
                                                  "1:half 1:exit reach 1:enter lift");
    assert_near(goral_animator_playing(crane, NULL).time, 0.5, 1e-9);
    goral_animator_destroy(crane);
}

TEST(one_long_step_goes_through_a_chain_of_exit_times_as_many_short_ones_do) {
    for (uint64_t seed = 1; seed <= 20; seed++) {
        test_random random = {seed};
        goral_state states[] = {{.name = "a"}, {.name = "b"}, {.name = "c"}};
        goral_transition transitions[3];
        for (int i = 0; i < 3; i++) {
            states[i].speed = (goral_optional_float)GORAL_SET(random_between(&random, -2, 2));
            transitions[i] = (goral_transition){states[i].name, .to = states[(i + 1) % 3].name};
            transitions[i].exit_time =
                (goral_optional_float)GORAL_SET(random_between(&random, 0.05f, 1.5f));
            transitions[i].fade_kind = (goral_fade_kind)random_below(&random, 2);
            transitions[i].in_phase = random_below(&random, 2);
        }
        goral_graph_desc desc = {.states = states, 3, transitions, 3};
        goral_animator *slow = animate_dancer(seed, desc), *quick = animate_dancer(seed, desc);
        update(slow, STEP, 600);
        update(quick, 10, 1);
        goral_playing a = goral_animator_playing(slow, NULL),
                      b = goral_animator_playing(quick, NULL);
        assert_string_equal(a.state, b.state);
        assert_near(a.time, b.time, 1e-6);
        assert_near(pose_gap(goral_animator_pose(slow), goral_animator_pose(quick)), 0, 1e-3);
        goral_animator_destroy(slow);
        goral_animator_destroy(quick);
    }
}

TEST(a_ring_of_states_that_never_wait_goes_one_on_in_each_update) {
    goral_animator *crane = animate_crane(
        (goral_graph_desc){.states = LIST_OF(goral_state, {.name = "reach"}, {"none", .clip = ""}),
                           .transitions = LIST_OF(goral_transition, {"reach", .to = "none"},
                                                  {"none", "reach", .exit_time = GORAL_SET(1)})});
    assert_string_equal(events_of(crane, 0.1, 2),
                        "1:enter reach 1:exit reach 1:enter none 2:exit none 2:enter reach");
    goral_animator_destroy(crane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trigger_moves_every_layer_that_asks_for_it_and_is_then_lowered),
        cmocka_unit_test(
            a_loops_exit_time_is_tried_only_as_it_is_passed_at_the_speed_of_its_parameter),
        cmocka_unit_test(the_game_can_enter_a_state_or_play_over_one),
        cmocka_unit_test(leaving_at_the_seam_of_a_loop_does_not_begin_another),
        cmocka_unit_test(one_long_step_goes_through_a_chain_of_exit_times_as_many_short_ones_do),
        cmocka_unit_test(a_ring_of_states_that_never_wait_goes_one_on_in_each_update),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

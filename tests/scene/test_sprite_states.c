// A state machine that chooses a sprite's clips.
#include "support/crane.h"

// Each frame lasts six steps.
static const goral_sprite_clip clips[] = {
    {"idle", .indices = (int32_t[]){0, 1}, .index_count = 2},
    {"run", .indices = (int32_t[]){4, 5, 6, 7}, .index_count = 4,
     .events = &(goral_frame_event){0, "step"}, .event_count = 1},
    {"hit", .indices = (int32_t[]){8, 9}, .index_count = 2, .repeat = 1},
};

static const goral_animator_desc machine = {
    .graph = {.parameters = LIST_OF(goral_parameter, {.name = "speed"}, {"hurt", .trigger = true}),
              .states = LIST_OF(goral_state, {.name = "idle"}, {"run", .speed_by = "speed"},
                                {.name = "hit"}),
              .transitions = LIST_OF(goral_transition, {"idle", "run", .when = "speed > 0"},
                                     {"run", "idle", .exit_time = GORAL_SET(2.5f)},
                                     {NULL, "hit", .when = "hurt"},
                                     {"hit", "idle", .exit_time = GORAL_SET(1)})}};

static goral_object add_hero(goral_scene *scene, bool animator_first) {
    goral_sheet *sheet = new_sheet(clips, COUNT_OF(clips));
    goral_object hero = new_object(scene, "hero", no_object);
    assert_true(!animator_first || goral_animator_add(scene, hero, &machine));
    assert_true(goral_sprite_add(scene, hero, &(goral_sprite_desc){.sheet = sheet, .clip = "hit"}));
    assert_true(animator_first || goral_animator_add(scene, hero, &machine));
    goral_sheet_release(sheet);
    return hero;
}

static void set(goral_scene *scene, goral_object hero, const char *parameter, float value) {
    assert_true(goral_animator_set(goral_object_animator(scene, hero), parameter, value, NULL));
}

static int32_t frame_of(const goral_scene *scene, goral_object hero) {
    return goral_sprite_get_state(scene, hero).frame;
}

TEST(the_first_state_shows_at_once_and_keeps_the_sprites_time) {
    for (int animator_first = 0; animator_first < 2; animator_first++) {
        goral_scene *scene = new_scene();
        goral_object hero = add_hero(scene, animator_first);
        for (int step = 0; step < 30; step++) {
            assert_int_equal(frame_of(scene, hero), step / 6 % 2);
            run_steps(scene, 1);
        }
        goral_scene_destroy(scene);
    }
}

TEST(a_trigger_plays_a_clip_through_and_comes_back) {
    goral_scene *scene = new_scene();
    goral_object hero = add_hero(scene, false);
    run_steps(scene, 3);
    set(scene, hero, "hurt", 1);
    assert_string_equal(events_during(scene, 7), "1:exit/base/idle/idle 1:enter/base/hit/hit");
    assert_int_equal(frame_of(scene, hero), 9);
    assert_string_equal(events_during(scene, 6),
                        "5:finish//hit/ 5:exit/base/hit/hit 5:enter/base/idle/idle");
    assert_int_equal(frame_of(scene, hero), 0);
    goral_scene_destroy(scene);
}

TEST(a_parameter_sets_the_speed_and_an_exit_time_counts_loops) {
    goral_scene *scene = new_scene();
    goral_object hero = add_hero(scene, false);
    run_steps(scene, 1);
    set(scene, hero, "speed", 2);
    assert_contains(events_during(scene, 1), "1:frame//run/step");
    run_steps(scene, 3);
    goral_object twin = goral_object_clone(scene, hero);
    for (int step = 4; step < 30; step++) {
        assert_int_equal(frame_of(scene, hero), 4 + step / 3 % 4);
        assert_int_equal(frame_of(scene, twin), 4 + step / 3 % 4);
        run_steps(scene, 1);
    }
    assert_string_equal(goral_object_playing(scene, hero, NULL).state, "idle");
    assert_string_equal(goral_object_playing(scene, twin, NULL).state, "idle");
    goral_scene_destroy(scene);
}

TEST(an_exit_time_within_the_step_that_entered_a_loop_is_not_missed) {
    goral_scene *scene = new_scene();
    goral_object hero = add_hero(scene, false);
    goral_graph_desc graph = {
        .states = LIST_OF(goral_state, {.name = "idle"}, {.name = "run"}, {.name = "hit"}),
        .transitions = LIST_OF(goral_transition, {"idle", .to = "run"},
                               {"run", "hit", .exit_time = GORAL_SET(0.01f)})};
    assert_true(goral_animator_add(scene, hero, &(goral_animator_desc){.graph = graph}));
    run_steps(scene, 2);
    assert_string_equal(goral_object_playing(scene, hero, NULL).state, "hit");
    goral_scene_destroy(scene);
}

TEST(what_a_sprite_cannot_do_is_refused) {
    goral_scene *scene = new_scene();
    goral_object hero = add_hero(scene, false);
    assert_false(goral_animator_add(
        scene, hero,
        &(goral_animator_desc){.graph = {.states = LIST_OF(goral_state, {.name = "fly"})}}));
    assert_scene_error(scene, "\"idle\", \"run\", \"hit\"");
    assert_false(goral_animator_add(
        scene, hero,
        &(goral_animator_desc){
            .graph = {.layers = LIST_OF(goral_animation_layer, {.name = "arms"})}}));
    assert_scene_error(scene, "sprite");
    goral_sheet *fewer = new_sheet(clips, 2);
    assert_false(goral_sprite_add(scene, hero, &(goral_sprite_desc){.sheet = fewer}));
    assert_scene_error(scene, "\"hit\"");
    goral_animator_remove(scene, hero);
    assert_null(goral_object_animator(scene, hero));
    run_steps(scene, 6);
    assert_int_equal(frame_of(scene, hero), 1);
    goral_sheet_release(fewer);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_state_shows_at_once_and_keeps_the_sprites_time),
        cmocka_unit_test(a_trigger_plays_a_clip_through_and_comes_back),
        cmocka_unit_test(a_parameter_sets_the_speed_and_an_exit_time_counts_loops),
        cmocka_unit_test(an_exit_time_within_the_step_that_entered_a_loop_is_not_missed),
        cmocka_unit_test(what_a_sprite_cannot_do_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

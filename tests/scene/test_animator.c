#include "support/stage.h"

#include <stdio.h>

static const goral_sprite_clip clips[] = {
    {"walk", .indices = (int32_t[]){0, 1, 2, 3}, .index_count = 4,
     .events = (goral_frame_event[]){{0, "left"}, {2, "right"}, {2, "dust"}}, .event_count = 3},
    {"hit", .indices = (int32_t[]){8, 9}, .index_count = 2, .fps = 40, .repeat = 1},
    {"sway", .indices = (int32_t[]){4, 5, 6}, .index_count = 3,
     .direction = GORAL_DIRECTION_PINGPONG},
};

static goral_scene *scene;
static goral_object hero;

static void begin(goral_sprite_desc desc) {
    goral_scene_destroy(scene);
    scene = new_scene();
    goral_sheet *sheet = new_sheet(clips, COUNT_OF(clips));
    hero = new_object(scene, "hero", no_object);
    desc.sheet = sheet;
    assert_true(goral_sprite_add(scene, hero, &desc));
    goral_sheet_release(sheet);
}

static int end(void **state) {
    (void)state;
    goral_scene_destroy(scene);
    return 0;
}

static goral_sprite_state state_of_hero(void) {
    return goral_sprite_get_state(scene, hero);
}

// The events of so many steps, as "step:name".
static const char *events_of(int steps) {
    static char text[512];
    text[0] = '\0';
    for (int step = 1; step <= steps; step++) {
        run_steps(scene, 1);
        goral_events events = goral_scene_events(scene);
        for (int32_t i = 0; i < events.count; i++) {
            const goral_event *event = &events.items[i];
            size_t used = strlen(text);
            assert_object(event->object, hero);
            (void)snprintf(text + used, sizeof text - used, "%d:%s%s ", step,
                           event->name ? event->name : event->clip,
                           event->type == GORAL_EVENT_CLIP_LOOP     ? "@"
                           : event->type == GORAL_EVENT_CLIP_FINISH ? "."
                                                                    : "");
        }
    }
    return text;
}

TEST(frame_and_loop_events_come_on_the_step_that_reaches_them) {
    begin((goral_sprite_desc){0});
    assert_string_equal(events_of(36),
                        "1:left 12:right 12:dust 24:walk@ 24:left 36:right 36:dust ");
}

TEST(no_event_is_lost_when_a_step_crosses_several_loops) {
    begin((goral_sprite_desc){.repeat = 3, .speed = GORAL_SET(60)});
    assert_string_equal(events_of(3), "1:left 1:right 1:dust 1:walk@ 1:left 1:right 1:dust 1:walk@ "
                                      "1:left 1:right 1:dust 2:walk. ");
}

TEST(a_clip_played_once_finishes_once_and_holds_its_last_frame) {
    begin((goral_sprite_desc){.clip = "hit"});
    assert_true(goral_sprite_is_playing(scene, hero, "hit") &&
                !goral_sprite_is_playing(scene, hero, "walk"));
    assert_string_equal(events_of(600), "3:hit. ");
    assert_false(goral_sprite_is_playing(scene, hero, "hit"));
    assert_true(state_of_hero().finished);
    assert_int_equal(state_of_hero().frame, 9);
    assert_near(state_of_hero().time, 0.05, 1e-15);
    goral_sprite_play(scene, hero, "hit", GORAL_AS_CLIP);
    assert_false(state_of_hero().finished);
    assert_int_equal(state_of_hero().frame, 8);
}

TEST(a_ping_pong_played_once_comes_home_without_looping) {
    begin((goral_sprite_desc){.clip = "sway", .repeat = GORAL_ONCE});
    assert_string_equal(events_of(60), "30:sway. ");
    assert_int_equal(state_of_hero().frame, 4);
    goral_sprite_set_speed(scene, hero, -1);
    assert_string_equal(events_of(60), "30:sway. ");
    assert_near(state_of_hero().time, 0, 0);
}

TEST(playing_what_is_playing_changes_nothing_and_reset_starts_over) {
    begin((goral_sprite_desc){0});
    for (int i = 0; i < 13; i++) {
        goral_sprite_play(scene, hero, "walk", GORAL_LOOP);
        run_steps(scene, 1);
    }
    assert_int_equal(state_of_hero().frame, 2);
    goral_sprite_reset(scene, hero);
    assert_int_equal(state_of_hero().frame, 0);
    assert_string_equal(events_of(12), "1:left 12:right 12:dust ");
}

TEST(a_queued_clip_starts_at_the_instant_that_the_last_ends) {
    // At this speed the hit ends a quarter of the way into the second step.
    begin((goral_sprite_desc){.clip = "hit", .speed = GORAL_SET(2.5f)});
    goral_sprite_queue(scene, hero, "walk", GORAL_LOOP);
    assert_string_equal(events_of(2), "2:hit. 2:left ");
    assert_near(state_of_hero().time, 2 * 2.5 / 60 - 0.05, 1e-9);
    assert_int_equal(state_of_hero().queued, 0);
}

TEST(an_endless_clip_gives_way_at_the_end_of_its_loop) {
    begin((goral_sprite_desc){0});
    run_steps(scene, 40);
    goral_sprite_queue(scene, hero, "hit", 2);
    goral_sprite_queue(scene, hero, "hit", GORAL_ONCE);
    assert_string_equal(events_of(60), "8:walk. 11:hit@ 14:hit. 17:hit. ");
    goral_sprite_queue(scene, hero, "walk", GORAL_ONCE);
    assert_string_equal(events_of(1), "1:left ");
}

TEST(a_pause_of_any_length_loses_no_time) {
    begin((goral_sprite_desc){0});
    run_steps(scene, 5);
    goral_sprite_set_paused(scene, hero, true);
    assert_string_equal(events_of(1000), "");
    assert_int_equal(state_of_hero().frame, 0);
    goral_sprite_set_paused(scene, hero, false);
    assert_string_equal(events_of(7), "7:right 7:dust ");
}

TEST(a_seek_shows_its_frame_at_once_and_reports_nothing) {
    begin((goral_sprite_desc){0});
    goral_sprite_seek(scene, hero, 4.2);
    assert_int_equal(state_of_hero().frame, 2);
    assert_string_equal(events_of(12), "12:walk@ 12:left ");
    goral_sprite_seek(scene, hero, -0.05);
    assert_int_equal(state_of_hero().frame, 3);
    goral_sprite_play(scene, hero, "hit", GORAL_ONCE);
    goral_sprite_seek(scene, hero, 1e300);
    assert_true(state_of_hero().finished);
}

TEST(a_speed_below_zero_plays_from_the_end) {
    begin((goral_sprite_desc){.speed = GORAL_SET(-1)});
    assert_int_equal(state_of_hero().frame, 3);
    assert_string_equal(events_of(30), "6:right 6:dust 18:left 24:walk@ 30:right 30:dust ");
}

TEST(a_still_frame_stays) {
    begin((goral_sprite_desc){.frame = GORAL_SET(11)});
    assert_string_equal(events_of(300), "");
    assert_int_equal(state_of_hero().frame, 11);
    assert_int_equal(state_of_hero().clip, -1);
    goral_sprite_play(scene, hero, "walk", GORAL_LOOP);
    goral_sprite_show_frame(scene, hero, 15);
    assert_string_equal(events_of(30), "");
    assert_int_equal(state_of_hero().frame, 15);
}

TEST(a_wrong_request_names_the_choices_and_changes_nothing) {
    begin((goral_sprite_desc){0});
    uint64_t before = goral_scene_hash(scene);
    assert_false(goral_sprite_play(scene, hero, "run", GORAL_LOOP));
    assert_scene_error(scene,
                       "hero: no clip is named \"run\"; the sheet has \"walk\", \"hit\", \"sway\"");
    assert_false(goral_sprite_queue(scene, hero, "hit", 65536));
    assert_false(goral_sprite_set_speed(scene, hero, NAN));
    assert_false(goral_sprite_seek(scene, hero, INFINITY));
    assert_false(goral_sprite_show_frame(scene, hero, 16));
    assert_false(goral_sprite_add(scene, hero, NULL));
    assert_false(goral_sprite_add(
        scene, hero, &(goral_sprite_desc){.sheet = state_of_hero().sheet, .clip = "run"}));
    assert_false(goral_sprite_set_look(scene, hero, &(goral_sprite_look){.layer = 32768}));
    assert_int_equal(goral_scene_hash(scene), before);
}

TEST(changing_one_part_of_a_look_leaves_the_rest_and_the_clip) {
    begin((goral_sprite_desc){.look = {.layer = 3, .blend = GORAL_BLEND_ADDITIVE}});
    run_steps(scene, 7);
    assert_true(goral_sprite_set_flip(scene, hero, false, true));
    assert_true(goral_sprite_set_tint(scene, hero, (goral_color){1, 0.5f, 0, 1}));
    assert_true(goral_sprite_set_hidden(scene, hero, true));
    goral_sprite_look look = goral_sprite_get_look(scene, hero);
    assert_true(look.layer == 3 && look.blend == GORAL_BLEND_ADDITIVE && !look.flip_x &&
                look.flip_y);
    assert_true(look.hidden && look.tint.set && look.tint.value.g == 0.5f);
    assert_string_equal(events_of(5), "5:right 5:dust ");
}

static void meddle(test_random *random) {
    const char *clip = clips[random_below(random, COUNT_OF(clips))].name;
    goral_repeat repeat = (goral_repeat)random_below(random, 6) - 2;
    switch (random_below(random, 6)) {
    case 0:
        goral_sprite_play(scene, hero, clip, repeat);
        break;
    case 1:
        goral_sprite_queue(scene, hero, clip, repeat);
        break;
    case 2:
        goral_sprite_set_speed(scene, hero, (float)random_below(random, 5) - 2);
        break;
    case 3:
        goral_sprite_seek(scene, hero, random_below(random, 8) * 0.1);
        break;
    default:
        run_steps(scene, 3 * (int)random_below(random, 5));
    }
}

TEST(a_clone_goes_on_exactly_as_its_original_whatever_was_done_to_it) {
    test_random random = {1};
    for (int round = 0; round < 3000; round++) {
        begin((goral_sprite_desc){0});
        for (int i = 0; i < 7; i++)
            meddle(&random);
        goral_object copy = goral_object_clone(scene, hero);
        for (int step = 0; step < 20; step++) {
            goral_sprite_state a = state_of_hero();
            goral_sprite_state b = goral_sprite_get_state(scene, copy);
            assert_true(a.frame == b.frame && a.clip == b.clip && a.time == b.time &&
                        a.finished == b.finished);
            run_steps(scene, 1);
            int balance = 0;
            goral_events events = goral_scene_events(scene);
            for (int32_t i = 0; i < events.count; i++)
                balance += goral_object_equal(events.items[i].object, hero) ? 1 : -1;
            assert_int_equal(balance, 0);
        }
    }
}

TEST(a_finished_clip_turned_round_and_back_does_not_finish_again) {
    begin((goral_sprite_desc){.clip = "hit"});
    run_steps(scene, 5);
    goral_sprite_set_speed(scene, hero, -1);
    goral_sprite_set_speed(scene, hero, 1);
    assert_string_equal(events_of(5), "");
}

TEST(events_outlive_their_sprite_and_its_sheet) {
    begin((goral_sprite_desc){0});
    run_steps(scene, 1);
    goral_object_destroy(scene, hero);
    assert_string_equal(goral_scene_events(scene).items[0].name, "left");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frame_and_loop_events_come_on_the_step_that_reaches_them),
        cmocka_unit_test(no_event_is_lost_when_a_step_crosses_several_loops),
        cmocka_unit_test(a_clip_played_once_finishes_once_and_holds_its_last_frame),
        cmocka_unit_test(a_ping_pong_played_once_comes_home_without_looping),
        cmocka_unit_test(playing_what_is_playing_changes_nothing_and_reset_starts_over),
        cmocka_unit_test(a_queued_clip_starts_at_the_instant_that_the_last_ends),
        cmocka_unit_test(an_endless_clip_gives_way_at_the_end_of_its_loop),
        cmocka_unit_test(a_pause_of_any_length_loses_no_time),
        cmocka_unit_test(a_seek_shows_its_frame_at_once_and_reports_nothing),
        cmocka_unit_test(a_speed_below_zero_plays_from_the_end),
        cmocka_unit_test(a_still_frame_stays),
        cmocka_unit_test(a_wrong_request_names_the_choices_and_changes_nothing),
        cmocka_unit_test(changing_one_part_of_a_look_leaves_the_rest_and_the_clip),
        cmocka_unit_test(a_clone_goes_on_exactly_as_its_original_whatever_was_done_to_it),
        cmocka_unit_test(a_finished_clip_turned_round_and_back_does_not_finish_again),
        cmocka_unit_test(events_outlive_their_sprite_and_its_sheet),
    };
    return cmocka_run_group_tests(tests, NULL, end);
}

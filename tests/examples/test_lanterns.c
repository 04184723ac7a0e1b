// Plays the platformer with the keys. Places are given in the map's cells.
#include "player.h"

#include "games/lanterns/lanterns.h"

static float cell_x(const player *p, const char *object) {
    return 2 * player_place_of(p, object).x;
}

static bool is_on_ground(const player *p) {
    goral_body body = goral_object_body(p->scene, player_find(p, "hero"));
    return goral_mover_get_state(goral_scene_physics(p->scene), body).on_ground;
}

static void lunge(player *p) {
    player_tap(p, GORAL_KEY_X);
    player_wait(p, 24);
}

static bool is_spirit_ahead(const player *p) {
    goral_object all[8];
    goral_type type = goral_type_find(p->scene, "shuttle");
    for (int32_t i = goral_component_objects(p->scene, type, all, 8); i-- > 0;) {
        goral_vec3 way = goral_vec3_sub(goral_object_world_position(p->scene, all[i]),
                                        player_place_of(p, "hero"));
        if (((shuttle *)goral_component_get(p->scene, all[i], type))->haunts && way.x > 0 &&
            way.x < 1.7f && fabsf(way.y) < 0.3f)
            return true;
    }
    return false;
}

static void hold_towards(player *p, float x) {
    goral_key_set(&p->input, GORAL_KEY_RIGHT, cell_x(p, "hero") < x - 0.1f);
    goral_key_set(&p->input, GORAL_KEY_LEFT, cell_x(p, "hero") > x + 0.1f);
}

static void run_to(player *p, float x) {
    while (fabsf(cell_x(p, "hero") - x) > 0.1f || !is_on_ground(p)) {
        hold_towards(p, x);
        if (is_on_ground(p) && is_spirit_ahead(p))
            lunge(p);
        player_step(p);
    }
    hold_towards(p, x);
}

static void jump(player *p, float from, float to) {
    run_to(p, from);
    goral_key_set(&p->input, GORAL_KEY_SPACE, true);
    for (int i = 0; i < 2 || !is_on_ground(p); i++) {
        hold_towards(p, to);
        player_step(p);
    }
    goral_key_set(&p->input, GORAL_KEY_SPACE, false);
    run_to(p, to);
}

static int32_t lit(const player *p) {
    return ((trail *)player_data_of(p, "level", "trail"))->lit;
}

static void lunge_at(player *p, float x) {
    run_to(p, x - 2);
    lunge(p);
}

static void play_first_half(player *p) {
    lunge_at(p, 15);
    jump(p, 22, 25);
    jump(p, 31.8f, 37);
    jump(p, 38, 40);
    jump(p, 42, 45);
    lunge_at(p, 48);
    player_tap(p, GORAL_KEY_DOWN);
    run_to(p, 56);
    while (cell_x(p, "lift") > 59.55f)
        player_step(p);
    jump(p, 56, 59.5f);
    while (cell_x(p, "lift") < 70.4f)
        player_step(p);
    jump(p, cell_x(p, "hero"), 75);
    lunge_at(p, 78);
    lunge_at(p, 83.5f);
    lunge_at(p, 87.5f);
    jump(p, 91, 94);
    jump(p, 94.5f, 97);
    lunge_at(p, 100);
    assert_int_equal(lit(p), 4);
}

static void play_second_half(player *p) {
    jump(p, 102.8f, 107.8f);
    run_to(p, 115);
    jump(p, 115, 115);
    jump(p, 116.9f, 121);
    lunge_at(p, 134);
    assert_int_equal(lit(p), 5);
    assert_contains(goral_text_get(p->scene, player_find(p, "banner")), "The trail is lit");
}

TEST(it_is_played_to_the_end_and_the_recording_of_that_plays_it_again) {
    player p;
    player_open(&p, &lanterns_game);
    player_tap(&p, GORAL_KEY_C);
    assert_false(p.game.is_playing);
    assert_false(player_find(&p, "offer").index);
    player_tap(&p, GORAL_KEY_ENTER);
    play_first_half(&p);
    play_second_half(&p);
    assert_string_equal(
        p.heard, "tune.ogg step.wav swish.wav chime.wav jump.wav crumble.wav thud.wav win.wav ");
    assert_replays(&p);

    player_tap(&p, GORAL_KEY_R);
    assert_string_equal(goral_text_get(p.scene, player_find(&p, "score")), "0 of 5");
    player_tap(&p, GORAL_KEY_ESCAPE);
    assert_false(p.game.has_quit);
    player_tap(&p, GORAL_KEY_ESCAPE);
    assert_true(p.game.has_quit);
    player_close(&p);
}

TEST(a_saved_game_has_its_lanterns_lit_and_its_rubble_gone_and_can_be_finished) {
    player p;
    player_open(&p, &lanterns_game);
    player_tap(&p, GORAL_KEY_ENTER);
    play_first_half(&p);
    int32_t objects = goral_object_count(p.scene);
    assert_int_equal(p.saves, 1);
    player_tap(&p, GORAL_KEY_ESCAPE);
    player_tap(&p, GORAL_KEY_C);
    assert_int_equal(goral_object_count(p.scene), objects);
    assert_string_equal(goral_text_get(p.scene, player_find(&p, "score")), "4 of 5");
    assert_int_equal(
        goral_tilemap_tile(p.scene, player_find(&p, "level"), "rock", (goral_point){83, 16}), 0);
    play_second_half(&p);
    player_close(&p);
}

TEST(a_fall_goes_back_to_the_latest_lantern) {
    player p;
    player_open(&p, &lanterns_game);
    player_tap(&p, GORAL_KEY_ENTER);
    lunge_at(&p, 15);
    jump(&p, 22, 25);
    while (!strstr(p.heard, "ouch")) {
        hold_towards(&p, 34);
        player_step(&p);
    }
    assert_vec3(player_place_of(&p, "hero"), 7.5, -9, 0, 0.1);
    player_close(&p);
}

TEST(a_game_that_was_saved_with_format_version_1_can_be_finished) {
    player p;
    player_open(&p, &lanterns_game);
    player_continue_from(&p, KEPT "/1/lanterns.json");
    play_second_half(&p);
    player_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_played_to_the_end_and_the_recording_of_that_plays_it_again),
        cmocka_unit_test(a_saved_game_has_its_lanterns_lit_and_its_rubble_gone_and_can_be_finished),
        cmocka_unit_test(a_fall_goes_back_to_the_latest_lantern),
        cmocka_unit_test(a_game_that_was_saved_with_format_version_1_can_be_finished),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

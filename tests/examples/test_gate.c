// Plays the third-person game with a pad. The camera is never turned, so the stick is a compass.
#include "player.h"

#include "games/gate/gate.h"

static const pilgrim *hero_of(const player *p) {
    return player_data_of(p, "hero", "pilgrim");
}

static goral_vec3 way_to(const player *p, goral_vec3 place) {
    return goral_vec3_mul(goral_vec3_sub(place, player_place_of(p, "hero")), (goral_vec3){1, 0, 1});
}

static void push_stick(player *p, goral_vec3 way) {
    way = goral_vec3_normalize(way);
    const float values[] = {-way.z, way.z, -way.x, way.x};
    for (unsigned i = 0; i < 4; i++)
        goral_pad_set(&p->input, 0, (goral_pad_button)(GORAL_PAD_LEFT_STICK_UP + i), values[i]);
}

static void run_to(player *p, float x, float z) {
    for (goral_vec3 way; goral_vec3_length(way = way_to(p, (goral_vec3){x, 0, z})) > 0.3f;) {
        push_stick(p, way);
        player_step(p);
    }
    push_stick(p, (goral_vec3){0});
}

static void topple(player *p, const char *warden) {
    while (!is_floored(p->scene, player_find(p, warden))) {
        goral_vec3 way = way_to(p, player_place_of(p, warden));
        push_stick(p, way);
        goral_pad_set(&p->input, 0, GORAL_PAD_A, goral_vec3_length(way) < 4);
        player_step(p);
        goral_pad_set(&p->input, 0, GORAL_PAD_A, 0);
    }
}

static void take_two_bells(player *p) {
    run_to(p, -1, 3);
    topple(p, "west warden");
    run_to(p, -8, 1.7f);
    run_to(p, -12.5f, 1);
    assert_int_equal(hero_of(p)->bells, 1);
    assert_near(player_place_of(p, "hero").y, 1.3, 0.02);
    run_to(p, -8, 1.7f);
    topple(p, "knoll warden");
    run_to(p, 11, 4);
    assert_int_equal(hero_of(p)->bells, 2);
}

static void finish(player *p) {
    topple(p, "wall warden");
    run_to(p, 12, -7.5f);
    run_to(p, 0, -6.5f);
    push_stick(p, (goral_vec3){0, 0, -1});
    while (!hero_of(p)->has_won)
        player_step(p);
    player_wait(p, 5);
    assert_contains(goral_text_get(p->scene, player_find(p, "banner")), "The bells are home");
    assert_string_equal(goral_object_playing(p->scene, player_find(p, "hero"), NULL).state,
                        "cheer");
}

TEST(it_is_played_to_the_end_and_the_recording_of_that_plays_it_again) {
    player p;
    player_open(&p, &gate_game);
    player_tap(&p, GORAL_KEY_ENTER);
    take_two_bells(&p);
    finish(&p);
    const char *const sounds[] = {"tune", "step", "swish", "thud", "chime", "grind", "win"};
    for (int i = 0; i < 7; i++)
        assert_contains(p.heard, sounds[i]);
    assert_replays(&p);
    player_tap(&p, GORAL_KEY_R);
    assert_int_equal(hero_of(&p)->bells, 0);
    player_close(&p);
}

TEST(a_saved_game_can_be_finished) {
    player p;
    player_open(&p, &gate_game);
    player_tap(&p, GORAL_KEY_ENTER);
    take_two_bells(&p);
    player_tap(&p, GORAL_KEY_ESCAPE);
    player_tap(&p, GORAL_KEY_C);
    assert_int_equal(hero_of(&p)->bells, 2);
    assert_false(player_find(&p, "bell on the knoll").index);
    finish(&p);
    player_close(&p);
}

TEST(the_door_stays_shut_without_the_bells) {
    player p;
    player_open(&p, &gate_game);
    player_tap(&p, GORAL_KEY_ENTER);
    run_to(&p, 0, -9);
    push_stick(&p, (goral_vec3){0, 0, -1});
    player_wait(&p, 120);
    assert_near(player_place_of(&p, "hero").z, -9.5, 0.05);
    assert_contains(goral_text_get(p.scene, player_find(&p, "sign")), "three bells");
    player_close(&p);
}

TEST(a_hero_that_stands_by_a_warden_gets_up_twice_and_then_stays_down) {
    player p;
    player_open(&p, &gate_game);
    player_tap(&p, GORAL_KEY_ENTER);
    run_to(&p, -4.5f, 3);
    while (hero_of(&p)->falls < LIVES) {
        push_stick(&p, way_to(&p, player_place_of(&p, "west warden")));
        player_step(&p);
    }
    player_wait(&p, 480);
    assert_true(
        goral_ragdoll_get_state(goral_object_ragdoll(p.scene, player_find(&p, "hero"))).down);
    assert_contains(goral_text_get(p.scene, player_find(&p, "banner")), "The wardens have won");
    player_close(&p);
}

TEST(a_game_that_was_saved_with_format_version_1_can_be_finished) {
    player p;
    player_open(&p, &gate_game);
    player_continue_from(&p, KEPT "/1/gate.json");
    finish(&p);
    player_close(&p);
}

TEST(a_warden_that_was_down_in_a_saved_game_lies_as_it_lay_and_gets_up) {
    player p;
    player_open(&p, &gate_game);
    player_tap(&p, GORAL_KEY_ENTER);
    goral_object warden = player_find(&p, "knoll warden");
    player_wait(&p, 5);
    goral_ragdoll_set_mode(goral_object_ragdoll(p.scene, warden), GORAL_RAGDOLL_LIMP, NULL);
    player_wait(&p, 170);
    const char *const joints[] = {"head", "hips", "leftHand", "rightFoot"};
    goral_vec3 places[COUNT_OF(joints)];
    for (int loads = 0; loads < 2; loads++) {
        for (size_t i = 0; i < COUNT_OF(joints); i++) {
            int32_t joint = goral_object_find_joint(p.scene, warden, joints[i]);
            goral_vec3 at =
                goral_mat4_to_transform(goral_object_joint_matrix(p.scene, warden, joint)).position;
            if (loads)
                assert_near(goral_vec3_distance(at, places[i]), 0, 0.05);
            places[i] = at;
        }
        assert_true(goral_scene_save(p.scene, p.game.assets, p.game.desc->save, NULL));
        assert_true(goral_scene_load(p.scene, p.game.assets, p.game.desc->save, NULL));
        warden = player_find(&p, "knoll warden");
        p.heard[0] = 0;
        player_wait(&p, 20);
        assert_null(strstr(p.heard, "crumble"));
        assert_true(is_floored(p.scene, warden));
    }
    player_wait(&p, 600);
    assert_false(is_floored(p.scene, warden));
    player_close(&p);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_played_to_the_end_and_the_recording_of_that_plays_it_again),
        cmocka_unit_test(a_saved_game_can_be_finished),
        cmocka_unit_test(the_door_stays_shut_without_the_bells),
        cmocka_unit_test(a_hero_that_stands_by_a_warden_gets_up_twice_and_then_stays_down),
        cmocka_unit_test(a_game_that_was_saved_with_format_version_1_can_be_finished),
        cmocka_unit_test(a_warden_that_was_down_in_a_saved_game_lies_as_it_lay_and_gets_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

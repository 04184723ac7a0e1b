// Memory over long play, with the two games' own prefabs.
#include "player.h"

#include "games/gate/gate.h"
#include "games/lanterns/lanterns.h"

#include <stdio.h>

enum {
    SECOND = 60,
    MINUTE = 60 * SECOND,
    MOST_THINGS = 6
};

static const goral_view view = {.size = {320, 180}};

static void draw(player *p, goral_draw_list *list) {
    goral_draw_list_begin(list, &view);
    assert_true(goral_scene_draw(p->scene, list));
}

// No two things have one name, or say the same.
static void spawn(player *p, const char *prefab, int step, test_random *random) {
    char name[32];
    snprintf(name, sizeof name, "thing %06d", step);
    goral_object heap = player_find(p, "heap");
    goral_object_desc at = {name, .parent = heap,
                            .position = {random_between(random, 5, 11), -8.9f, 0}};
    goral_object thing = goral_scene_place(p->scene, p->game.assets, prefab, &at, NULL);
    assert_true(goral_text_add(p->scene, thing, &(goral_text_desc){.text = name}));
    int count = 0;
    for (thing = goral_object_first_child(p->scene, heap); thing.index; count++)
        thing = goral_object_next_sibling(p->scene, thing);
    if (count > MOST_THINGS)
        goral_object_destroy(p->scene, goral_object_first_child(p->scene, heap));
}

static void knock_down_a_warden(player *p, int step) {
    goral_object post = player_find(p, "post");
    if (step == 0)
        goral_scene_place(p->scene, p->game.assets, "gate/warden.json",
                          &(goral_object_desc){"post", .position = {8, -9, 0}}, NULL);
    else if (step == 10)
        goral_ragdoll_set_mode(goral_object_ragdoll(p->scene, post), GORAL_RAGDOLL_LIMP, NULL);
    else if (step == 30)
        goral_object_destroy(p->scene, post);
}

static void play_minutes(player *p, goral_draw_list *list, int minutes, test_random *random) {
    static const char *const prefabs[] = {"gate/ball.json", "gate/bell.json",
                                          "lanterns/spirit.json", "lanterns/lift.json",
                                          "lanterns/hint.json"};
    for (int step = 0; step < minutes * MINUTE; step++) {
        if (step % 20 == 0)
            spawn(p, prefabs[step / 20 % 5], (int)goral_scene_steps(p->scene), random);
        if (step % (10 * SECOND) == 0)
            goral_tilemap_set_tile(p->scene, player_find(p, "level"), "plants", (goral_point){9, 9},
                                   random_below(random, 27));
        knock_down_a_warden(p, step % MINUTE);
        goral_key_set(&p->input, GORAL_KEY_SPACE, random_below(random, 40) == 0);
        assert_true(goral_scene_step(p->scene, &p->input));
        goral_input_consume(&p->input);
        if (step % SECOND == 0)
            draw(p, list);
        if (step % MINUTE == MINUTE / 2) {
            assert_true(goral_scene_save(p->scene, p->game.assets, p->game.desc->save, NULL));
            assert_true(goral_scene_load(p->scene, p->game.assets, p->game.desc->save, NULL));
        }
    }
}

TEST(an_hour_of_spawning_destroying_saving_and_loading_holds_memory_flat) {
    test_memory memory = {0};
    test_random random = {1};
    player p;
    player_open_with(&p, &lanterns_game, test_allocator(&memory));
    goral_draw_list *list =
        goral_draw_list_create(&(goral_draw_list_desc){test_allocator(&memory)}, NULL);
    goral_behaviour_register(p.scene, &(goral_behaviour_desc){.name = bell_behaviour.name});
    goral_behaviour_register(p.scene, &ball_behaviour);
    goral_behaviour_register(p.scene, &warden_behaviour);
    player_tap(&p, GORAL_KEY_ENTER);
    goral_scene_record(p.scene, NULL);
    new_object(p.scene, "heap", no_object);

    play_minutes(&p, list, 20, &random);
    size_t early = memory.live_bytes;
    play_minutes(&p, list, 40, &random);
    assert_in_range(memory.live_bytes, early - 2048, early + 2048);
    goral_draw_list_destroy(list);
    player_close(&p);
    assert_int_equal(memory.live_bytes, 0);
}

// To and fro where nothing is to be won, with jumps and lunges, footfalls and their sounds.
static void assert_steady_frames_allocate_nothing(const game_desc *desc) {
    test_memory memory = {0};
    player p;
    player_open_with(&p, desc, test_allocator(&memory));
    goral_draw_list *list =
        goral_draw_list_create(&(goral_draw_list_desc){test_allocator(&memory)}, NULL);
    player_tap(&p, GORAL_KEY_ENTER);
    goral_scene_record(p.scene, NULL);
    size_t requests = 0;
    for (int step = 0; step < 16 * SECOND; step++) {
        requests = step == 8 * SECOND ? memory.requests : requests;
        goral_key_set(&p.input, GORAL_KEY_RIGHT, step % 120 < 30);
        goral_key_set(&p.input, GORAL_KEY_LEFT, (step + 60) % 120 < 30);
        goral_key_set(&p.input, GORAL_KEY_Z, step % 60 < 5);
        goral_key_set(&p.input, GORAL_KEY_X, step % 60 == 32);
        player_step(&p);
        draw(&p, list);
    }
    assert_int_equal(memory.requests, requests);
    goral_draw_list_destroy(list);
    player_close(&p);
}

TEST(a_steady_frame_of_either_game_allocates_nothing) {
    assert_steady_frames_allocate_nothing(&lanterns_game);
    assert_steady_frames_allocate_nothing(&gate_game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_spawning_destroying_saving_and_loading_holds_memory_flat),
        cmocka_unit_test(a_steady_frame_of_either_game_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

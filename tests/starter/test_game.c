// Plays the game that `goral new` makes, by its keys and with no window.
#include "support/testing.h"

int starter_main(void);
#define main starter_main
#include "starter/main.c" // NOLINT(bugprone-suspicious-include): its behaviours are static
#undef main

typedef struct game {
    goral_assets *assets;
    goral_scene *scene;
    goral_object hero;
    test_log log;
    int falls, rises;
} game;

static void open_game(game *g) {
    *g = (game){.falls = 0};
    g->assets = goral_assets_create(&(goral_assets_desc){.root = DATA "/starter/assets",
                                                         .codecs = goral_codecs_all(),
                                                         .log = test_log_sink(&g->log)},
                                    NULL);
    g->scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&g->log)}, NULL);
    assert_true(goral_assets_add_model(g->assets, "mannequin.glb",
                                       goral_model_load(g->assets, DATA "/mannequin.glb", NULL),
                                       NULL));
    assert_true(register_behaviours(g->scene));
    assert_true(goral_scene_load(g->scene, g->assets, "level.json", NULL));
    g->hero = goral_object_find(g->scene, "hero");
}

static void close_game(game *g) {
    assert_string_equal(g->log.text, "");
    goral_scene_destroy(g->scene);
    goral_assets_destroy(g->assets);
}

static int32_t gems_left(const game *g) {
    return goral_component_objects(g->scene, goral_type_find(g->scene, "gem"), NULL, 0);
}

// Holds for one step the arrows that lead there. True if none does.
static bool head_for(game *g, float x, float z) {
    const float near = 0.25f;
    goral_vec3 at = goral_object_position(g->scene, g->hero);
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_RIGHT, x > at.x + near);
    goral_key_set(&input, GORAL_KEY_LEFT, x < at.x - near);
    goral_key_set(&input, GORAL_KEY_DOWN, z > at.z + near);
    goral_key_set(&input, GORAL_KEY_UP, z < at.z - near);
    assert_true(goral_scene_step(g->scene, &input));
    goral_events events = goral_scene_events(g->scene);
    for (int32_t i = 0; i < events.count; i++) {
        g->falls += events.items[i].type == GORAL_EVENT_FALL;
        g->rises += events.items[i].type == GORAL_EVENT_RISEN;
    }
    assert_true(goral_scene_time(g->scene) < 120);
    return fabsf(x - at.x) <= near && fabsf(z - at.z) <= near;
}

static void walk_to(game *g, float x, float z) {
    while (!head_for(g, x, z)) {
    }
}

static void fetch(game *g, float x, float z) {
    for (int32_t before = gems_left(g); gems_left(g) == before;)
        head_for(g, x, z);
}

TEST(every_gem_can_be_reached_and_then_the_clock_stops) {
    game g;
    open_game(&g);
    assert_int_equal(gems_left(&g), 5);
    fetch(&g, 0, -1.5f);
    fetch(&g, 0, -6.5f);
    walk_to(&g, 0, 0);
    fetch(&g, -5.3f, 0.4f);
    walk_to(&g, 0, 0);
    walk_to(&g, 2, 2.8f);
    fetch(&g, 4.5f, 1.2f);
    fetch(&g, 6.7f, -1);
    head_for(&g, 0, 0);
    const player *hero = goral_component_get(g.scene, g.hero, goral_type_find(g.scene, "player"));
    assert_contains(goral_text_get(g.scene, hero->caption), "You win");
    float seconds = hero->seconds;
    assert_near(seconds, goral_scene_time(g.scene), 0.1);
    head_for(&g, 0, 0);
    assert_near(hero->seconds, seconds, 0);
    close_game(&g);
}

TEST(one_who_waits_under_the_beam_is_knocked_down_and_can_get_away) {
    game g;
    open_game(&g);
    while (!g.falls)
        head_for(&g, 3.5f, 0);
    walk_to(&g, 0, 0);
    assert_int_equal(g.rises, g.falls);
    close_game(&g);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_gem_can_be_reached_and_then_the_clock_stops),
        cmocka_unit_test(one_who_waits_under_the_beam_is_knocked_down_and_can_get_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

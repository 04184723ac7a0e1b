// Plays the dungeon example with scripted keys and mouse, as a player would.
#include "dungeon/game.h"
#include "support/stage.h"

enum {
    CELL = 16,
    WIDTH = 1280,
    HEIGHT = 720
};

static goral_app *app;
static goral_scene *scene;
static goral_object player;
static goral_input input;
static test_log logged;

static int open_app(void **state) {
    (void)state;
    app = goral_app_create(
        &(goral_app_desc){.headless = true, .root = ASSETS, .log = test_log_sink(&logged)}, NULL);
    scene = app ? goral_app_scene(app) : NULL;
    return !app;
}

static int close_app(void **state) {
    (void)state;
    goral_app_destroy(app);
    return 0;
}

static void wait_steps(int count) {
    for (int i = 0; i < count; i++) {
        assert_true(goral_scene_step(scene, &input));
        goral_input_consume(&input);
    }
    assert_string_equal(logged.text, "");
}

static void begin(void) {
    goral_error error = {0};
    game_load(scene, goral_app_assets(app), &error);
    assert_string_equal(error.message, "");
    player = goral_object_find(scene, "hero");
    input = (goral_input){.view_size = {WIDTH, HEIGHT}};
    wait_steps(1);
}

static void hold(goral_key key, int steps) {
    goral_key_set(&input, key, true);
    wait_steps(steps);
    goral_key_set(&input, key, false);
}

static goral_vec3 feet(void) {
    return goral_object_position(scene, player);
}

static void point_at(goral_vec3 point) {
    goral_sight sight = {.view = goral_view_of_input(&input)};
    assert_true(goral_world_to_screen(scene, &sight, point, &input.mouse));
    input.mouse_motion.x = 1;
}

static int32_t all_with(const char *behaviour, goral_object *objects, int32_t capacity) {
    return goral_component_objects(scene, goral_type_find(scene, behaviour), objects, capacity);
}

static goral_vec3 nearest_slime(void) {
    goral_object slimes[16];
    goral_vec3 nearest = {1e6f, 0, 0};
    for (int32_t i = all_with("slime", slimes, COUNT(slimes)); i-- > 0;) {
        goral_vec3 at = goral_object_world_position(scene, slimes[i]);
        if (goral_vec3_distance(at, feet()) < goral_vec3_distance(nearest, feet()))
            nearest = at;
    }
    return nearest;
}

// Holds the arrows that lead to the middle of a cell, with the lantern on the nearest slime.
static void go_to(goral_point cell) {
    for (int step = 0; step < 600; step++) {
        float dx = ((float)cell.x + 0.5f) * CELL - feet().x;
        float dy = ((float)cell.y + 0.5f) * -CELL - feet().y;
        goral_key_set(&input, GORAL_KEY_RIGHT, dx > 1);
        goral_key_set(&input, GORAL_KEY_LEFT, dx < -1);
        goral_key_set(&input, GORAL_KEY_UP, dy > 1);
        goral_key_set(&input, GORAL_KEY_DOWN, dy < -1);
        if (fabsf(dx) <= 1 && fabsf(dy) <= 1)
            return;
        point_at(nearest_slime());
        wait_steps(1);
    }
    fail_msg("stuck at %g, %g on the way to cell %d, %d", feet().x / CELL, feet().y / -CELL, cell.x,
             cell.y);
}

static const char *words_of(const char *name) {
    return goral_text_get(scene, goral_object_find(scene, name));
}

// From 0 to 255, over a square of the picture round a point of the world.
static double brightness_at(goral_vec3 point) {
    goral_vec2 at;
    goral_sight sight = {.view = goral_view_of_input(&input)};
    assert_true(goral_world_to_screen(scene, &sight, point, &at));
    goral_image *picture = goral_app_capture(app, (goral_size){WIDTH, HEIGHT}, NULL);
    assert_non_null(picture);
    assert_string_equal(logged.text, "");
    double sum = 0;
    for (int y = (int)at.y - 10; y < (int)at.y + 10; y++)
        for (int x = (int)at.x - 10; x < (int)at.x + 10; x++)
            sum += goral_image_pixels(picture)[4 * (y * WIDTH + x) + 1];
    goral_image_release(picture);
    return sum / 400;
}

TEST(the_gate_a_pillar_the_pool_and_the_chasm_stop_the_hero) {
    // Each ends with the feet at the edge of a cell, less their reach of 5 across and 3 up.
    const struct {
        goral_point from;
        goral_key key;
        float x, y;
    } walks[] = {{{21, 13}, GORAL_KEY_UP, 21.5f * CELL, 10 * CELL + 3},
                 {{21, 13}, GORAL_KEY_LEFT, 17 * CELL + 5, 13.5f * CELL},
                 {{21, 11}, GORAL_KEY_LEFT, 14 * CELL + 5, 11.5f * CELL},
                 {{21, 11}, GORAL_KEY_RIGHT, 30 * CELL - 5, 11.5f * CELL}};
    for (int32_t i = 0; i < COUNT(walks); i++) {
        begin();
        go_to(walks[i].from);
        hold(walks[i].key, 130);
        assert_vec3(feet(), walks[i].x, -walks[i].y, 0, 1.3);
    }
}

TEST(all_the_gems_can_be_reached_and_open_the_gate) {
    const goral_point route[] = {
        {21, 16}, {8, 16},  {8, 15},  {8, 16},  {14, 16}, {14, 20}, {3, 20},  {3, 12},  {2, 12},
        {3, 12},  {3, 20},  {5, 20},  {5, 26},  {5, 24},  {21, 24}, {27, 24}, {27, 26}, {38, 26},
        {38, 24}, {41, 24}, {41, 16}, {39, 16}, {39, 11}, {39, 14}, {28, 14}, {28, 16}, {21, 16}};
    begin();
    assert_string_equal(words_of("gems"), "0 / 6");
    for (int32_t i = 0; i < COUNT(route); i++)
        go_to(route[i]);
    assert_string_equal(words_of("gems"), "6 / 6");
    assert_int_equal(all_with("gem", NULL, 0), 0);
    assert_contains(words_of("hint"), "문이 열렸다");
    go_to((goral_point){21, 5});
}

static float bar_width(void) {
    goral_shape_desc bar;
    assert_true(goral_shape_describe(scene, goral_object_find(scene, "health"), &bar));
    return bar.size.x;
}

TEST(a_slime_flees_the_lantern_and_bites_in_the_dark) {
    begin();
    go_to((goral_point){21, 15});
    for (int step = 0; step < 240; step++) {
        point_at(nearest_slime());
        wait_steps(1);
    }
    assert_near(bar_width(), 60, 0);
    assert_true(goral_vec3_distance(nearest_slime(), feet()) > 70);
    hold(GORAL_KEY_RIGHT, 8);
    point_at(goral_vec3_add(feet(), (goral_vec3){0, 90, 0}));
    goral_vec3 chest = {0, 8, 0};
    assert_true(brightness_at(goral_vec3_add(feet(), chest)) < 150);
    for (int step = 0; step < 600 && bar_width() == 60; step++)
        wait_steps(1);
    assert_near(bar_width(), 45, 0);
    wait_steps(1);
    assert_true(brightness_at(goral_vec3_add(feet(), chest)) > 200);
}

TEST(the_lantern_lights_what_the_mouse_is_over) {
    begin();
    assert_true(all_with("flicker", NULL, 0) >= 32);
    goral_vec3 left = goral_vec3_add(feet(), (goral_vec3){-44, 16, 0});
    goral_vec3 right = goral_vec3_add(feet(), (goral_vec3){44, 16, 0});
    point_at(left);
    wait_steps(1);
    double left_lit = brightness_at(left);
    double right_dark = brightness_at(right);
    point_at(right);
    wait_steps(1);
    assert_true(brightness_at(left) < left_lit - 30);
    assert_true(brightness_at(right) > right_dark + 30);
}

TEST(a_restored_scene_draws_as_it_did) {
    const goral_size size = {WIDTH / 2, HEIGHT / 2};
    goral_scene_snapshot *snapshot = goral_scene_snapshot_create(NULL, NULL);
    begin();
    hold(GORAL_KEY_DOWN, 20);
    goral_image *before = goral_app_capture(app, size, NULL);
    assert_true(goral_scene_capture(scene, snapshot));
    for (int reloads = 0; reloads < 2; reloads++) {
        if (reloads)
            begin();
        go_to((goral_point){21, 16});
        go_to((goral_point){8, 16});
        go_to((goral_point){8, 15});
        goral_image_release(goral_app_capture(app, size, NULL));
        assert_true(goral_scene_restore(scene, snapshot));
        goral_image *after = goral_app_capture(app, size, NULL);
        assert_memory_equal(goral_image_pixels(after), goral_image_pixels(before),
                            4 * (size_t)size.width * (size_t)size.height);
        goral_image_release(after);
    }
    goral_image_release(before);
    goral_scene_snapshot_destroy(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_gate_a_pillar_the_pool_and_the_chasm_stop_the_hero),
        cmocka_unit_test(all_the_gems_can_be_reached_and_open_the_gate),
        cmocka_unit_test(a_slime_flees_the_lantern_and_bites_in_the_dark),
        cmocka_unit_test(the_lantern_lights_what_the_mouse_is_over),
        cmocka_unit_test(a_restored_scene_draws_as_it_did),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}

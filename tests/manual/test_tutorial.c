// Plays the tutorial's game, whose files the build has taken out of its page.
#include "support/stage.h"

#include <goral/goral.h>

void add_rules(goral_scene *scene);

TEST(the_hero_walks_up_the_steps_is_heard_and_takes_the_gem) {
    test_log log = {0};
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = goral_codecs_all(), .log = test_log_sink(&log)}, NULL);
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    add_rules(scene);
    assert_true(goral_scene_load(scene, assets, "scene.json", NULL));
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_UP, true);
    int32_t footfalls = 0;
    for (int step = 0; step < 600 && goral_object_find(scene, "gem").index; step++) {
        assert_true(goral_scene_step(scene, &input));
        footfalls += goral_scene_listen(scene, NULL, NULL, 0);
    }
    assert_false(goral_object_find(scene, "gem").index);
    assert_in_range(footfalls, 6, 20);
    assert_near(goral_object_position(scene, goral_object_find(scene, "hero")).y, 0.5, 0.15);
    assert_string_equal(goral_text_get(scene, goral_object_find(scene, "score")), "You found it!");
    assert_true(goral_object_position(scene, goral_object_find(scene, "camera")).z < 2);
    assert_string_equal(log.text, "");
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hero_walks_up_the_steps_is_heard_and_takes_the_gem),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

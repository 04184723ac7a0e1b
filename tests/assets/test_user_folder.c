// Paths that begin "user:".
#include "assets/loading.h"
#include "assets/scratch_folder.h"
#include "support/stage.h"

#include <stdio.h>
#include <sys/stat.h>

static goral_assets *assets_in(const char *root, const char *user_folder) {
    return goral_assets_create(
        &(goral_assets_desc){root, .codecs = stand_in_codecs(), .user_folder = user_folder}, NULL);
}

TEST(a_saved_game_opens_after_the_game_has_moved) {
    mkdir("game", 0700);
    mkdir("내 것", 0700);
    mkdir("내 것/slots", 0700);
    save_text("game/hero.png", "image 4x4");
    save_text("game/hero.json", "{'goral': 1, 'objects': [{'sprite': {'file': 'hero.png'}}]}");
    const char *const saves[] = {"user:1.json", "user:slots\\2.json"};
    goral_assets *assets = assets_in("game", "내 것");
    goral_scene *scene = new_scene();
    assert_true(goral_scene_place(scene, assets, "hero.json", NULL, NULL).index);
    goral_sprite_desc sprite = {.sheet = must_load(assets, "hero.png")};
    assert_true(goral_sprite_add(scene, new_object(scene, "twin", no_object), &sprite));
    for (int i = 0; i < 2; i++)
        assert_true(goral_scene_save(scene, assets, saves[i], NULL));
    goral_assets_destroy(assets);

    struct stat status;
    assert_int_equal(stat("내 것/slots/2.json", &status), 0);
    assert_int_equal(rename("game", "moved"), 0);
    assets = assets_in("moved", "내 것");
    for (int i = 0; i < 2; i++) {
        goral_scene_clear(scene);
        assert_true(goral_scene_load(scene, assets, saves[i], NULL));
        assert_int_equal(goral_object_count(scene), 3);
    }
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

TEST(a_path_that_would_lead_anywhere_else_is_refused) {
    goral_assets *assets = assets_in(NULL, NULL);
    goral_error error;
    assert_false(goral_assets_save_json(assets, "user:a.json", "{}", &error));
    assert_contains(error.message, "user:a.json: no user_folder");
    goral_assets_destroy(assets);
    assets = assets_in(NULL, ".");
    assert_false(goral_assets_save_json(assets, "user:/a.json", "{}", &error));
    assert_contains(error.message, "no slash may follow");
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_game_opens_after_the_game_has_moved),
        cmocka_unit_test(a_path_that_would_lead_anywhere_else_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}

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
        assert_int_equal(goral_object_count(scene), 2);
    }
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

TEST(a_file_names_the_players_from_anywhere_and_those_name_each_other) {
    mkdir("levels", 0700);
    mkdir("mine", 0700);
    save_text("mine/face.png", "image 4x4");
    save_text("mine/badge.json", "{'goral': 1, 'objects': [{'sprite': {'file': 'face.png'}}]}");
    save_text("levels/a.json", "{'goral': 1, 'objects': [{'prefab': 'user:badge.json'}]}");
    goral_assets *assets = assets_in(NULL, "mine");
    goral_scene *scene = new_scene();
    assert_true(goral_scene_load(scene, assets, "root:levels/a.json", NULL));
    const char *const cases[][3] = {{"levels/b.json", "levels/b.json", "user:badge.json"},
                                    {"user:./c.json", "mine/c.json", "badge.json"},
                                    {"user:/x/../../d.json", "mine/d.json", "badge.json"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(goral_scene_save(scene, assets, cases[i][0], NULL));
        json_t *saved = json_load_file(cases[i][1], 0, NULL);
        json_t *first = json_array_get(json_object_get(saved, "objects"), 0);
        assert_string_equal(json_string_value(json_object_get(first, "prefab")), cases[i][2]);
        json_decref(saved);
    }
    goral_scene_destroy(scene);
    goral_assets_destroy(assets);
}

TEST(with_no_folder_such_a_path_is_refused) {
    goral_assets *assets = assets_in(NULL, NULL);
    goral_error error;
    assert_false(goral_assets_save_json(assets, "user:a.json", "{}", &error));
    assert_contains(error.message, "user:a.json: no user_folder");
    goral_assets_destroy(assets);
}

TEST(a_save_is_found_and_deleted_and_the_games_own_files_never_are) {
    mkdir("slots", 0700);
    mkdir("slots/folder", 0700);
    save_text("level.json", "{'goral': 1}");
    save_text("slots/내 1.json", "");
    const goral_files hooks[] = {{0}, {.read = goral_files_read_disk}};
    for (size_t i = 0; i < COUNT_OF(hooks); i++) {
        goral_assets *assets = goral_assets_create(
            &(goral_assets_desc){.files = hooks[i], .user_folder = "slots"}, NULL);
        assert_true(goral_assets_has_file(assets, "user:내 1.json"));
        assert_false(goral_assets_has_file(assets, "user:2.json"));
        assert_false(goral_assets_has_file(assets, "user:folder"));
        assert_true(goral_assets_save_json(assets, "user:2.json", "{}", NULL));
        assert_true(goral_assets_add_file(assets, "user:3.json", "{}", 2, NULL));
        const char *const paths[] = {"user:2.json", "user:3.json"};
        for (size_t k = 0; k < COUNT_OF(paths); k++) {
            assert_true(goral_assets_has_file(assets, paths[k]));
            assert_true(goral_assets_delete_file(assets, paths[k], NULL));
            assert_false(goral_assets_has_file(assets, paths[k]));
        }
        goral_error error;
        assert_true(goral_assets_delete_file(assets, "user:../level.json", &error));
        assert_false(goral_assets_delete_file(assets, "level.json", &error));
        assert_contains(error.message, "level.json: only a file whose path begins");
        assert_true(goral_assets_has_file(assets, "level.json"));
        assert_false(goral_assets_delete_file(assets, "user:folder", &error));
        assert_int_equal(error.code, GORAL_ERROR_IO);
        goral_assets_destroy(assets);
    }
}

static bool note_path(const goral_file_write *request, void *context) {
    return snprintf(context, 4096, "%s", request->path) > 0;
}

TEST(no_path_leads_out_of_it_and_a_hook_of_ones_own_leaves_the_disk_alone) {
    char path[4096];
    goral_assets *assets =
        goral_assets_create(&(goral_assets_desc){.files = {.write = note_path, .context = path},
                                                 .user_folder = "/mine"},
                            NULL);
    const char *const paths[] = {"user:C:/a.json", "user:\\a.json", "user:user:/a", "user:root:/a",
                                 "user:../../a"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        assert_true(goral_assets_save_json(assets, paths[i], "{}", NULL));
        assert_memory_equal(path, "/mine/", 6);
    }
    goral_error error;
    assert_false(goral_assets_delete_file(assets, "user:a.json", &error));
    assert_int_equal(error.code, GORAL_ERROR_UNSUPPORTED);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_game_opens_after_the_game_has_moved),
        cmocka_unit_test(a_file_names_the_players_from_anywhere_and_those_name_each_other),
        cmocka_unit_test(with_no_folder_such_a_path_is_refused),
        cmocka_unit_test(a_save_is_found_and_deleted_and_the_games_own_files_never_are),
        cmocka_unit_test(no_path_leads_out_of_it_and_a_hook_of_ones_own_leaves_the_disk_alone),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}

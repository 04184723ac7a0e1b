#include "assets/loading.h"
#include "assets/references.h"

TEST(a_path_resolves_from_the_folder_of_its_referrer) {
    static const char *const cases[][3] = {
        {NULL, "./a//b/./c.png", "a/b/c.png"},
        {"levels/one.json", "hero.png", "levels/hero.png"},
        {"levels/one.json", "..\\art\\hero.png", "art/hero.png"},
        {"one.json", "../../a/../b", "../../b"},
        {"../one.json", "a/../../b", "../../b"},
        {"levels/one.json", "/art/../../b", "/b"},
        {"/one.json", "a", "/a"},
        {"levels/one.json", "C:\\art\\..\\..\\b", "C:/b"},
        {"a/one.json", "...//..a", "a/.../..a"},
    };
    gr_arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(gr_path_resolve(&arena, cases[i][0], cases[i][1]), cases[i][2]);
    gr_arena_free(&arena);
}

TEST(a_path_is_written_relative_to_its_referrer_unless_they_share_no_folder) {
    static const char *const cases[][3] = {
        {"one.json", "a/b.png", "a/b.png"},      {"ab/one.json", "a/b.png", "../a/b.png"},
        {"../one.json", "b.png", "data/b.png"},  {"/game/saves/one.json", "b.png", "../data/b.png"},
        {"one.json", "/game/b.png", "../b.png"}, {"one.json", "/games/b.png", "/games/b.png"},
        {"one.json", "C:/b.png", "C:/b.png"},
    };
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.root = "/game/data/"}, NULL);
    gr_arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(gr_assets_relative_path(assets, &arena, cases[i][0], cases[i][1]),
                            cases[i][2]);
    gr_arena_free(&arena);
    goral_assets_destroy(assets);
}

static const char *random_path(gr_arena *arena, test_random *random) {
    static const char *const folders[] = {"a/", "ab/", "b/", "../", "./"};
    const char *path = random_below(random, 4) ? "" : "/";
    for (uint32_t parts = random_below(random, 5); parts > 0; parts--)
        path = gr_arena_format(arena, "%s%s", path, folders[random_below(random, 5)]);
    return gr_path_resolve(arena, NULL, gr_arena_format(arena, "%sfile", path));
}

TEST(a_written_path_leads_back_to_the_same_file) {
    goral_assets *assets = goral_assets_create(&(goral_assets_desc){.root = "/a/b"}, NULL);
    gr_arena arena = {0};
    test_random random = {3};
    for (int round = 0; round < 2000; round++) {
        const char *referrer = random_path(&arena, &random), *path = random_path(&arena, &random);
        const char *written = gr_assets_relative_path(assets, &arena, referrer, path);
        assert_string_equal(
            gr_path_resolve(&arena, "/a/b/", gr_path_resolve(&arena, referrer, written)),
            gr_path_resolve(&arena, "/a/b/", path));
    }
    gr_arena_free(&arena);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_resolves_from_the_folder_of_its_referrer),
        cmocka_unit_test(a_path_is_written_relative_to_its_referrer_unless_they_share_no_folder),
        cmocka_unit_test(a_written_path_leads_back_to_the_same_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// "pickable" and "pick_mask" in a scene file.
#include "assets/scene_files.h"

TEST(they_load_and_save) {
    static const char text[] = "{'goral': 1, 'objects': [{'name': 'a', 'pickable': false},"
                               " {'name': 'b', 'pick_mask': [0, 63]}, {'name': 'c'}]}";
    world w;
    open_world(&w);
    load_scene(&w, text);
    assert_false(goral_object_pickable(w.scene, goral_object_find(w.scene, "a")));
    assert_true(goral_object_pick_mask(w.scene, goral_object_find(w.scene, "b")) ==
                (UINT64_C(1) << 63 | 1));
    assert_saves_as(&w, text);
    assert_int_equal(w.log.count, 0);
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'pickable': 0}]}", "objects[0].pickable");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'pick_mask': [64]}]}", "pick_mask[0]");
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'pick_mask': 5}]}", "pick_mask");
    close_world(&w);
}

TEST(an_override_changes_one_and_keeps_the_other) {
    static const char text[] = "{'goral': 1, 'objects': [{'prefab': 'part.json', 'overrides':"
                               " {'a': {'pickable': true}, 'b': {'pick_mask': []}}}]}";
    world w;
    open_world(&w);
    add_text(w.assets, "part.json",
             "{'goral': 1, 'objects': [{'name': 'a', 'pickable': false, 'pick_mask': [2]},"
             " {'name': 'b', 'pickable': false, 'pick_mask': [2]}]}");
    load_scene(&w, text);
    goral_object a = goral_object_find(w.scene, "a"), b = goral_object_find(w.scene, "b");
    assert_true(goral_object_pickable(w.scene, a) && goral_object_pick_mask(w.scene, a) == 4);
    assert_true(!goral_object_pickable(w.scene, b) && goral_object_pick_mask(w.scene, b) == 0);
    assert_saves_as(&w, text);
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_load_and_save),
        cmocka_unit_test(an_override_changes_one_and_keeps_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

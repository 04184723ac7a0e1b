// The kept scene has every component, so it serves to try them all when memory runs out.
#include "keepsakes.h"

static goral_assets *assets;

static void assert_no_fault_but_memory(const goral_scene *scene, bool done) {
    assert_true(done || goral_scene_error(scene)->code == GORAL_ERROR_MEMORY);
}

// A load that is refused changes nothing. After a step or a picture that is, the scene goes on.
static bool load_and_play(goral_allocator allocator) {
    goral_scene *scene = kept_scene(&(goral_scene_desc){.allocator = allocator});
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    bool whole = scene && list;
    if (whole) {
        goral_error error = {0};
        if (!goral_scene_load(scene, assets, "scene.json", &error)) {
            assert_int_equal(error.code, GORAL_ERROR_MEMORY);
            assert_int_equal(goral_object_count(scene), 0);
            whole = false;
        }
    }
    for (int i = 0; whole && i < 3; i++) {
        assert_no_fault_but_memory(scene, goral_scene_step(scene, NULL));
        goral_draw_list_begin(list, &(goral_view){.size = {64, 48}});
        assert_no_fault_but_memory(scene, goral_scene_draw(scene, list));
    }
    if (whole) {
        assert_true(goral_scene_hash(scene));
        assert_true(isfinite(goral_object_position(scene, goral_object_find(scene, "guard")).y));
    }
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    return whole;
}

TEST(each_allocation_of_a_load_a_step_and_a_picture_may_be_refused) {
    test_log log = {0};
    assets = kept_assets(&log, NULL);
    refuse_each_allocation(load_and_play);
    goral_assets_destroy(assets);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_of_a_load_a_step_and_a_picture_may_be_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

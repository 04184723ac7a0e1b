#include "scene/finder.h"
#include "support/stage.h"

TEST(an_object_is_found_by_id_then_path_then_name) {
    goral_scene *scene = new_scene();
    goral_object house = new_object(scene, "house", no_object);
    goral_object inner = new_object(scene, "door", house);
    goral_object korean = new_object(scene, "문 1/2", inner);
    assert_object(goral_object_find(scene, "house/door"), inner);
    assert_object(goral_object_find(scene, "door"), inner);
    assert_object(goral_object_find(scene, "문 1/2"), korean);
    assert_object(goral_object_find(scene, "house/#0/#0"), korean);
    goral_object outer = new_object(scene, "door", no_object);
    assert_object(goral_object_find(scene, "door"), outer);
    assert_object(goral_object_find_in(scene, house, "door"), inner);
    goral_object_set_id(scene, korean, "door");
    assert_object(goral_object_find(scene, "door"), korean);
    assert_object(goral_object_find(scene, "house/window"), no_object);
    assert_object(goral_object_find(scene, ""), no_object);

    char path[8];
    assert_int_equal(goral_object_path(scene, inner, path, sizeof path), strlen("house/door"));
    assert_string_equal(path, "house/d");
    goral_scene_destroy(scene);
}

TEST(an_index_finds_what_a_walk_finds) {
    static const char *const words[] = {"", "a", "b", "#1", "a/b", "b/#0", "/a", "#0/a/b"};
    goral_scene *scene = new_scene();
    goral_object objects[80] = {0};
    test_random random = {6};
    for (uint32_t i = 1; i < COUNT_OF(objects); i++) {
        objects[i] =
            new_object(scene, words[random_below(&random, 5)], objects[random_below(&random, i)]);
        goral_object_set_id(scene, objects[i], i % 20 ? NULL : words[random_below(&random, 5)]);
    }
    gr_finder finder = {.scene = scene};
    gr_arena arena = {0};
    for (uint32_t i = 1; i < COUNT_OF(objects); i++)
        assert_object(
            goral_object_find(scene, gr_finder_reference(&finder, objects[i].index, &arena)),
            objects[i]);
    assert_true(finder.indexed);
    for (size_t i = 0; i < COUNT_OF(words); i++)
        assert_int_equal(gr_finder_find(&finder, words[i]),
                         goral_object_find(scene, words[i]).index);
    gr_arena_free(&arena);
    gr_finder_free(&finder);
    goral_scene_destroy(scene);
}

TEST(a_stale_id_fails_safely_and_is_logged_once) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    goral_object stale = new_object(scene, "old", no_object);
    goral_object_destroy(scene, stale);
    goral_object fresh =
        goral_object_create(scene, &(goral_object_desc){.name = "new", .position = {1, 2, 3}});
    assert_int_equal(fresh.index, stale.index);

    assert_false(goral_object_set_position(scene, stale, (goral_vec3){0}));
    assert_false(goral_object_set_scale(scene, stale, (goral_vec3){0}));
    assert_false(goral_object_set_name(scene, stale, "x"));
    assert_false(goral_sprite_play(scene, stale, "x", GORAL_LOOP));
    assert_false(goral_camera_add(scene, stale, NULL));
    assert_object(goral_object_clone(scene, stale), no_object);
    assert_string_equal(log.text, "the object has been destroyed\n");
    assert_object(goral_object_create(scene, &(goral_object_desc){.parent = stale}), no_object);
    assert_object(goral_object_first_child(scene, stale), no_object);
    assert_vec3(goral_object_position(scene, stale), 0, 0, 0, 0);
    assert_vec3(goral_object_position(scene, (goral_object){UINT32_MAX, 1}), 0, 0, 0, 0);
    goral_object_destroy(scene, stale);
    assert_string_equal(outline(scene), "new");
    assert_vec3(goral_object_position(scene, fresh), 1, 2, 3, 0);
    goral_scene_destroy(scene);
}

TEST(a_child_is_scaled_then_turned_then_moved_by_its_parent) {
    goral_scene *scene = new_scene();
    goral_object parent = goral_object_create(
        scene,
        &(goral_object_desc){.position = {10, 0, 0},
                             .rotation = goral_quat_from_euler((goral_vec3){0, 0, GORAL_PI / 2}),
                             .scale = GORAL_SET({2, 3, 1})});
    goral_object child =
        goral_object_create(scene, &(goral_object_desc){.parent = parent, .position = {1, 1, 5}});
    assert_vec3(goral_object_world_position(scene, child), 7, 2, 5, 1e-5);
    goral_object_set_position(scene, parent, (goral_vec3){0, 0, 0});
    assert_vec3(goral_object_world_position(scene, child), -3, 2, 5, 1e-5);

    assert_true(goral_object_set_parent(scene, child, no_object, GORAL_KEEP_WORLD));
    assert_vec3(goral_object_position(scene, child), -3, 2, 5, 1e-5);
    assert_vec3(goral_object_scale(scene, child), 2, 3, 1, 1e-5);
    assert_true(goral_object_set_parent(scene, child, parent, GORAL_KEEP_WORLD));
    assert_vec3(goral_object_position(scene, child), 1, 1, 5, 1e-5);
    assert_true(goral_object_set_parent(scene, child, no_object, GORAL_KEEP_LOCAL));
    assert_vec3(goral_object_world_position(scene, child), 1, 1, 5, 1e-5);
    goral_scene_destroy(scene);
}

TEST(loops_and_too_much_depth_are_refused) {
    goral_scene *scene = new_scene();
    goral_object top = new_object(scene, "top", no_object);
    goral_object deepest = top;
    for (int depth = 2; depth <= 256; depth++)
        deepest = new_object(scene, NULL, deepest);
    assert_false(goral_object_set_parent(scene, top, deepest, GORAL_KEEP_LOCAL));
    assert_scene_error(scene, "top: an object cannot be put beneath itself");
    assert_object(goral_object_create(scene, &(goral_object_desc){.parent = deepest}), no_object);
    assert_false(
        goral_object_set_parent(scene, top, new_object(scene, NULL, no_object), GORAL_KEEP_LOCAL));
    assert_int_equal(goral_scene_error(scene)->code, GORAL_ERROR_LIMIT);
    goral_object_destroy(scene, top);
    assert_int_equal(goral_object_count(scene), 1);
    goral_scene_destroy(scene);
}

TEST(numbers_that_are_not_finite_change_nothing) {
    goral_scene *scene = new_scene();
    goral_object object = new_object(scene, "ball", no_object);
    uint64_t before = goral_scene_hash(scene);
    assert_false(goral_object_set_position(scene, object, (goral_vec3){0, NAN, 0}));
    assert_scene_error(scene, "ball: the position is not finite");
    assert_false(goral_object_set_rotation(scene, object, (goral_quat){INFINITY, 0, 0, 1}));
    assert_false(goral_object_set_scale(scene, object, (goral_vec3){1, 1, -INFINITY}));
    assert_object(goral_object_create(scene, &(goral_object_desc){.position.z = NAN}), no_object);
    assert_int_equal(goral_scene_hash(scene), before);
    goral_scene_destroy(scene);
}

enum {
    MODEL_OBJECTS = 60
};

// The hierarchy as a plain table: children are in the order of `attached`.
typedef struct model {
    goral_object objects[MODEL_OBJECTS];
    int parents[MODEL_OBJECTS];  // -1 for the top
    int attached[MODEL_OBJECTS]; // zero for one that does not exist
} model;

static bool model_is_within(const model *m, int i, int root) {
    while (i >= 0 && i != root)
        i = m->parents[i];
    return i == root;
}

static void assert_children_match(const goral_scene *scene, const model *m, int parent) {
    goral_object child =
        goral_object_first_child(scene, parent < 0 ? no_object : m->objects[parent]);
    for (int after = 0;; child = goral_object_next_sibling(scene, child)) {
        int next = -1;
        for (int i = 0; i < MODEL_OBJECTS; i++)
            if (m->attached[i] > after && m->parents[i] == parent &&
                (next < 0 || m->attached[i] < m->attached[next]))
                next = i;
        assert_object(child, next < 0 ? no_object : m->objects[next]);
        if (next < 0)
            return;
        assert_children_match(scene, m, next);
        after = m->attached[next];
    }
}

TEST(any_run_of_edits_agrees_with_a_table_of_parents) {
    goral_scene *scene = new_scene();
    model m = {0};
    test_random random = {3};
    for (int edit = 1; edit <= 3000; edit++) {
        int i = (int)random_below(&random, MODEL_OBJECTS);
        int parent = (int)random_below(&random, MODEL_OBJECTS);
        parent = m.attached[parent] ? parent : -1;
        goral_object parent_object = parent < 0 ? no_object : m.objects[parent];
        if (m.attached[i] && random_below(&random, 5) == 0) {
            goral_object_destroy(scene, m.objects[i]);
            for (int k = 0; k < MODEL_OBJECTS; k++)
                m.attached[k] *= m.attached[k] && !model_is_within(&m, k, i);
        } else if (m.attached[i] && model_is_within(&m, parent, i)) {
            assert_false(
                goral_object_set_parent(scene, m.objects[i], parent_object, GORAL_KEEP_LOCAL));
        } else {
            if (m.attached[i])
                assert_true(
                    goral_object_set_parent(scene, m.objects[i], parent_object, GORAL_KEEP_LOCAL));
            else
                m.objects[i] = new_object(scene, NULL, parent_object);
            m.parents[i] = parent;
            m.attached[i] = edit;
        }
        assert_children_match(scene, &m, -1);
    }
    goral_scene_destroy(scene);
}

enum {
    LIST = 200
};

static void set_list(const goral_step *step) {
    goral_object *objects = step->context;
    goral_vec3 positions[LIST];
    goral_objects_positions(step->scene, objects, positions, LIST);
    for (int i = 0; i < LIST; i++) {
        assert_near(positions[i].x, goral_object_position(step->scene, objects[i]).x, 0);
        positions[i].x += i == 150 ? INFINITY : 1000;
    }
    assert_false(goral_objects_set_positions(step->scene, objects, positions, LIST));
}

TEST(positions_in_bulk_pass_over_stale_ids_and_bad_numbers_wherever_they_lie) {
    goral_scene *scene = new_scene();
    goral_object objects[LIST];
    for (int i = 0; i < LIST; i++)
        objects[i] = goral_object_create(scene, &(goral_object_desc){.position.x = (float)i});
    goral_object_destroy(scene, objects[40]);
    goral_object tenant = new_object(scene, "tenant", no_object);
    goral_object swapped = objects[70];
    objects[70] = objects[75];
    objects[75] = swapped;
    goral_behaviour_add(scene, tenant,
                        &(goral_behaviour_desc){.update = set_list, .context = objects});
    run_steps(scene, 1);
    for (int i = 0; i < LIST; i++) {
        int was = i == 70 ? 75 : i == 75 ? 70 : i;
        assert_near(goral_object_position(scene, objects[i]).x,
                    i == 40    ? 0
                    : i == 150 ? was
                               : was + 1000,
                    0);
    }
    assert_near(goral_object_position(scene, tenant).x, 0, 0);
    goral_scene_destroy(scene);
}

typedef struct aim {
    goral_object inside, outside;
    int untabled;
} aim;

TEST(a_clone_has_its_own_components_and_refers_to_its_own_parts) {
    goral_scene *scene = new_scene();
    const goral_field fields[] = {{GORAL_FIELD(aim, inside, OBJECT)},
                                  {GORAL_FIELD(aim, outside, OBJECT)}};
    goral_type type = goral_component_register(
        scene, &(goral_component_desc){"aim", sizeof(aim), .fields = fields, .field_count = 2});
    goral_sheet *sheet = new_sheet(&(goral_sprite_clip){.name = "all"}, 1);
    goral_object tank = goral_object_create(
        scene, &(goral_object_desc){.name = "tank", .id = "first", .position.x = 4});
    goral_object enemy = new_object(scene, "enemy", no_object);
    new_object(scene, "hull", tank);
    goral_object barrel = new_object(scene, "barrel", new_object(scene, "turret", tank));
    goral_component_add(scene, tank, type, &(aim){barrel, enemy, 7});
    goral_sprite_add(scene, barrel, &(goral_sprite_desc){.sheet = sheet, .look.flip_x = true});
    goral_sprite_queue(scene, barrel, "all", GORAL_ONCE);
    run_steps(scene, 20);

    goral_object copy = goral_object_clone(scene, tank);
    assert_string_equal(outline(scene),
                        "tank(hull turret(barrel)) enemy tank(hull turret(barrel))");
    assert_string_equal(goral_object_id(scene, copy), "");
    assert_vec3(goral_object_position(scene, copy), 4, 0, 0, 0);
    goral_object barrel_copy = goral_object_find_in(scene, copy, "barrel");
    const aim *copied = goral_component_get(scene, copy, type);
    assert_object(copied->inside, barrel_copy);
    assert_object(copied->outside, enemy);
    assert_int_equal(copied->untabled, 7);
    goral_object_destroy(scene, tank);
    run_steps(scene, 6);
    assert_int_equal(goral_sprite_get_state(scene, barrel_copy).frame, 4);
    assert_int_equal(goral_sprite_get_state(scene, barrel_copy).queued, 1);
    assert_true(goral_sprite_get_look(scene, barrel_copy).flip_x);
    goral_sheet_release(sheet);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_is_found_by_id_then_path_then_name),
        cmocka_unit_test(an_index_finds_what_a_walk_finds),
        cmocka_unit_test(a_stale_id_fails_safely_and_is_logged_once),
        cmocka_unit_test(a_child_is_scaled_then_turned_then_moved_by_its_parent),
        cmocka_unit_test(loops_and_too_much_depth_are_refused),
        cmocka_unit_test(numbers_that_are_not_finite_change_nothing),
        cmocka_unit_test(any_run_of_edits_agrees_with_a_table_of_parents),
        cmocka_unit_test(positions_in_bulk_pass_over_stale_ids_and_bad_numbers_wherever_they_lie),
        cmocka_unit_test(a_clone_has_its_own_components_and_refers_to_its_own_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

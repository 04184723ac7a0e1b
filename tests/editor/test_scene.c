#include "desk.h"
#include "edits/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct chase {
    goral_object quarry;
    float speed;
} chase;

typedef struct session {
    desk desk;
    ed_scene scene;
} session;

static void prepare(const goral_editor_scene *given, void *context) {
    static const goral_field fields[] = {{GORAL_FIELD(chase, quarry, OBJECT)},
                                         {GORAL_FIELD(chase, speed, FLOAT)}};
    (void)context;
    goral_behaviour_register(given->scene, &(goral_behaviour_desc){.name = "chase",
                                                                   .size = sizeof(chase),
                                                                   .fields = fields,
                                                                   .field_count = 2});
}

static ed_scene *begin(session *s) {
    desk_begin(&s->desk);
    desk_write(&s->desk, "lamp.json",
               "{'goral': 1, 'objects': [{'name': 'post'}, {'name': 'bulb'}]}");
    desk_write(
        &s->desk, "level.json",
        "{'goral': 1, 'camera': 'eye', 'studio': 1, 'objects': [\n"
        "{'name': 'eye', 'camera': {}},\n"
        "{'name': 'farm', 'position': [1, 2, 3], 'rotation': [0, 90, 0], 'scale': 2, 'children': "
        "[\n"
        " {'name': 'hen', 'position': [1, 0], 'note': 'kept'},\n"
        " {'name': 'fox', 'behaviours': {'chase': {'quarry': 'farm/hen'}, 'other': {'a': 1}}}]},\n"
        "{'name': 'lamp', 'prefab': 'lamp.json', 'children': [{'name': 'moth', 'rotation': [10, "
        "20, 30]}]},\n"
        "{'name': 'dog', 'behaviours': {'chase': {'quarry': 'farm/#1'}}}]}");
    desk_open(&s->desk, "level.json");
    s->scene = (ed_scene){.document = &s->desk.document, .game = {.prepare = prepare}};
    if (!ed_scene_begin(&s->scene))
        fail_msg("%s", s->desk.document.error.message);
    return &s->scene;
}

static void end(session *s) {
    ed_scene_free(&s->scene);
    desk_end(&s->desk);
}

static int32_t node(const ed_scene *s, const char *name) {
    return ed_scene_node_of(s, goral_object_find(s->scene, name));
}

static const char *quarry_of(const ed_scene *s, const char *name) {
    static char path[64];
    const chase *c = goral_component_get(s->scene, goral_object_find(s->scene, name),
                                         goral_type_find(s->scene, "chase"));
    goral_object_path(s->scene, c->quarry, path, sizeof path);
    return path;
}

TEST(a_prefabs_objects_count_as_the_one_that_places_it) {
    session s;
    const ed_scene *e = begin(&s);
    assert_int_equal(e->count, 7);
    assert_int_equal(node(e, "bulb"), node(e, "lamp"));
    assert_string_equal(ed_text(json_object_get(e->nodes[node(e, "moth")].json, "name")), "moth");
    assert_string_equal(e->tables[e->table_count - 1].name, "chase");
    assert_int_equal(e->tables[e->table_count - 1].place, GORAL_TABLE_BEHAVIOURS);
    end(&s);
}

TEST(references_outlast_renaming_moving_and_copying_and_go_with_what_they_refer_to) {
    session s;
    ed_scene *e = begin(&s);
    ed_scene_rename(e, node(e, "hen"), "닭");
    desk_commit(&s.desk);
    assert_string_equal(quarry_of(e, "fox"), "farm/닭");

    ed_scene_select_only(e, node(e, "farm"));
    ed_scene_duplicate_selected(e);
    desk_commit(&s.desk);
    assert_int_equal(ed_scene_first_selected(e), node(e, "farm 2"));
    assert_string_equal(quarry_of(e, "farm 2/fox"), "farm 2/닭");

    ed_scene_select_only(e, node(e, "farm/fox"));
    assert_true(ed_scene_move_selected(e, node(e, "lamp"), node(e, "moth")));
    desk_commit(&s.desk);
    assert_int_equal(node(e, "lamp/fox") + 1, node(e, "moth"));
    assert_string_equal(quarry_of(e, "dog"), "lamp/fox");

    ed_scene_select_only(e, node(e, "lamp"));
    assert_false(ed_scene_move_selected(e, node(e, "moth"), -1));
    e->nodes[node(e, "eye")].is_selected = true;
    ed_scene_remove_selected(e);
    desk_commit(&s.desk);
    assert_string_equal(quarry_of(e, "dog"), "");
    assert_null(json_object_get(e->document->json, "camera"));
    end(&s);
}

TEST(placing_writes_only_what_has_changed_and_as_a_person_would) {
    session s;
    ed_scene *e = begin(&s);
    int32_t hen = node(e, "hen");
    goral_transform was = ed_scene_transform(e, hen), now = was;
    now.rotation = goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, GORAL_PI / 4);
    now.scale = (goral_vec3){1.1f, 1.1f, 1.1f};
    ed_scene_place(e, hen, now, was);
    desk_commit(&s.desk);
    assert_json(e->nodes[hen].json, "{'name': 'hen', 'position': [1, 0], 'note': 'kept', "
                                    "'rotation': [0, 45, 0], 'scale': 1.1}");
    end(&s);
}

static void move_somewhere(session *s, int32_t moved, int32_t parent) {
    ed_scene *e = &s->scene;
    goral_mat4 before = goral_object_world_matrix(e->scene, e->nodes[moved].object);
    if (!ed_scene_move_selected(e, parent, -1))
        return;
    desk_commit(&s->desk);
    goral_mat4 after =
        goral_object_world_matrix(e->scene, e->nodes[ed_scene_first_selected(e)].object);
    const goral_vec3 probe = {0.3f, 0.2f, 0.1f};
    assert_near(goral_vec3_distance(goral_mat4_transform_point(before, probe),
                                    goral_mat4_transform_point(after, probe)),
                0, 0.01);
}

static void edit(session *s, test_random *random) {
    ed_scene *e = &s->scene;
    uint32_t kind = e->count ? random_below(random, 7) : 0;
    goral_vec3 at = {random_between(random, -2, 2), random_between(random, -2, 2), 1};
    int32_t chosen = e->count ? (int32_t)random_below(random, (uint32_t)e->count) : -1;
    const goral_table *table = &e->tables[e->table_count - 1];
    ed_scene_select_only(e, chosen);
    if (kind == 0) {
        ed_scene_add(e, json_of("{'name': 'hen', 'mesh': {}}"), at);
    } else if (kind == 1) {
        ed_scene_remove_selected(e);
    } else if (kind == 2 && e->count < 40) {
        e->nodes[random_below(random, (uint32_t)e->count)].is_selected = true;
        ed_scene_duplicate_selected(e);
    } else if (kind == 3) {
        move_somewhere(s, chosen, (int32_t)random_below(random, (uint32_t)e->count + 1) - 1);
    } else if (kind == 4) {
        ed_scene_rename(e, chosen,
                        (const char *[]){"hen", "eye", "a/b", ""}[random_below(random, 4)]);
    } else if (kind == 5) {
        goral_transform was = ed_scene_transform(e, chosen);
        ed_scene_place(e, chosen, (goral_transform){at, goral_quat_from_euler(at), was.scale}, was);
    } else if (at.x > 0) {
        json_t *fields = json_pack(
            "{ss}", "quarry", ed_scene_id(e, (int32_t)random_below(random, (uint32_t)e->count)));
        ed_scene_add_component(e, chosen, table, fields);
        json_decref(fields);
    } else {
        ed_scene_remove_component(e, chosen, table);
    }
    desk_commit(&s->desk);
}

TEST(any_run_of_edits_loads_and_undone_gives_back_the_first_file_and_scene) {
    for (uint64_t seed = 0; seed < 25; seed++) {
        session s;
        test_random random = {seed};
        const ed_scene *e = begin(&s);
        ed_document *d = e->document;
        char *first = strdup(desk_read(&s.desk, "level.json"));
        uint64_t hash = goral_scene_hash(e->scene);
        for (int i = 0; i < 40; i++)
            edit(&s, &random);
        assert_true(ed_document_save(d));
        assert_string_not_equal(desk_read(&s.desk, "level.json"), first);
        while (d->at)
            assert_true(ed_document_undo(d));
        assert_true(ed_document_save(d));
        assert_string_equal(desk_read(&s.desk, "level.json"), first);
        assert_int_equal(goral_scene_hash(e->scene), hash);
        free(first);
        end(&s);
    }
}

TEST(references_into_a_prefab_and_from_an_unregistered_behaviour_hold_too) {
    session s;
    ed_scene *e = begin(&s);
    json_object_set_new(e->nodes[node(e, "dog")].json, "behaviours",
                        json_of("{'chase': {'quarry': 'lamp/bulb'}, 'bark': {'at': 'moth'}}"));
    ed_document_touch(e->document);
    desk_commit(&s.desk);
    ed_scene_rename(e, node(e, "lamp"), "lantern");
    desk_commit(&s.desk);
    ed_scene_select_only(e, node(e, "lantern"));
    assert_true(ed_scene_move_selected(e, node(e, "farm"), -1));
    desk_commit(&s.desk);
    assert_string_equal(quarry_of(e, "dog"), "farm/lantern/bulb");
    ed_scene_rename(e, node(e, "moth"), "fly");
    desk_commit(&s.desk);
    assert_int_equal(node(e, "moth"), node(e, "fly"));
    end(&s);
}

TEST(a_scene_that_has_ceased_to_load_can_be_mended) {
    session s;
    ed_scene *e = begin(&s);
    desk_write(&s.desk, "lamp.json", "{");
    goral_assets_forget(e->document->assets, desk_path(&s.desk, "lamp.json").text);
    assert_false(ed_document_reload(e->document));
    ed_scene_rename(e, 0, "refused");
    assert_false(ed_document_commit(e->document));
    ed_scene_select_only(e, node(e, "lamp"));
    ed_scene_remove_selected(e);
    desk_commit(&s.desk);
    assert_int_equal(e->count, 5);
    assert_int_equal(node(e, "eye"), 0);
    end(&s);
}

TEST(a_prefab_that_is_set_straight_does_not_take_its_own_files_turn_again) {
    session s;
    ed_scene *e = begin(&s);
    desk_write(
        &s.desk, "gem.json",
        "{'goral': 1, 'objects': [{'name': 'gem', 'position': [0, 1], 'rotation': [45, 0, 0]}]}");
    ed_scene_add(e, json_of("{'prefab': 'gem.json'}"), (goral_vec3){0, 0, 0});
    desk_commit(&s.desk);
    int32_t gem = node(e, "gem");
    assert_near(ed_scene_transform(e, gem).position.y, 0, 0);
    assert_near(ed_scene_transform(e, gem).rotation.w, cosf(GORAL_PI / 8), 1e-6);
    ed_scene_place(e, gem, goral_transform_identity(), ed_scene_transform(e, gem));
    desk_commit(&s.desk);
    assert_near(ed_scene_transform(e, gem).rotation.w, 1, 0);
    end(&s);
}

TEST(a_copy_refers_to_its_own_prefabs_parts_and_leaves_the_originals_references) {
    session s;
    ed_scene *e = begin(&s);
    json_object_set_new(e->nodes[node(e, "moth")].json, "behaviours",
                        json_of("{'chase': {'quarry': 'bulb'}}"));
    json_t *dog = e->nodes[node(e, "dog")].json;
    json_object_set_new(dog, "behaviours",
                        json_of("{'chase': {'quarry': '#2/#1'}, 'bark': {'at': '#2/post'}}"));
    ed_document_touch(e->document);
    desk_commit(&s.desk);
    for (int i = 0; i < 2; i++) {
        ed_scene_select_only(e, node(e, i ? "eye" : "lamp"));
        ed_scene_duplicate_selected(e);
        desk_commit(&s.desk);
    }
    ed_scene_rename(e, node(e, "lamp"), "lantern");
    desk_commit(&s.desk);
    assert_string_equal(quarry_of(e, "lamp 2/moth"), "lamp 2/bulb");
    assert_string_equal(quarry_of(e, "dog"), "lantern/bulb");
    dog = json_object_get(e->nodes[node(e, "dog")].json, "behaviours");
    const char *barks_at = ed_text(json_object_get(json_object_get(dog, "bark"), "at"));
    assert_true(goral_object_equal(goral_object_find(e->scene, barks_at),
                                   goral_object_find(e->scene, "lantern/post")));
    end(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefabs_objects_count_as_the_one_that_places_it),
        cmocka_unit_test(
            references_outlast_renaming_moving_and_copying_and_go_with_what_they_refer_to),
        cmocka_unit_test(placing_writes_only_what_has_changed_and_as_a_person_would),
        cmocka_unit_test(any_run_of_edits_loads_and_undone_gives_back_the_first_file_and_scene),
        cmocka_unit_test(references_into_a_prefab_and_from_an_unregistered_behaviour_hold_too),
        cmocka_unit_test(a_scene_that_has_ceased_to_load_can_be_mended),
        cmocka_unit_test(a_prefab_that_is_set_straight_does_not_take_its_own_files_turn_again),
        cmocka_unit_test(
            a_copy_refers_to_its_own_prefabs_parts_and_leaves_the_originals_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

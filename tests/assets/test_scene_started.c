// Behaviours tell a saved game from a new one.
#include "assets/scene_files.h"

#include <stdio.h>

static void note_start(const goral_step *step) {
    char *notes = step->context;
    snprintf(notes + strlen(notes), 16, "%s%s ", goral_object_name(step->scene, step->self),
             step->resumed ? "+" : "");
}

TEST(only_one_that_had_started_is_resumed_and_its_clone_is_not) {
    world w;
    char notes[256] = "";
    open_world(&w);
    goral_behaviour_desc maker = {"maker",
                                  sizeof(goral_object),
                                  .fields = &(goral_field){"peer", .type = GORAL_FIELD_OBJECT},
                                  .field_count = 1,
                                  .start = note_start,
                                  .context = notes};
    goral_behaviour_register(w.scene, &maker);
    add_text(w.assets, "p.json",
             "{'goral': 1, 'objects': [{'name': 'b', 'behaviours': {'maker': {}}}]}");
    load_scene(&w, "{'goral': 1, 'objects': [{'name': 'a', 'behaviours': {'maker': {'peer': 'a'}}},"
                   " {'prefab': 'p.json'}]}");
    run_steps(w.scene, 1);
    goral_behaviour_add(w.scene, new_object(w.scene, "c", no_object), &maker);
    for (int again = 0; again < 2; again++)
        load_scene(&w, saved_text(&w, "level.save"));
    goral_object_clone(w.scene, goral_object_find(w.scene, "a"));
    run_steps(w.scene, 1);
    const char *const wanted[] = {"a+ ", "b+ ", "c ", "a "};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        assert_contains(notes + strlen("a b "), wanted[i]);
    assert_load_refused(&w, "{'goral': 1, 'objects': [{'started': [1]}]}", "started[0]");
    close_world(&w);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_one_that_had_started_is_resumed_and_its_clone_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

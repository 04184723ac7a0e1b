#include "support/stage.h"

#include <stdio.h>

static char calls[256];

static void note(const goral_step *step, const char *what) {
    size_t used = strlen(calls);
    (void)snprintf(calls + used, sizeof calls - used, "%s%s ", what,
                   goral_object_name(step->scene, step->self));
}

static void note_start(const goral_step *step) {
    note(step, "+");
}

static void note_update(const goral_step *step) {
    note(step, "");
}

static void note_stop(const goral_step *step) {
    note(step, "-");
}

static const goral_behaviour_desc noting = {"noting", .start = note_start, .update = note_update,
                                            .stop = note_stop};

static void assert_calls(const char *wanted) {
    assert_string_equal(calls, wanted);
    calls[0] = '\0';
}

TEST(all_start_before_any_updates_and_only_the_started_stop) {
    goral_scene *scene = new_scene();
    goral_object a = new_object(scene, "a", no_object);
    goral_behaviour_add(scene, a, &noting);
    goral_behaviour_add(scene, new_object(scene, "b", a), &noting);
    assert_calls("");
    run_steps(scene, 2);
    assert_calls("+a +b a b a b ");
    goral_behaviour_add(scene, a, &noting);
    run_steps(scene, 1);
    assert_calls("-a +a a b ");
    goral_behaviour_add(scene, new_object(scene, "c", no_object), &noting);
    goral_scene_destroy(scene);
    assert_calls("-a -b ");
}

static void spawn_and_destroy(const goral_step *step) {
    goral_behaviour_add(step->scene, new_object(step->scene, "new", no_object), &noting);
    goral_object_destroy(step->scene, goral_object_find(step->scene, "doomed"));
    goral_object_destroy(step->scene, step->self);
}

TEST(what_a_step_adds_waits_for_the_next_and_what_it_destroys_is_gone_at_once) {
    goral_scene *scene = new_scene();
    goral_behaviour_add(scene, new_object(scene, "spawner", no_object),
                        &(goral_behaviour_desc){.update = spawn_and_destroy});
    goral_behaviour_add(scene, new_object(scene, "doomed", no_object), &noting);
    run_steps(scene, 1);
    assert_calls("+doomed -doomed ");
    run_steps(scene, 1);
    assert_calls("+new new ");
    goral_scene_destroy(scene);
    assert_calls("-new ");
}

static void leave_debris(const goral_step *step) {
    goral_object_create(step->scene, &(goral_object_desc){.name = "debris",
                                                          .position = goral_object_world_position(
                                                              step->scene, step->self)});
    goral_object_destroy(step->scene, goral_object_find(step->scene, "ship"));
}

TEST(a_stopping_behaviour_sees_its_object_whole_and_may_destroy_its_parent) {
    goral_scene *scene = new_scene();
    goral_object ship =
        goral_object_create(scene, &(goral_object_desc){.name = "ship", .position.x = 5});
    goral_object wing = goral_object_create(
        scene, &(goral_object_desc){.name = "wing", .parent = ship, .position.x = 1});
    goral_behaviour_add(scene, wing, &(goral_behaviour_desc){.stop = leave_debris});
    run_steps(scene, 1);
    goral_object_destroy(scene, wing);
    assert_string_equal(outline(scene), "debris");
    assert_vec3(goral_object_position(scene, goral_object_find(scene, "debris")), 6, 0, 0, 0);
    goral_scene_destroy(scene);
}

typedef struct chaos {
    test_random random;
    goral_type type;
    int starts, stops, updates;
} chaos;

typedef struct tag {
    goral_object owner;
    int last_step;
} tag;

static goral_object any_object(goral_scene *scene, chaos *c) {
    goral_object objects[512];
    int32_t count = goral_component_objects(scene, c->type, objects, COUNT_OF(objects));
    return count ? objects[random_below(&c->random, (uint32_t)(count < 512 ? count : 512))]
                 : no_object;
}

static void meddle(const goral_step *step) {
    chaos *c = step->context;
    goral_scene *scene = step->scene;
    goral_object other = any_object(scene, c);
    uint32_t choice = random_below(&c->random, 16);
    if (choice < 5 && goral_object_count(scene) < 400)
        goral_component_add(
            scene,
            goral_object_create(scene, &(goral_object_desc){.parent = choice ? no_object : other}),
            c->type, NULL);
    else if (choice == 5 && goral_object_count(scene) < 400)
        goral_object_clone(scene, other);
    else if (choice == 6)
        goral_object_destroy(scene, random_below(&c->random, 2) ? other : step->self);
    else if (choice == 7)
        goral_object_set_parent(scene, step->self, random_below(&c->random, 2) ? other : no_object,
                                GORAL_KEEP_WORLD);
    else if (choice == 8)
        goral_component_add(scene, other, c->type, NULL);
}

static void chaos_start(const goral_step *step) {
    ((chaos *)step->context)->starts++;
    *(tag *)step->data = (tag){step->self, -1};
    meddle(step);
}

static void chaos_update(const goral_step *step) {
    tag *own = step->data;
    int now = (int)lround(goral_scene_time(step->scene) * 60);
    assert_object(own->owner, step->self);
    assert_ptr_equal(goral_component_get(step->scene, step->self, ((chaos *)step->context)->type),
                     own);
    assert_true(own->last_step == -1 || own->last_step == now - 1);
    ((chaos *)step->context)->updates++;
    meddle(step);
    own->last_step = now; // the pointer still holds, whatever was done meanwhile
}

static void chaos_stop(const goral_step *step) {
    assert_true(goral_object_exists(step->scene, step->self));
    ((chaos *)step->context)->stops++;
    meddle(step);
}

TEST(callbacks_may_do_anything_and_each_start_has_one_stop) {
    for (uint64_t seed = 1; seed <= 10; seed++) {
        test_memory memory = {0};
        goral_scene *scene =
            goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL);
        chaos c = {.random = {seed}};
        c.type = goral_behaviour_register(scene, &(goral_behaviour_desc){.size = sizeof(tag),
                                                                         .start = chaos_start,
                                                                         .update = chaos_update,
                                                                         .stop = chaos_stop,
                                                                         .context = &c});
        for (int i = 0; i < 40; i++)
            goral_component_add(scene, new_object(scene, NULL, no_object), c.type, NULL);
        run_steps(scene, 40);
        goral_scene_destroy(scene);
        assert_true(c.updates > 1000);
        assert_int_equal(c.stops, c.starts);
        assert_int_equal(memory.live_bytes, 0);
    }
}

static void count_up(const goral_batch *batch) {
    for (int32_t i = 0; i < batch->count; i++)
        ((double *)batch->data)[i] += batch->objects[i].index;
    assert_near(batch->dt, 0.01f, 0);
    assert_true(goral_key_down(batch->input, GORAL_KEY_A));
}

TEST(batches_cover_each_component_once) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.step_rate = 100}, NULL);
    goral_type type = goral_component_register(
        scene, &(goral_component_desc){"sum", sizeof(double), &(double){0.5}, .update = count_up});
    goral_object objects[1000];
    for (size_t i = 0; i < COUNT_OF(objects); i++)
        goral_component_add(scene, objects[i] = new_object(scene, NULL, no_object), type, NULL);
    for (size_t i = 0; i < COUNT_OF(objects); i += 3)
        goral_component_remove(scene, objects[i], type);
    goral_input input = {0};
    goral_key_set(&input, GORAL_KEY_A, true);
    goral_scene_step(scene, &input);
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const double *sum = goral_component_get(scene, objects[i], type);
        assert_near(sum ? *sum : -1, i % 3 ? objects[i].index + 0.5 : -1, 0);
    }
    assert_int_equal(goral_component_objects(scene, type, NULL, 0), 666);
    goral_scene_destroy(scene);
}

TEST(a_second_level_lies_in_order_as_the_first_did) {
    goral_scene *scene = new_scene();
    goral_type type =
        goral_component_register(scene, &(goral_component_desc){"index", .size = sizeof(uint32_t)});
    goral_object objects[2][300];
    for (int level = 0; level < 2; level++) {
        for (int i = 0; i < 300; i++) {
            objects[level][i] = new_object(scene, NULL, no_object);
            goral_component_add(scene, objects[level][i], type, &objects[level][i].index);
        }
    }
    for (int i = 0; i < 300; i++)
        goral_object_destroy(scene, objects[0][i]);
    run_steps(scene, 1);
    assert_int_equal(goral_component_objects(scene, type, objects[0], 300), 300);
    for (int i = 0; i < 300; i++) {
        assert_object(objects[0][i], objects[1][i]);
        assert_int_equal(*(uint32_t *)goral_component_get(scene, objects[1][i], type),
                         objects[1][i].index);
    }
    goral_scene_destroy(scene);
}

static void misuse_scene(const goral_step *step) {
    assert_false(goral_scene_step(step->scene, NULL));
    goral_scene_destroy(step->scene);
    assert_scene_error(step->scene, "cannot be destroyed from one of its own behaviours");
}

TEST(a_behaviour_cannot_step_or_destroy_its_scene) {
    goral_scene *scene = new_scene();
    goral_behaviour_add(scene, new_object(scene, NULL, no_object),
                        &(goral_behaviour_desc){.update = misuse_scene});
    run_steps(scene, 1);
    assert_near(goral_scene_time(scene), 1.0 / 60, 1e-15);
    goral_scene_destroy(scene);
}

TEST(a_wrong_type_is_refused_with_the_field_named) {
    goral_scene *scene = new_scene();
    const struct {
        goral_field fields[2];
        const char *cause;
    } cases[] = {
        {{{.name = "a"}, {"b", GORAL_FIELD_VEC3, .offset = 8}},
         "field \"b\": it does not lie within"},
        {{{.name = "a"}, {"a", .offset = 4}}, "another field has that name"},
        {{{.name = "a"}, {.offset = 4}}, "no name"},
        {{{.name = "a"}, {"b", .type = GORAL_FIELD_CHOICE}}, "no choices"},
        {{{.name = "a"}, {"b", .type = GORAL_FIELD_LIST}}, "a list needs"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_int_equal(goral_component_register(
                             scene, &(goral_component_desc){"x", 16, .fields = cases[i].fields,
                                                            .field_count = 2})
                             .index,
                         0);
        assert_scene_error(scene, cases[i].cause);
    }
    goral_type type = goral_behaviour_register(scene, &noting);
    assert_int_equal(goral_behaviour_register(scene, &noting).index, type.index);
    assert_int_equal(goral_type_find(scene, "noting").index, type.index);
    assert_int_equal(
        goral_behaviour_register(scene, &(goral_behaviour_desc){.name = "noting"}).index, 0);
    assert_null(
        goral_component_add(scene, new_object(scene, NULL, no_object), (goral_type){9}, NULL));
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_start_before_any_updates_and_only_the_started_stop),
        cmocka_unit_test(what_a_step_adds_waits_for_the_next_and_what_it_destroys_is_gone_at_once),
        cmocka_unit_test(a_stopping_behaviour_sees_its_object_whole_and_may_destroy_its_parent),
        cmocka_unit_test(callbacks_may_do_anything_and_each_start_has_one_stop),
        cmocka_unit_test(batches_cover_each_component_once),
        cmocka_unit_test(a_second_level_lies_in_order_as_the_first_did),
        cmocka_unit_test(a_behaviour_cannot_step_or_destroy_its_scene),
        cmocka_unit_test(a_wrong_type_is_refused_with_the_field_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

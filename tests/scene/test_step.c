// The step as a whole: its determinism and its use of memory.
#include "support/stage.h"
#include <stdio.h>
#include <string.h>

typedef struct shot {
    float speed;
    int32_t steps_left;
} shot;

static const goral_field shot_fields[] = {{GORAL_FIELD(shot, speed, FLOAT)},
                                          {GORAL_FIELD(shot, steps_left, INT)}};

// Flies, and is replaced by a copy of itself when its time is up.
static void fly(const goral_step *step) {
    shot *s = step->data;
    goral_vec3 position = goral_object_position(step->scene, step->self);
    goral_object_set_position(
        step->scene, step->self,
        (goral_vec3){position.x + s->speed * step->dt, position.y, goral_sin(position.x)});
    goral_object_set_rotation(step->scene, step->self,
                              goral_quat_from_euler((goral_vec3){0, 0, position.x}));
    if (--s->steps_left > 0)
        return;
    s->steps_left = 10;
    goral_sprite_play(step->scene, step->self, "a", GORAL_ONCE);
    goral_sprite_queue(step->scene, step->self, "a", GORAL_LOOP);
    goral_object_clone(step->scene, step->self);
    goral_object_destroy(step->scene, step->self);
}

static bool populate(goral_scene *scene, int count, int flying) {
    goral_sheet *sheet = new_sheet(
        &(goral_sprite_clip){"a", .events = &(goral_frame_event){3, "x"}, .event_count = 1}, 1);
    test_random random = {9};
    bool whole = true;
    for (int i = 0; whole && i < count; i++) {
        goral_object object = goral_object_create(
            scene, &(goral_object_desc){.name = "shot", .id = i ? NULL : "first"});
        shot s = {random_between(&random, -9, 9), 1 + i % 10};
        whole =
            goral_sprite_add(scene, object,
                             &(goral_sprite_desc){.sheet = sheet,
                                                  .speed = GORAL_SET(random_between(&random, 1, 9)),
                                                  .look.filter = (goral_filter)(i % 2)}) &&
            (i >= flying ||
             goral_behaviour_add(
                 scene, object,
                 &(goral_behaviour_desc){"fly", sizeof s, &s, shot_fields, 2, .update = fly}));
    }
    goral_sheet_release(sheet);
    return whole;
}

static uint64_t hash_of_run(goral_jobs jobs) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.jobs = jobs}, NULL);
    assert_true(populate(scene, 20000, 50));
    uint64_t all = 0;
    for (int i = 0; i < 4; i++) {
        run_steps(scene, 8);
        all = all * 31 + goral_scene_hash(scene);
        for (goral_object o = goral_object_first_child(scene, no_object); o.index;
             o = goral_object_next_sibling(scene, o))
            all = all * 31 + (uint64_t)goral_sprite_get_state(scene, o).frame;
    }
    goral_scene_destroy(scene);
    return all;
}

static void run_backwards(const goral_job *job, void *context) {
    for (uint32_t i = job->count; i-- > 0; ++*(int *)context)
        job->task(i, job->data);
}

TEST(any_scheduler_gives_the_same_bits) {
    uint64_t alone = hash_of_run((goral_jobs){0});
    int tasks = 0;
    assert_int_equal(hash_of_run((goral_jobs){run_backwards, &tasks}), alone);
    assert_true(tasks > 0);
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 3}, NULL);
    assert_int_equal(hash_of_run(goral_thread_pool_jobs(pool)), alone);
    goral_thread_pool_destroy(pool);
}

static uint64_t hash_after_change(int change) {
    goral_scene *scene = new_scene();
    populate(scene, 2, 2);
    goral_object first = goral_object_find(scene, "first");
    shot *data = goral_component_get(scene, first, goral_type_find(scene, "fly"));
    data->speed += change == 1 ? 1e-6f : 0;
    goral_object_set_scale(scene, first, (goral_vec3){1, change == 2 ? 2 : 1, 1});
    goral_sprite_seek(scene, first, change == 3 ? 1e-6 : 0);
    goral_sprite_set_look(scene, first, &(goral_sprite_look){.flip_y = change == 4});
    goral_object_set_name(scene, first, change == 5 ? "a" : "b");
    goral_object_set_parent(scene, first,
                            change == 6 ? goral_object_next_sibling(scene, first) : no_object,
                            GORAL_KEEP_LOCAL);
    if (change == 7) { // the same data, with a later turn
        shot kept = *data;
        goral_component_remove(scene, first, goral_type_find(scene, "fly"));
        goral_component_add(scene, first, goral_type_find(scene, "fly"), &kept);
    }
    uint64_t hash = goral_scene_hash(scene);
    goral_scene_destroy(scene);
    return hash;
}

TEST(the_hash_follows_each_kind_of_state) {
    assert_int_equal(hash_after_change(0), hash_after_change(0));
    for (int change = 1; change <= 7; change++)
        assert_int_not_equal(hash_after_change(change), hash_after_change(0));
}

static bool run_frame(goral_scene *scene, goral_draw_list *list) {
    goral_draw_list_begin(list, &(goral_view){.lag = 0.5f});
    goral_frame_draw extra = {
        .sheet = goral_sprite_get_state(scene, goral_object_first_child(scene, no_object)).sheet};
    return goral_scene_step(scene, NULL) && goral_scene_draw_frame(scene, &extra) &&
           goral_scene_draw(scene, list);
}

TEST(a_steady_frame_allocates_nothing_though_objects_come_and_go) {
    test_memory memory = {0};
    goral_scene *scene =
        goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL);
    goral_draw_list *list =
        goral_draw_list_create(&(goral_draw_list_desc){test_allocator(&memory)}, NULL);
    assert_true(populate(scene, 200, 100));
    size_t warm = 0;
    for (int frame = 0; frame < 1000; frame++) {
        warm = frame == 300 ? memory.requests : warm;
        assert_true(run_frame(scene, list));
    }
    assert_int_equal(memory.requests, warm);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
}

static bool play_with(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    bool whole = scene && list && populate(scene, 12, 12);
    // It plays on after a refusal, which must have left the scene sound.
    for (int frame = 0; scene && list && frame < 14; frame++)
        whole &= run_frame(scene, list);
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    return whole;
}

TEST(running_out_of_memory_leaks_and_breaks_nothing) {
    refuse_each_allocation(play_with);
}

static void note_stage(const goral_stage *stage, void *context) {
    char *text = context;
    size_t length = strlen(text);
    (void)snprintf(text + length, 256 - length, "%s ", stage->name ? stage->name : "end");
}

TEST(a_profiler_hears_each_stage_and_the_end) {
    char heard[256] = "";
    goral_scene *scene =
        goral_scene_create(&(goral_scene_desc){.profiler = {note_stage, heard}}, NULL);
    assert_true(goral_scene_step(scene, NULL));
    assert_string_equal(
        heard, "history behaviours animation physics walkers poses IK ragdolls finish end ");
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_scheduler_gives_the_same_bits),
        cmocka_unit_test(the_hash_follows_each_kind_of_state),
        cmocka_unit_test(a_steady_frame_allocates_nothing_though_objects_come_and_go),
        cmocka_unit_test(running_out_of_memory_leaks_and_breaks_nothing),
        cmocka_unit_test(a_profiler_hears_each_stage_and_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

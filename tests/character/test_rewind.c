// Snapshots and histories of a scene in which a behaviour does all that it can at random.
#include "tumble.h"

enum {
    THINGS = 24,
    DEEDS = 20,
    STEPS = 160
};

typedef struct chaos {
    test_random random;
    goral_object things[THINGS];
} chaos;

typedef struct world {
    test_memory memory;
    goral_scene *scene;
    rig *r;
    int starts, stops;
} world;

static void count_start(const goral_step *step) {
    ((world *)step->context)->starts++;
}

static void count_stop(const goral_step *step) {
    ((world *)step->context)->stops++;
}

static void drift(const goral_step *step) {
    float *age = step->data;
    *age += step->dt;
    goral_object_set_position(
        step->scene, step->self,
        v_add(goral_object_position(step->scene, step->self), VEC(0.01 * *age, 0, 0)));
}

// The scene is left as the only owner of each asset.
static void add_assets(world *w, goral_object thing, uint32_t deed) {
    goral_allocator allocator = test_allocator(&w->memory);
    goral_scene *scene = w->scene;
    const goral_sprite_clip clip = {"run", .indices = (int32_t[]){0, 1, 2}, .index_count = 3};
    goral_sheet *sheet = new_sheet(&clip, 1);
    goral_image *image =
        goral_image_create(&(goral_image_desc){.size = {4, 4}, .allocator = allocator}, NULL);
    goral_shader *shader = goral_shader_create(
        &(goral_shader_desc){"uniform sampler2D map; void fragment(inout Fragment f) {}",
                             .allocator = allocator},
        NULL);
    goral_map *map =
        goral_map_create(&(goral_map_desc){.size = {4, 4},
                                           .cell = {4, 4},
                                           .tilesets = &(goral_tileset){.sheet = sheet},
                                           .tileset_count = 1,
                                           .layers = &(goral_map_layer){.name = "ground"},
                                           .layer_count = 1,
                                           .allocator = allocator},
                         NULL);
    if (deed == 0 &&
        goral_sprite_add(scene, thing, &(goral_sprite_desc){sheet, "run", .repeat = GORAL_ONCE}))
        goral_sprite_queue(scene, thing, "run", GORAL_LOOP);
    if (deed == 1)
        goral_mesh_add(scene, thing,
                       &(goral_mesh_desc){GORAL_PRIMITIVE_SPHERE, .color_map = image});
    if (deed == 2)
        goral_material_add(
            scene, thing,
            &(goral_material_desc){shader, .params = &(goral_material_param){"map", .image = image},
                                   1});
    if (deed == 3 && goral_tilemap_add(scene, thing, &(goral_tilemap_desc){.map = map}))
        goral_tilemap_set_tile(scene, thing, "ground", (goral_point){1, 1}, 2);
    if (deed == 4)
        goral_colliders_add(scene, thing,
                            &(goral_object_collider){GORAL_COLLIDER_PLANE, .height_map = image}, 1);
    if (deed == 5)
        goral_camera_add(scene, thing, &(goral_camera_desc){.target = image});
    goral_map_release(map);
    goral_shader_release(shader);
    goral_image_release(image);
    goral_sheet_release(sheet);
}

static void add_others(world *w, goral_object thing, goral_object other, uint32_t deed,
                       uint32_t number) {
    goral_scene *scene = w->scene;
    static const goral_field age[] = {{.name = "age", .type = GORAL_FIELD_FLOAT}};
    bool is_person = deed >= 6 && deed <= 9 &&
                     goral_model_add(scene, thing, &(goral_model_desc){.model = w->r->model});
    if (is_person && deed == 6)
        goral_walker_add(scene, thing, &(goral_walker_desc){&VEC(number, 0, 3), .path_count = 1});
    if (is_person && deed == 7)
        goral_ragdoll_add(scene, thing,
                          &(goral_ragdoll_desc){.mode = (goral_ragdoll_mode)(number % 3)});
    if (is_person && deed == 8 && goral_foot_ik_add(scene, thing, NULL))
        goral_ik_add(scene, other, &(goral_ik_desc){thing, .joint = "leftHand"});
    if (is_person && deed == 9 && goral_object_set_parent(scene, other, thing, GORAL_KEEP_LOCAL))
        goral_attachment_add(scene, other, &(goral_attachment_desc){.joint = "head"});
    if (deed == 10 &&
        goral_colliders_add(scene, thing, &(goral_object_collider){.trigger = number % 3 == 0}, 1))
        goral_body_add(scene, thing, NULL);
    if (deed == 11)
        goral_constraint_add(scene, thing, other, &(goral_constraint_desc){.break_force = 9000});
    if (deed == 12 && goral_text_add(scene, thing, NULL))
        goral_text_printf(scene, thing, "%u", number);
    if (deed == 13)
        goral_lines_add(scene, thing,
                        &(goral_lines_desc){(goral_vec3[]){{0, 0, 0}, {(float)number, 0, 0}},
                                            .point_count = 2});
    if (deed == 14)
        goral_behaviour_add(scene, thing,
                            &(goral_behaviour_desc){"drift", sizeof(float), NULL, age, 1,
                                                    count_start, .update = drift,
                                                    .stop = count_stop, .context = w});
    if (deed == 15)
        goral_mover_add(scene, thing, &(goral_mover_desc){.walk.x = 1});
    if (deed == 16)
        goral_scene_draw_segment(scene, VEC(0, 0, 0), VEC(1, 1, 1), (goral_color){1, 1, 1, 1});
}

static void wreak(const goral_step *step) {
    chaos *c = step->data;
    c->random.state += goral_key_down(step->input, GORAL_KEY_A);
    goral_object *thing = &c->things[random_below(&c->random, THINGS)],
                 *other = &c->things[random_below(&c->random, THINGS)];
    uint32_t deed = random_below(&c->random, DEEDS), number = random_below(&c->random, 9);
    if (!goral_object_exists(step->scene, *thing))
        *thing = goral_object_create(
            step->scene, &(goral_object_desc){number % 2 ? "odd" : "even",
                                              .position = {(float)number / 2, 0.5f, 0}});
    if (deed < 6)
        add_assets(step->context, *thing, deed);
    else if (deed < 17)
        add_others(step->context, *thing, *other, deed, number);
    else if (deed == 17 && !goral_object_exists(step->scene, *other))
        *other = goral_object_clone(step->scene, *thing);
    else
        goral_object_destroy(step->scene, *thing);
}

static void open_world(world *w, uint64_t seed) {
    *w = (world){.r = rig_create(walking_plan(0))};
    w->scene =
        goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&w->memory)}, NULL);
    goral_object floor = new_object(w->scene, "floor", no_object);
    if (seed % 2)
        goral_colliders_add(w->scene, floor,
                            &(goral_object_collider){GORAL_COLLIDER_PLANE, .size = {40, 1, 40}}, 1);
    assert_non_null(goral_behaviour_add(
        w->scene, floor,
        &(goral_behaviour_desc){
            .size = sizeof(chaos), &(chaos){.random = {seed}}, .update = wreak, .context = w}));
}

static void close_world(world *w) {
    goral_scene_destroy(w->scene);
    rig_destroy(w->r);
    assert_int_equal(w->memory.live_bytes, 0);
}

// The hash, with all that the events say and where each hand is.
static uint64_t digest(goral_scene *scene) {
    uint64_t sum = goral_scene_hash(scene);
    goral_events events = goral_scene_events(scene);
    for (const goral_event *e = events.items; e && e < events.items + events.count; e++)
        sum = sum * 31 + e->other.index + e->collider.index +
              (uint64_t)(int64_t)(1e6f * (e->point.x + e->speed));
    for (goral_object o = goral_object_first_child(scene, no_object); o.index;
         o = goral_object_next_sibling(scene, o))
        sum = sum * 31 + (uint64_t)(int64_t)(1e6f * goral_object_joint_matrix(scene, o, 12).m[12]);
    return sum;
}

static void step_with(goral_scene *scene, bool key) {
    goral_input input = {.view_density = 0};
    goral_key_set(&input, GORAL_KEY_A, key);
    assert_true(goral_scene_step(scene, &input));
}

static void draw(goral_scene *scene) {
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_draw_list_begin(list, &(goral_view){.size = {64, 64}, .lag = 0.5f});
    assert_true(goral_scene_draw(scene, list));
    goral_draw_list_destroy(list);
}

TEST(restoring_at_random_gives_the_bits_and_events_of_a_run_that_never_did) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        world w;
        uint64_t wanted[STEPS + 1] = {0};
        open_world(&w, seed);
        for (int i = 1; i <= STEPS; i++) {
            step_with(w.scene, false);
            wanted[i] = digest(w.scene);
        }
        close_world(&w);

        open_world(&w, seed);
        test_random random = {seed};
        goral_scene_snapshot *snapshots[4];
        for (size_t i = 0; i < COUNT_OF(snapshots); i++)
            assert_true((snapshots[i] = goral_scene_snapshot_create(
                             &(goral_scene_snapshot_desc){test_allocator(&w.memory)}, NULL)) &&
                        goral_scene_capture(w.scene, snapshots[i]));
        for (int64_t now = 0; now < STEPS; now = goral_scene_steps(w.scene)) {
            step_with(w.scene, false);
            assert_true(digest(w.scene) == wanted[now + 1]);
            if (!random_below(&random, 4))
                draw(w.scene);
            goral_scene_snapshot *snapshot = snapshots[random_below(&random, COUNT_OF(snapshots))];
            if (!random_below(&random, 3))
                assert_true(goral_scene_capture(w.scene, snapshot));
            if (random_below(&random, 12))
                continue;
            for (uint32_t astray = random_below(&random, 15); astray--;)
                step_with(w.scene, true);

            int calls = w.starts + w.stops;
            assert_true(goral_scene_restore(w.scene, snapshot));
            assert_int_equal(w.starts + w.stops, calls);
            assert_true(!goral_scene_steps(w.scene) ||
                        digest(w.scene) == wanted[goral_scene_steps(w.scene)]);
        }
        // Two outlive the scene.
        goral_scene_snapshot_destroy(snapshots[0]);
        goral_scene_snapshot_destroy(snapshots[1]);
        goral_scene_destroy(w.scene);
        w.scene = NULL;
        goral_scene_snapshot_destroy(snapshots[2]);
        goral_scene_snapshot_destroy(snapshots[3]);
        close_world(&w);
    }
}

TEST(old_ids_come_back_and_types_stay) {
    goral_scene *scene = new_scene(), *other = new_scene();
    goral_scene_snapshot *snapshot = goral_scene_snapshot_create(NULL, NULL);
    assert_false(goral_scene_restore(scene, snapshot));
    assert_scene_error(scene, "holds nothing");
    goral_object old = new_object(scene, "old", no_object);
    assert_true(goral_scene_capture(scene, snapshot));
    goral_object_destroy(scene, old);
    goral_object young = new_object(scene, "young", no_object);
    goral_type type = goral_component_register(scene, &(goral_component_desc){"health", .size = 4});
    assert_non_null(goral_component_add(scene, young, type, NULL));
    assert_true(goral_scene_restore(scene, snapshot));
    assert_string_equal(goral_object_name(scene, old), "old");
    assert_false(goral_object_exists(scene, young));
    assert_null(goral_component_get(scene, old, type));
    assert_non_null(goral_component_add(scene, old, type, NULL));
    assert_false(goral_scene_restore(other, snapshot));
    assert_scene_error(other, "another scene");
    goral_scene_snapshot_destroy(snapshot);
    goral_scene_destroy(scene);
    goral_scene_destroy(other);
}

static void meddle(const goral_step *step) {
    assert_false(goral_scene_capture(step->scene, step->context));
    assert_false(goral_scene_restore(step->scene, step->context));
    assert_false(goral_scene_seek(step->scene, 0));
    assert_scene_error(step->scene, "own behaviours");
}

TEST(a_behaviour_cannot_rewind_its_scene) {
    goral_scene *scene = new_scene();
    goral_scene_snapshot *snapshot = goral_scene_snapshot_create(NULL, NULL);
    assert_true(goral_scene_capture(scene, snapshot));
    goral_behaviour_add(scene, new_object(scene, NULL, no_object),
                        &(goral_behaviour_desc){.update = meddle, .context = snapshot});
    run_steps(scene, 1);
    assert_scene_error(scene, "rewound");
    goral_scene_snapshot_destroy(snapshot);
    goral_scene_destroy(scene);
}

TEST(a_history_seeks_any_of_its_steps_and_forgets_a_future_that_is_left) {
    world w;
    open_world(&w, 1);
    test_random random = {8};
    uint64_t wanted[STEPS + 1] = {digest(w.scene)};
    assert_true(goral_scene_keep_history(w.scene, &(goral_history_desc){0.5f, 7}));
    for (int64_t now = 0; now < STEPS; now = goral_scene_steps(w.scene)) {
        step_with(w.scene, random_below(&random, 2));
        wanted[now + 1] = digest(w.scene);
        goral_history span = goral_scene_history(w.scene);
        assert_int_equal(span.last, now + 1);
        if (random_below(&random, 20))
            continue;
        assert_true(span.last - span.first <= 45);
        assert_false(goral_scene_seek(w.scene, span.first - 1) ||
                     goral_scene_seek(w.scene, span.last + 1));
        for (int i = 0; i < 4; i++) {
            int64_t to =
                i == 0 ? span.first
                : i == 1
                    ? span.last
                    : span.last -
                          random_below(&random,
                                       (uint32_t)(span.last - span.first) / (uint32_t)(i - 1) + 1);
            assert_true(goral_scene_seek(w.scene, to));
            assert_true(goral_scene_steps(w.scene) == to && digest(w.scene) == wanted[to]);
        }
    }
    run_steps(w.scene, 40);
    assert_true(goral_scene_seek(w.scene, goral_scene_steps(w.scene) - 30));
    close_world(&w);
}

TEST(input_that_comes_late_gives_the_scene_and_the_recording_that_had_it_in_time) {
    world prompt, late, again;
    open_world(&prompt, 3);
    open_world(&late, 3);
    open_world(&again, 3);
    goral_recording *recording = goral_recording_create(NULL, NULL);
    assert_true(goral_scene_keep_history(late.scene, &(goral_history_desc){1, 4}) &&
                goral_scene_record(late.scene, recording));
    test_random random = {5};
    for (int round = 0; round < 20; round++) {
        goral_input inputs[5] = {{.view_density = 0}};
        for (size_t i = 0; i < COUNT_OF(inputs); i++) {
            goral_key_set(&inputs[i], GORAL_KEY_A, !random_below(&random, 3));
            assert_true(goral_scene_step(prompt.scene, &inputs[i]));
            step_with(late.scene, false);
        }
        assert_true(goral_scene_amend(late.scene, goral_scene_steps(late.scene) - 5, inputs, 5));
        assert_true(digest(late.scene) == digest(prompt.scene));
    }
    assert_false(goral_scene_amend(late.scene, 99, (goral_input[2]){{.view_density = 0}}, 2));
    assert_scene_error(late.scene, "outside the history");
    assert_int_equal(goral_recording_length(recording), 100);
    assert_true(goral_scene_replay(again.scene, recording));
    run_steps(again.scene, 100);
    assert_true(digest(again.scene) == digest(prompt.scene));
    close_world(&prompt);
    close_world(&late);
    close_world(&again);
    goral_recording_destroy(recording);
}

static bool keep_and_seek(goral_allocator allocator) {
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.allocator = allocator}, NULL);
    bool whole = scene && goral_scene_keep_history(scene, &(goral_history_desc){0.05f, 2});
    for (int i = 0; whole && i < 12; i++)
        whole = goral_body_add(scene, goral_object_create(scene, NULL), NULL) &&
                goral_scene_step(scene, NULL);
    whole = whole && goral_scene_seek(scene, 9);
    goral_scene_destroy(scene);
    return whole;
}

TEST(an_amendment_does_not_lengthen_a_recording_that_began_between_snapshots) {
    goral_scene *scene = new_scene();
    goral_recording *recording = goral_recording_create(NULL, NULL);
    assert_true(goral_scene_keep_history(scene, NULL));
    run_steps(scene, 15);
    assert_true(goral_scene_record(scene, recording));
    run_steps(scene, 4);
    assert_true(goral_scene_amend(scene, 18, &(goral_input){0}, 1));
    assert_int_equal(goral_recording_length(recording), 4);
    goral_scene_destroy(scene);
    goral_recording_destroy(recording);
}

TEST(running_out_of_memory_leaks_nothing) {
    refuse_each_allocation(keep_and_seek);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_at_random_gives_the_bits_and_events_of_a_run_that_never_did),
        cmocka_unit_test(old_ids_come_back_and_types_stay),
        cmocka_unit_test(a_behaviour_cannot_rewind_its_scene),
        cmocka_unit_test(a_history_seeks_any_of_its_steps_and_forgets_a_future_that_is_left),
        cmocka_unit_test(
            input_that_comes_late_gives_the_scene_and_the_recording_that_had_it_in_time),
        cmocka_unit_test(an_amendment_does_not_lengthen_a_recording_that_began_between_snapshots),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

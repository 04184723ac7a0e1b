// Bounds, culling and picks of animated models, against twins that have the same pose worked in.
#include "draw/draw_list.h"
#include "scene/parts/parts.h"
#include "support/creature.h"

static const goral_view view = {.size = {64, 64}, .lag = 0.5f};

static goral_object put_model(goral_scene *scene, goral_object_desc place, goral_model_desc desc) {
    goral_object object = goral_object_create(scene, &place);
    assert_true(goral_model_add(scene, object, &desc));
    return object;
}

static goral_pose *pose_of(goral_scene *scene, goral_object object) {
    return goral_animator_pose(goral_object_animator(scene, object));
}

// Holds each vertex of the twin against its part's sphere, and gives the greatest ratio of a sphere
// to the least with its centre that would do.
static float check_spheres(goral_scene *scene, goral_object object, const goral_model *model,
                           const goral_pose *pose, float lag) {
    goral_model *twin = frozen(model, pose);
    float loosest = 0;
    assert_true(gr_parts_refresh(scene, lag));
    assert_int_equal(gr_parts_count(scene), CREATURE_PARTS);
    for (uint32_t i = 0; i < CREATURE_PARTS; i++) {
        gr_part part = gr_part_at(scene, i);
        const goral_geometry_desc *d =
            goral_geometry_describe(goral_model_contents(twin)->meshes[part.node].parts->geometry);
        goral_mat4 to_world = goral_mat4_mul(goral_object_world_matrix(scene, object),
                                             goral_model_node_matrix(twin, part.node));
        float needed = 0;
        for (int32_t k = 0; k < d->vertex_count; k++)
            needed = fmaxf(
                needed, goral_vec3_distance(goral_mat4_transform_point(to_world, d->positions[k]),
                                            part.bounds.center));
        assert_true(needed <= part.bounds.radius);
        loosest = fmaxf(loosest, part.bounds.radius / needed);
    }
    goral_model_release(twin);
    return loosest;
}

TEST(spheres_hold_every_vertex_at_any_lag) {
    static const float vigours[] = {0.02f, 0.3f, 1, 2.5f};
    for (uint64_t seed = 1; seed <= 60; seed++) {
        test_random random = {seed};
        goral_scene *scene = new_scene();
        goral_model *model = new_creature(
            &random,
            (creature_desc){1 + (int32_t)(seed * 7 % 19), 1 + (int32_t)(seed % 8),
                            (int32_t)(seed % 3), vigours[seed / 2 % 4], .mirrored = seed % 5 == 0});
        goral_object object = put_model(
            scene, (goral_object_desc){.position = {3, 4, 5}, .scale = GORAL_SET({2, -2, 2})},
            (goral_model_desc){model, .clip = "wriggle"});
        run_steps(scene, 1);
        for (int step = 0; step < 8; step++) {
            float lag = step % 4 ? random_between(&random, 0, 1) : (float)step / 4;
            goral_pose *pose = step_to_lag(scene, object, lag);
            if (step == 5)
                assert_true(goral_model_set_hidden(scene, object, true) &&
                            gr_parts_refresh(scene, lag) &&
                            goral_model_set_hidden(scene, object, false));
            check_spheres(scene, object, model, pose, lag);
            goral_pose_destroy(pose);
        }
        goral_model_release(model);
        goral_scene_destroy(scene);
    }
}

// The ends of the swing are close to one line, and its middle is far from that.
TEST(a_sphere_holds_the_arc_between_two_steps) {
    goral_scene *scene = new_scene();
    goral_model *creature = new_creature(&(test_random){1}, (creature_desc){1, 1, .morphs = 0});
    goral_model_data data = *goral_model_contents(creature);
    const float times[] = {0, 0.025f}, turns[] = {0, 0, 0, 1, 0, 0, 1, 0.1f};
    goral_channel swing = {CREATURE_PARTS, GORAL_CHANNEL_ROTATION, GORAL_INTERPOLATE_STEP, times, 2,
                           turns};
    data.clips = &(goral_clip_desc){"swing", &swing, 1, .duration = 1};
    goral_model *model = goral_model_create(&data, NULL);
    goral_object object =
        put_model(scene, (goral_object_desc){0}, (goral_model_desc){model, .clip = "swing"});
    run_steps(scene, 1);
    goral_pose *pose = step_to_lag(scene, object, 0.5f);
    assert_near(goral_pose_joint(pose, CREATURE_PARTS).rotation.z, 0.67, 0.01);
    check_spheres(scene, object, model, pose, 0.5f);

    // Once it is still, the sphere is tight again, but that the skin is bound 4/3 as wide as high.
    run_steps(scene, 2);
    assert_true(check_spheres(scene, object, model, pose_of(scene, object), 0.5f) < 1.4f);
    goral_pose_destroy(pose);
    goral_model_release(creature);
    goral_model_release(model);
    goral_scene_destroy(scene);
}

static int32_t count_round(goral_scene *scene, float x) {
    goral_frustum box =
        goral_frustum_from_mat4(goral_mat4_orthographic(x - 5, x + 5, -5, 5, -5, 5));
    return goral_objects_in_frustum(scene, &box, NULL, 0);
}

TEST(a_model_posed_far_from_its_object_is_found_where_it_is) {
    goral_scene *scene = new_scene();
    goral_model *model = new_creature(&(test_random){1}, (creature_desc){1, 1, .morphs = 2});
    goral_object object =
        put_model(scene, (goral_object_desc){0}, (goral_model_desc){.model = model});
    assert_int_equal(count_round(scene, 0), 1);
    goral_pose_set_joint(pose_of(scene, object), CREATURE_PARTS,
                         (goral_transform){{500, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
    assert_int_equal(count_round(scene, 0), 0);
    assert_int_equal(count_round(scene, 500), 1);

    goral_hit hit;
    assert_int_equal(goral_pick_ray(scene, (goral_ray){{0, 0, 9}, {0, 0, -1}}, NULL, &hit, 1), 0);
    assert_int_equal(goral_pick_ray(scene, (goral_ray){{500, -0.2f, 9}, {0, 0, -1}}, NULL, &hit, 1),
                     1);
    assert_int_equal(hit.node, CREATURE_DOUBLE);
    assert_vec3(hit.point, 500, -0.2f, 0.5f, 1e-4);

    goral_aabb wanted, box = goral_object_bounds(scene, object);
    assert_true(goral_model_pose_bounds(model, pose_of(scene, object), &wanted, NULL));
    assert_near(goral_vec3_distance(box.min, wanted.min), 0, 1e-4);
    assert_near(goral_vec3_distance(box.max, wanted.max), 0, 1e-4);
    goral_model_release(model);
    goral_scene_destroy(scene);
}

TEST(hits_between_two_steps_are_those_on_the_twin) {
    goral_scene *scenes[] = {new_scene(), new_scene()};
    test_random random = {3};
    goral_model *model = new_creature(&random, (creature_desc){6, 4, 3, .vigour = 0.4f});
    goral_object object =
        put_model(scenes[0], (goral_object_desc){0}, (goral_model_desc){model, .clip = "wriggle"});
    run_steps(scenes[0], 2);
    goral_pose *pose = step_to_lag(scenes[0], object, view.lag);
    goral_model *twin = frozen(model, pose);
    put_model(scenes[1], (goral_object_desc){0}, (goral_model_desc){.model = twin});
    for (int i = 0; i < 2; i++)
        goral_camera_add(
            scenes[i], goral_object_create(scenes[i], &(goral_object_desc){.position.z = 5}), NULL);
    int found = 0;
    for (int turn = 0; turn < 400; turn++) {
        float x = random_between(&random, 0, 64);
        goral_vec2 at = {x, random_between(&random, 0, 64)};
        goral_hit hits[2] = {0};
        int32_t counts[2];
        for (int i = 0; i < 2; i++) {
            const goral_sight sight = {.view = view};
            counts[i] = turn % 4 ? goral_pick_pixel(scenes[i], &sight, at, NULL, hits + i, 1)
                                 : goral_pick_rectangle(scenes[i], &sight, at,
                                                        (goral_vec2){at.x + 3, at.y + 3}, NULL,
                                                        hits + i, 1);
        }
        assert_int_equal(counts[0], counts[1]);
        assert_near(goral_vec3_distance(hits[0].point, hits[1].point), 0, 1e-4);
        if (!counts[0] || turn % 4 == 0)
            continue;
        found++;
        assert_int_equal(hits[0].node, hits[1].node);
        assert_int_equal(hits[0].triangle, hits[1].triangle);
        assert_near(goral_vec3_distance(hits[0].normal, hits[1].normal), 0, 1e-3);
        assert_int_equal(hits[0].joint >= CREATURE_PARTS, hits[0].node <= CREATURE_DOUBLE);
        assert_int_equal(hits[1].joint, -1);
    }
    assert_in_range(found, 40, 300);
    goral_pose_destroy(pose);
    goral_model_release(model);
    goral_model_release(twin);
    goral_scene_destroy(scenes[0]);
    goral_scene_destroy(scenes[1]);
}

// The third joint is the heaviest at no corner, but is so in the middle.
TEST(a_hit_names_the_joint_that_weighs_most_at_its_point) {
    goral_geometry *triangle = goral_geometry_create(
        &(goral_geometry_desc){.positions = (goral_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                               .vertex_count = 3,
                               .influences = 2,
                               .joints = (uint16_t[]){0, 2, 2, 1, 3, 2},
                               .weights = (float[]){0.6f, 0.4f, 0.4f, 0.6f, 0.6f, 0.4f}},
        NULL);
    const goral_model_node nodes[5] = {{.mesh = GORAL_SET(0), .skin = GORAL_SET(0)}};
    goral_model *model = goral_model_create(
        &(goral_model_data){
            nodes, 5, &(goral_model_mesh){"", &(goral_model_part){.geometry = triangle}, 1}, 1,
            .skins = &(goral_model_skin){"", (int32_t[]){4, 3, 2, 1}, 4, NULL}, .skin_count = 1},
        NULL);
    goral_scene *scene = new_scene();
    put_model(scene, (goral_object_desc){0}, (goral_model_desc){.model = model});
    const goral_vec3 origins[] = {
        {0.05f, 0.9f, 1}, {0.3f, 0.3f, 1}, {0.9f, 0.05f, 1}, {0.05f, 0.05f, 1}};
    for (int i = 0; i < 4; i++) {
        goral_hit hit;
        assert_int_equal(goral_pick_ray(scene, (goral_ray){origins[i], {0, 0, -1}}, NULL, &hit, 1),
                         1);
        assert_int_equal(hit.joint, i + 1);
    }
    goral_scene_destroy(scene);
    goral_model_release(model);
    goral_geometry_release(triangle);
}

TEST(a_picture_holds_one_pose_for_each_model_that_it_draws_and_only_morphs_in_use) {
    goral_scene *scene = new_scene();
    goral_model *model = new_creature(&(test_random){1}, (creature_desc){10, 2, .morphs = 50});
    for (int i = 0; i < 2; i++)
        goral_camera_add(scene, goral_object_create(scene, &(goral_object_desc){.position.z = 9}),
                         &(goral_camera_desc){.viewport = {0, 0, 0.5f, 1}});
    for (int i = 0; i < 6; i++)
        put_model(scene, (goral_object_desc){.position.z = i ? 0 : 5000},
                  (goral_model_desc){model, .clip = i < 3 ? "wriggle" : NULL, .no_shadow = !i});
    run_steps(scene, 2);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_draw_list_begin(list, &view);
    assert_true(goral_scene_draw(scene, list));
    // Two skins for each of two that play, and for all at rest, where one morph has weight.
    assert_int_equal(list->passes.count, 2);
    assert_int_equal(list->poses.count, 3 * (2 * 10 * 3) + 1);
    goral_draw_list_destroy(list);
    goral_model_release(model);
    goral_scene_destroy(scene);
}

static bool show_a_frame(goral_scene *scene, goral_draw_list *list) {
    goral_hit hit;
    goral_draw_list_begin(list, &view);
    return goral_scene_step(scene, NULL) && goral_scene_draw(scene, list) &&
           goral_pick_ray(scene, (goral_ray){{0, 0, 9}, {0, 0, -1}}, NULL, &hit, 1) == 1;
}

// With `memory`, it goes on to see that further frames ask nothing of that.
static bool animate(goral_allocator allocator, const test_memory *memory) {
    goral_model *model = new_creature(&(test_random){1}, (creature_desc){3, 2, 2, .vigour = 0.1f});
    test_log log = {0};
    goral_scene *scene = goral_scene_create(
        &(goral_scene_desc){.allocator = allocator, .log = test_log_sink(&log)}, NULL);
    goral_draw_list *list = goral_draw_list_create(&(goral_draw_list_desc){allocator}, NULL);
    bool is_shown =
        scene && list &&
        goral_camera_add(scene, goral_object_create(scene, &(goral_object_desc){.position.z = 9}),
                         NULL) &&
        goral_model_add(scene, goral_object_create(scene, NULL),
                        &(goral_model_desc){model, .clip = "wriggle"}) &&
        show_a_frame(scene, list) && show_a_frame(scene, list);
    for (int i = 0; memory && i < 120; i++) // past its first events
        assert_true(show_a_frame(scene, list));
    size_t requests = memory ? memory->requests : 0;
    for (int i = 0; memory && i < 120; i++) {
        assert_true(show_a_frame(scene, list));
        assert_int_equal(memory->requests, requests);
    }
    goral_draw_list_destroy(list);
    goral_scene_destroy(scene);
    goral_model_release(model);
    return is_shown && !log.count;
}

static bool animate_briefly(goral_allocator allocator) {
    return animate(allocator, NULL);
}

TEST(a_refused_allocation_is_an_error_and_steady_frames_make_none) {
    refuse_each_allocation(animate_briefly);
    test_memory memory = {0};
    assert_true(animate(test_allocator(&memory), &memory));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_hold_every_vertex_at_any_lag),
        cmocka_unit_test(a_sphere_holds_the_arc_between_two_steps),
        cmocka_unit_test(a_model_posed_far_from_its_object_is_found_where_it_is),
        cmocka_unit_test(hits_between_two_steps_are_those_on_the_twin),
        cmocka_unit_test(a_hit_names_the_joint_that_weighs_most_at_its_point),
        cmocka_unit_test(
            a_picture_holds_one_pose_for_each_model_that_it_draws_and_only_morphs_in_use),
        cmocka_unit_test(a_refused_allocation_is_an_error_and_steady_frames_make_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

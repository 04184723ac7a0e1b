// Parts and the queries for what is in view, against every vertex of every object.
#include "scene/parts/parts.h"
#include "support/stage.h"

enum {
    MOST = 400
};

typedef struct crowd {
    goral_scene *scene;
    test_random random;
    goral_model *model;
    goral_object objects[MOST]; // some have been destroyed
    int changes_in_step;
} crowd;

// Three parts, one of them far from the origin and sheared by its parent.
static goral_model *new_model(void) {
    goral_geometry *box =
        goral_geometry_create_primitive(&(goral_primitive_desc){.size = {1, 2, 3}}, NULL);
    const goral_model_part part = {.geometry = box};
    const goral_model_mesh mesh = {.parts = &part, .part_count = 1};
    const goral_model_node nodes[] = {
        {.mesh = GORAL_SET(0), .scale = GORAL_SET(((goral_vec3){3, 1, -1}))},
        {.mesh = GORAL_SET(0),
         .parent = GORAL_SET(0),
         .position = {4, 0, 9},
         .rotation = {0, 0, 0.4f, 0.9f}},
        {.mesh = GORAL_SET(0), .position = {0, -6, 0}},
    };
    goral_model *model =
        goral_model_create(&(goral_model_data){nodes, 3, &mesh, .mesh_count = 1}, NULL);
    assert_non_null(model);
    goral_geometry_release(box);
    return model;
}

static goral_vec3 any_vec3(crowd *c, float low, float high) {
    float x = random_between(&c->random, low, high);
    float y = random_between(&c->random, low, high);
    return (goral_vec3){x, y, random_between(&c->random, low, high)};
}

static void change_component(crowd *c, goral_object object) {
    goral_scene *scene = c->scene;
    bool hidden = !random_below(&c->random, 6);
    goral_vec3 points[] = {any_vec3(c, 0, 9), any_vec3(c, 0, 9)};
    goral_mesh_desc mesh = {random_below(&c->random, GORAL_PRIMITIVE_PLANE + 1),
                            any_vec3(c, 0.1f, 4),
                            0.7f,
                            3,
                            4,
                            .hidden = hidden};
    switch (random_below(&c->random, 12)) {
    case 0:
        assert_true(
            goral_lines_add(scene, object, &(goral_lines_desc){points, 2, .hidden = hidden}));
        break;
    case 1:
        assert_true(
            goral_model_add(scene, object, &(goral_model_desc){c->model, .hidden = hidden}));
        break;
    case 2:
        goral_mesh_remove(scene, object);
        break;
    case 3:
    case 4:
        goral_lines_remove(scene, object);
        goral_model_remove(scene, object);
        break;
    case 5:
        if (goral_mesh_describe(scene, object, &mesh))
            assert_true(goral_mesh_set_hidden(scene, object, !mesh.hidden));
        break;
    default:
        assert_true(goral_mesh_add(scene, object, &mesh));
    }
}

static void move_all(crowd *c) {
    goral_vec3 positions[MOST];
    goral_objects_positions(c->scene, c->objects, positions, MOST);
    for (int i = 0; i < MOST; i++)
        positions[i] = goral_vec3_add(positions[i], any_vec3(c, -2, 2));
    assert_true(goral_objects_set_positions(c->scene, c->objects, positions, MOST));
}

static void change(crowd *c) {
    goral_scene *scene = c->scene;
    goral_object *object = &c->objects[random_below(&c->random, MOST)];
    goral_object other = c->objects[random_below(&c->random, MOST)];
    uint32_t kind = random_below(&c->random, 40);
    goral_vec3 v = any_vec3(c, -1.5f, 1.5f);
    if (!goral_object_exists(scene, *object)) {
        *object =
            goral_object_create(scene, &(goral_object_desc){.position = any_vec3(c, -40, 40)});
        change_component(c, *object);
    } else if (kind < 2) {
        goral_object_destroy(scene, *object);
    } else if (kind < 6) {
        // A loop or a parent that is gone is refused, and changes nothing.
        goral_object_set_parent(scene, *object, kind == 2 ? no_object : other, GORAL_KEEP_LOCAL);
    } else if (kind < 8) {
        goral_object_set_rotation(scene, *object, (goral_quat){v.x, v.y, v.z, 1});
    } else if (kind < 10) {
        goral_object_set_scale(scene, *object, v);
    } else if (kind < 11) {
        goral_object_teleport(scene, *object);
    } else if (kind < 18) {
        change_component(c, *object);
    } else {
        goral_object_set_position(scene, *object, any_vec3(c, -40, 40));
    }
}

static uint32_t parts_of(const goral_scene *scene, goral_object object) {
    goral_mesh_desc mesh;
    goral_lines_desc lines;
    goral_model_desc model;
    return (uint32_t)(goral_mesh_describe(scene, object, &mesh) && !mesh.hidden) +
           (goral_lines_describe(scene, object, &lines) && !lines.hidden) +
           3u * (goral_model_describe(scene, object, &model) && !model.hidden);
}

// The sphere holds every vertex.
static void check_bounds(const gr_part *part) {
    const goral_geometry_desc *geometry = goral_geometry_describe(part->geometry);
    float rounding = 1e-4f * (1 + goral_vec3_length(part->bounds.center) + part->bounds.radius);
    for (int32_t i = 0; i < geometry->vertex_count; i++) {
        goral_vec3 vertex = goral_mat4_transform_point(part->to_world, geometry->positions[i]);
        assert_true(goral_vec3_length(goral_vec3_sub(vertex, part->bounds.center)) <=
                    part->bounds.radius + rounding);
    }
}

static void check_parts(crowd *c, float lag) {
    assert_true(gr_parts_refresh(c->scene, lag));
    uint32_t counts[MOST + 2] = {0};
    for (uint32_t i = 0; i < gr_parts_count(c->scene); i++) {
        gr_part part = gr_part_at(c->scene, i);
        assert_in_range(part.slot, 1, MOST + 1);
        counts[part.slot]++;
        check_bounds(&part);
    }
    for (uint32_t slot = 1; slot < c->scene->tree.ids.generations.count; slot++)
        assert_int_equal(counts[slot],
                         parts_of(c->scene, gr_hierarchy_object(&c->scene->tree, slot)));
}

static void check_query(crowd *c) {
    goral_vec3 eye = any_vec3(c, -50, 50);
    goral_frustum frustum = goral_frustum_from_mat4(
        goral_mat4_mul(goral_mat4_perspective(1, 1.5f, 1, 70),
                       goral_mat4_look_at(eye, any_vec3(c, -9, 9), (goral_vec3){0, 1, 0})));
    goral_object found[MOST];
    int32_t count = goral_objects_in_frustum(c->scene, &frustum, found, MOST);
    assert_in_range(count, 0, MOST);
    bool listed[MOST + 2] = {0};
    bool wanted[MOST + 2] = {0};
    for (int32_t i = 0; i < count; i++) {
        assert_true(goral_object_exists(c->scene, found[i]));
        assert_false(listed[found[i].index]);
        listed[found[i].index] = true;
    }
    for (uint32_t i = 0; i < gr_parts_count(c->scene); i++) {
        gr_part part = gr_part_at(c->scene, i);
        check_bounds(&part);
        wanted[part.slot] |= !goral_frustum_culls_sphere(frustum, part.bounds);
    }
    assert_memory_equal(listed, wanted, sizeof listed);
}

static void change_in_step(const goral_step *step) {
    crowd *c = step->context;
    if (!random_below(&c->random, 8))
        move_all(c);
    for (int i = 0; i < c->changes_in_step; i++) {
        change(c);
        if (!random_below(&c->random, 100))
            check_query(c);
    }
}

static void draw(goral_scene *scene, goral_draw_list *list, float lag) {
    goral_draw_list_begin(list, &(goral_view){{64, 48}, .lag = lag});
    assert_true(goral_scene_draw(scene, list));
}

TEST(parts_follow_their_objects_through_any_changes) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        static test_log log;
        crowd c = {goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL),
                   {seed},
                   .model = new_model()};
        goral_draw_list *list = goral_draw_list_create(NULL, NULL);
        goral_object driver = new_object(c.scene, NULL, no_object);
        goral_behaviour_add(c.scene, driver,
                            &(goral_behaviour_desc){.update = change_in_step, .context = &c});
        for (int i = 0; i < MOST; i++) {
            c.objects[i] = new_object(c.scene, NULL, no_object);
            change_component(&c, c.objects[i]);
        }
        for (int round = 0; round < 400; round++) {
            log = (test_log){0};
            uint32_t kind = random_below(&c.random, 8);
            float lag = (float)random_below(&c.random, 3) * 0.4f;
            c.changes_in_step = (int)random_below(&c.random, 3) * 20;
            if (kind < 3)
                run_steps(c.scene, 1);
            else if (kind < 4)
                for (int i = 0; i < 30; i++)
                    change(&c);
            else if (kind < 5 && seed > 1)
                draw(c.scene, list, lag);
            else if (kind < 7)
                check_parts(&c, lag);
            else
                check_query(&c);
        }
        goral_draw_list_destroy(list);
        goral_model_release(c.model);
        goral_scene_destroy(c.scene);
    }
}

static goral_object new_box(goral_scene *scene, goral_vec3 position, int32_t layer) {
    goral_object box = goral_object_create(scene, &(goral_object_desc){.position = position});
    assert_true(goral_mesh_add(scene, box, &(goral_mesh_desc){.layer = layer}));
    return box;
}

TEST(a_camera_sees_what_is_ahead_and_in_its_layers) {
    goral_scene *scene = new_scene();
    goral_object eye = new_object(scene, NULL, no_object);
    goral_camera_add(scene, eye, &(goral_camera_desc){.last_layer = GORAL_SET(1)});
    goral_object ahead = new_box(scene, (goral_vec3){0, 0, -5}, 0);
    new_box(scene, (goral_vec3){0, 0, 5}, 0);
    new_box(scene, (goral_vec3){0, 0, -5}, 2);
    goral_scene_draw_box(scene, (goral_aabb){{0, 0, -5}, {1, 1, -4}}, (goral_color){1, 1, 1, 1});
    goral_sight sight = {.view = {.size = {64, 48}}};
    goral_object found[2] = {0};
    assert_int_equal(goral_objects_in_view(scene, &sight, NULL, 0), 1);
    assert_int_equal(goral_objects_in_view(scene, &sight, found, 2), 1);
    assert_object(found[0], ahead);

    goral_camera_add(scene, eye, NULL);
    assert_int_equal(goral_objects_in_view(scene, &sight, found, 1), 2);
    assert_object(found[1], no_object);
    goral_scene_destroy(scene);
}

TEST(a_long_thin_box_has_the_sphere_through_its_corners) {
    goral_scene *scene = new_scene();
    goral_object beam = new_object(scene, NULL, no_object);
    goral_mesh_add(scene, beam, &(goral_mesh_desc){.size = {12, 3, 4}});
    goral_object_set_scale(scene, beam, (goral_vec3){-2, 2, 2});
    assert_true(gr_parts_refresh(scene, 0));
    assert_near(gr_part_at(scene, 0).bounds.radius, 13, 1e-4);
    goral_scene_destroy(scene);
}

TEST(a_refresh_hears_only_of_what_has_moved_since_the_last) {
    goral_scene *scene = new_scene();
    goral_object boxes[100];
    for (int i = 0; i < 100; i++)
        boxes[i] = new_box(scene, (goral_vec3){(float)i, 0, 0}, 0);
    goral_object bare = new_object(scene, NULL, no_object);
    for (int i = 0; i < 100; i++) {
        assert_true(gr_parts_refresh(scene, 0));
        run_steps(scene, 1);
        goral_object_set_position(scene, boxes[i], (goral_vec3){0, 1, 0});
        goral_object_set_position(scene, boxes[i], (goral_vec3){0, 2, 0});
        goral_object_set_position(scene, bare, (goral_vec3){0, (float)i, 0});
        assert_int_equal(scene->transforms.reported.count, 1);
    }
    goral_scene_destroy(scene);
}

TEST(an_object_scaled_past_all_floats_harms_no_other) {
    goral_scene *scene = new_scene();
    goral_object far_off = new_box(scene, (goral_vec3){3e38f, 0, 0}, 0);
    goral_object vast = new_box(scene, (goral_vec3){0}, 0);
    goral_object_set_scale(scene, vast, (goral_vec3){1e30f, 1e30f, 1e30f});
    new_box(scene, (goral_vec3){0, 0, 5}, 0);
    goral_frustum ahead = goral_frustum_from_mat4(goral_mat4_perspective(1, 1, 1, 10));
    assert_in_range(goral_objects_in_frustum(scene, &ahead, NULL, 0), 1, 2);
    goral_object_set_position(scene, far_off, (goral_vec3){0, 0, 5});
    assert_int_equal(goral_objects_in_frustum(scene, &ahead, NULL, 0), 1);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_follow_their_objects_through_any_changes),
        cmocka_unit_test(a_camera_sees_what_is_ahead_and_in_its_layers),
        cmocka_unit_test(a_long_thin_box_has_the_sphere_through_its_corners),
        cmocka_unit_test(a_refresh_hears_only_of_what_has_moved_since_the_last),
        cmocka_unit_test(an_object_scaled_past_all_floats_harms_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

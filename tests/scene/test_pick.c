// Picks among meshes, lines and models, against geometry worked out here.
#include "support/stage.h"

enum {
    ROOM = 64
};

// A pixel is 0.01 units across at 5 from the eye.
static const goral_sight sight = {.view.size = {400, 400}};
static const goral_vec2 centre = {200, 200};
static goral_hit hits[ROOM];

static goral_scene *furnish(goral_scene *scene) {
    goral_camera_add(scene, goral_object_create(scene, &(goral_object_desc){.position.z = 5}),
                     &(goral_camera_desc){.fov = 2 * atanf(0.4f), .far_plane = 50});
    return scene;
}

static goral_object put(goral_scene *scene, goral_object_desc place, goral_mesh_desc mesh) {
    goral_object object = goral_object_create(scene, &place);
    assert_true(goral_mesh_add(scene, object, &mesh));
    return object;
}

static goral_object put_box(goral_scene *scene, float z, goral_object parent) {
    return put(scene, (goral_object_desc){.position.z = z, .parent = parent}, (goral_mesh_desc){0});
}

static int32_t pick(goral_scene *scene, float x, float y, goral_pick_desc desc) {
    return goral_pick_pixel(scene, &sight, (goral_vec2){x, y}, &desc, hits, ROOM);
}

static int32_t pick_centre(goral_scene *scene) {
    return goral_pick_pixel(scene, &sight, centre, NULL, hits, ROOM);
}

static goral_vec3 random_point(test_random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (goral_vec3){x, y, random_between(random, -reach, reach)};
}

static const goral_hit *hit_on(goral_object object, int32_t count) {
    for (int32_t i = 0; i < count; i++)
        if (goral_object_equal(hits[i].object, object))
            return &hits[i];
    return NULL;
}

// ---- Against every triangle

enum {
    SOUPS = 12,
    TRIANGLES = 60
};

typedef struct soup {
    goral_object object;
    bool double_sided;
    goral_vec3 corners[TRIANGLES][3]; // in the world, anticlockwise from the front
} soup;

static void make_soup(goral_scene *scene, test_random *random, goral_object parent, soup *s) {
    goral_vec3 points[3 * TRIANGLES], middle = {0};
    for (int i = 0; i < 3 * TRIANGLES; i++) {
        middle = i % 3 ? middle : random_point(random, 1);
        points[i] = goral_vec3_add(middle, random_point(random, 0.3f));
    }
    goral_geometry *geometry = goral_geometry_create(
        &(goral_geometry_desc){.positions = points, .vertex_count = 3 * TRIANGLES}, NULL);
    goral_object_desc place = {.parent = parent, .position = random_point(random, 1)};
    place.rotation = goral_quat_from_axis_angle(random_point(random, 1), 2);
    place.scale = (goral_optional_vec3)GORAL_SET(random_point(random, 2));
    s->double_sided = random_below(random, 2);
    s->object =
        put(scene, place, (goral_mesh_desc){.geometry = geometry, .double_sided = s->double_sided});
    goral_geometry_release(geometry);
    goral_vec3 scale = place.scale.value;
    bool mirrored = scale.x * scale.y * scale.z < 0;
    for (int i = 0; i < 3 * TRIANGLES; i++)
        s->corners[i / 3][mirrored ? 2 - i % 3 : i % 3] =
            goral_mat4_transform_point(goral_object_world_matrix(scene, s->object), points[i]);
}

static goral_scene *soup_scene(test_random *random, soup *soups) {
    goral_scene *scene = furnish(new_scene());
    goral_object parent =
        goral_object_create(scene, &(goral_object_desc){.scale = GORAL_SET({1.5f, 0.7f, 1})});
    for (int i = 0; i < SOUPS; i++)
        make_soup(scene, random, i % 2 ? parent : no_object, &soups[i]);
    return scene;
}

static goral_vec3 normal_of(const goral_vec3 *c) {
    return goral_vec3_normalize(
        goral_vec3_cross(goral_vec3_sub(c[1], c[0]), goral_vec3_sub(c[2], c[0])));
}

static bool faces(const soup *s, int triangle, goral_vec3 eye) {
    const goral_vec3 *c = s->corners[triangle];
    return s->double_sided || goral_vec3_dot(normal_of(c), goral_vec3_sub(eye, c[0])) > 0;
}

static int check_ray(const soup *soups, goral_ray ray, int32_t count) {
    int32_t wanted = 0;
    for (const soup *s = soups; s < soups + SOUPS; s++) {
        float least = INFINITY, distance;
        int nearest = -1;
        for (int i = 0; i < TRIANGLES; i++) {
            const goral_vec3 *c = s->corners[i];
            if (faces(s, i, ray.origin) &&
                goral_ray_hit_triangle(ray, c[0], c[1], c[2], &distance) && distance < least)
                least = distance, nearest = i;
        }
        if (nearest < 0)
            continue;
        wanted++;
        const goral_hit *hit = hit_on(s->object, count);
        assert_non_null(hit);
        assert_int_equal(hit->triangle, nearest);
        assert_near(hit->distance, least, 1e-3);
        assert_near(goral_vec3_distance(hit->point, goral_ray_at(ray, least)), 0, 1e-3);
        assert_near(fabsf(goral_vec3_dot(hit->normal, normal_of(s->corners[nearest]))), 1, 1e-3);
        assert_true(goral_vec3_dot(hit->normal, ray.direction) < 0);
    }
    assert_int_equal(count, wanted);
    for (int32_t i = 1; i < count; i++)
        assert_true(hits[i - 1].distance <= hits[i].distance);
    return count;
}

TEST(pixels_and_rays_find_what_a_test_of_every_triangle_does) {
    static soup soups[SOUPS];
    test_random random = {1};
    goral_scene *scene = soup_scene(&random, soups);
    int found = 0;
    for (int turn = 0; turn < 500; turn++) {
        goral_vec3 at = random_point(&random, 1.5f);
        goral_ray ray = {{0, 0, 5}, goral_vec3_normalize((goral_vec3){at.x, at.y, -5})};
        found += check_ray(soups, ray,
                           pick(scene, 200 + 100 * at.x, 200 - 100 * at.y, (goral_pick_desc){0}));
        ray = (goral_ray){at, random_point(&random, 9)};
        int32_t count = goral_pick_ray(scene, ray, NULL, hits, ROOM);
        found += check_ray(soups, (goral_ray){at, goral_vec3_normalize(ray.direction)}, count);
    }
    assert_true(found > 500);
    goral_scene_destroy(scene);
}

// On the screen, two convex shapes are apart if one has an edge with all of the other beyond it.
static bool overlaps(const goral_vec3 *corners, goral_vec2 low, goral_vec2 high) {
    goral_vec2 p[3];
    unsigned beyond = 15;
    for (int i = 0; i < 3; i++) {
        float zoom = 500 / (5 - corners[i].z);
        p[i] = (goral_vec2){200 + corners[i].x * zoom, 200 - corners[i].y * zoom};
        beyond &= (unsigned)((p[i].x < low.x) | (p[i].x > high.x) << 1 | (p[i].y < low.y) << 2 |
                             (p[i].y > high.y) << 3);
    }
    for (int i = 0; i < 3; i++) {
        goral_vec2 edge = goral_vec2_sub(p[(i + 1) % 3], p[i]);
        float side = goral_vec2_cross(edge, goral_vec2_sub(p[(i + 2) % 3], p[i]));
        int outside = 0;
        for (int k = 0; k < 4; k++) {
            goral_vec2 corner = {k & 1 ? high.x : low.x, k & 2 ? high.y : low.y};
            outside += goral_vec2_cross(edge, goral_vec2_sub(corner, p[i])) * side < 0;
        }
        beyond |= outside == 4;
    }
    return !beyond;
}

TEST(a_rectangle_finds_the_objects_whose_triangles_overlap_it) {
    static soup soups[SOUPS];
    test_random random = {2};
    goral_scene *scene = soup_scene(&random, soups);
    int found = 0;
    for (int turn = 0; turn < 400; turn++) {
        goral_vec3 at = random_point(&random, 150), size = random_point(&random, 30);
        goral_vec2 low = {200 + at.x, 200 + at.y};
        goral_vec2 high = {low.x + fabsf(size.x), low.y + fabsf(size.y)};
        int32_t count = goral_pick_rectangle(scene, &sight, high, low, NULL, hits, ROOM);
        for (const soup *s = soups; s < soups + SOUPS; s++) {
            bool wanted = false;
            for (int i = 0; i < TRIANGLES; i++)
                wanted |= faces(s, i, (goral_vec3){0, 0, 5}) && overlaps(s->corners[i], low, high);
            assert_int_equal(hit_on(s->object, count) != NULL, wanted);
        }
        for (int32_t i = 0; i < count; i++)
            assert_near(hits[i].distance, 5 - hits[i].point.z, 1e-4);
        found += count;
    }
    assert_in_range(found, 400, 400 * SOUPS / 2);
    goral_scene_destroy(scene);
}

TEST(no_ray_slips_through_the_corners_or_edges_of_a_closed_mesh) {
    goral_scene *scene = new_scene();
    goral_geometry *ball = goral_geometry_create_primitive(
        &(goral_primitive_desc){GORAL_PRIMITIVE_SPHERE, .segments = 24}, NULL);
    goral_object object = put(
        scene, (goral_object_desc){.position = {300, -20, 7}, .scale = GORAL_SET({3, -0.5f, 1})},
        (goral_mesh_desc){.geometry = ball, .double_sided = true});
    const goral_geometry_desc *d = goral_geometry_describe(ball);
    for (int32_t i = 0; i < 2 * d->index_count - 2; i++) {
        goral_vec3 toward = goral_mat4_transform_vector(
            goral_object_world_matrix(scene, object),
            goral_vec3_add(d->positions[d->indices[i / 2]], d->positions[d->indices[(i + 1) / 2]]));
        assert_int_equal(goral_pick_ray(scene, (goral_ray){{300, -20, 7}, toward}, NULL, NULL, 0),
                         1);
    }
    goral_geometry_release(ball);
    goral_scene_destroy(scene);
}

// ---- One rule at a time

TEST(the_buffer_takes_the_nearest_and_the_count_is_whole) {
    goral_scene *scene = furnish(new_scene());
    for (int i = 0; i < 200; i++)
        put_box(scene, (float)(i * 37 % 200) * -0.1f, no_object);
    hits[3].distance = -1;
    assert_int_equal(goral_pick_pixel(scene, &sight, centre, NULL, hits, 3), 200);
    for (int i = 0; i < 3; i++)
        assert_near(hits[i].distance, 4.5 + 0.1 * i, 1e-5);
    assert_near(hits[3].distance, -1, 0);
    assert_int_equal(pick(scene, 200, 200, (goral_pick_desc){.max_distance = 5.45f}), 10);
    goral_scene_destroy(scene);
}

TEST(what_is_cut_off_hidden_or_in_another_layer_is_not_hit) {
    goral_scene *scene = furnish(new_scene());
    put_box(scene, 4.45f, no_object); // its front is before the near plane
    put_box(scene, -46, no_object);
    put(scene, (goral_object_desc){0}, (goral_mesh_desc){.hidden = true});
    put(scene, (goral_object_desc){0}, (goral_mesh_desc){.color = GORAL_SET({1, 1, 1, 0})});
    goral_scene_draw_mesh(scene, goral_mat4_identity(), &(goral_mesh_desc){0});
    assert_int_equal(pick_centre(scene), 0);
    assert_int_equal(pick(scene, -1, 200, (goral_pick_desc){0}), 0);

    put(scene, (goral_object_desc){.position.z = 4.45f},
        (goral_mesh_desc){.double_sided = true, .layer = 3});
    assert_int_equal(pick_centre(scene), 1);
    assert_near(hits[0].distance, 1.05, 1e-5);
    assert_vec3(hits[0].normal, 0, 0, 1, 0);
    goral_camera_add(scene, goral_scene_camera(scene),
                     &(goral_camera_desc){.last_layer = GORAL_SET(2), .far_plane = 50});
    assert_int_equal(pick_centre(scene), 0);
    goral_scene_destroy(scene);
}

TEST(a_mesh_that_is_scaled_flat_is_still_hit) {
    goral_scene *scene = furnish(new_scene());
    put(scene, (goral_object_desc){.scale = GORAL_SET({1, 1, 0})}, (goral_mesh_desc){0});
    assert_int_equal(pick(scene, 249, 200, (goral_pick_desc){0}), 1);
    assert_vec3(hits[0].point, 0.49f, 0, 0, 1e-5);
    assert_int_equal(pick(scene, 251, 200, (goral_pick_desc){0}), 0);
    goral_scene_destroy(scene);
}

TEST(lines_and_wireframes_are_hit_within_the_radius_of_their_edges) {
    goral_scene *scene = furnish(new_scene());
    const goral_vec3 points[] = {{9, 9, 9}, {9, 9, 8}, {1, 0, 25}, {1, 0, -20}};
    goral_object line = goral_object_create(scene, NULL);
    goral_lines_add(scene, line, &(goral_lines_desc){points, 4, .width = 6});
    assert_int_equal(pick(scene, 300, 204.9f, (goral_pick_desc){0}), 1);
    assert_int_equal(hits[0].kind, GORAL_HIT_LINES);
    assert_int_equal(hits[0].triangle, 1);
    assert_vec3(hits[0].point, 1, 0, 0, 1e-4);
    assert_int_equal(pick(scene, 300, 205.1f, (goral_pick_desc){0}), 0);
    assert_int_equal(pick(scene, 300, 203.1f, (goral_pick_desc){.radius = GORAL_SET(0)}), 0);
    assert_int_equal(pick(scene, 300, 212, (goral_pick_desc){.radius = GORAL_SET(10)}), 1);
    goral_ray ray = {{0, 0.2f, 0}, {3, 0, 0}};
    assert_int_equal(
        goral_pick_ray(scene, ray, &(goral_pick_desc){.radius = GORAL_SET(0.19f)}, hits, 1), 0);
    assert_int_equal(
        goral_pick_ray(scene, ray, &(goral_pick_desc){.radius = GORAL_SET(0.21f)}, hits, 1), 1);
    assert_near(hits[0].distance, 1, 1e-6);
    goral_object_destroy(scene, line);

    put(scene, (goral_object_desc){.position.z = -0.5f}, (goral_mesh_desc){.wireframe = true});
    assert_int_equal(pick_centre(scene), 0);
    assert_int_equal(pick(scene, 252, 200, (goral_pick_desc){0}), 1);
    goral_vec2 from = {170, 170};
    assert_int_equal(goral_pick_rectangle(scene, &sight, from, centre, NULL, NULL, 0), 0);
    from.x = 150;
    assert_int_equal(goral_pick_rectangle(scene, &sight, from, centre, NULL, NULL, 0), 1);
    goral_scene_destroy(scene);
}

TEST(a_masked_surface_has_holes_for_a_pixel_and_a_rectangle) {
    goral_scene *scene = furnish(new_scene());
    const uint8_t pixels[] = {0, 0, 0, 100, 0, 0, 0, 200};
    goral_image *image = goral_image_create(&(goral_image_desc){{2, 1}, .pixels = pixels}, NULL);
    put(scene, (goral_object_desc){.position.z = -0.5f},
        (goral_mesh_desc){.alpha = GORAL_MESH_ALPHA_MASK,
                          .color_map = image,
                          .uv_scale = GORAL_SET({2, 1}),
                          .filter = GORAL_SET(GORAL_FILTER_NEAREST)});
    for (int stripe = 0; stripe < 4; stripe++) {
        goral_vec2 from = {151 + 25 * (float)stripe, 100}, to = {from.x + 23, 300};
        assert_int_equal(pick(scene, from.x, 190, (goral_pick_desc){0}), stripe % 2);
        assert_int_equal(goral_pick_rectangle(scene, &sight, from, to, NULL, NULL, 0), stripe % 2);
    }
    goral_image_release(image);
    goral_scene_destroy(scene);
}

TEST(a_model_is_one_hit_that_names_its_nearest_node) {
    goral_scene *scene = furnish(new_scene());
    goral_geometry *box = goral_geometry_create_primitive(&(goral_primitive_desc){0}, NULL);
    const goral_model_node nodes[] = {{.mesh = GORAL_SET(0)},
                                      {.mesh = GORAL_SET(0), .position.z = 2},
                                      {.mesh = GORAL_SET(0), .position.z = 3, .hidden = true}};
    goral_model *model = goral_model_create(
        &(goral_model_data){nodes, 3,
                            &(goral_model_mesh){"", &(goral_model_part){.geometry = box}, 1},
                            .mesh_count = 1},
        NULL);
    goral_model_add(scene, goral_object_create(scene, NULL), &(goral_model_desc){.model = model});
    assert_int_equal(pick_centre(scene), 1);
    assert_int_equal(hits[0].kind, GORAL_HIT_MODEL);
    assert_int_equal(hits[0].node, 1);
    assert_near(hits[0].distance, 2.5, 1e-6);
    goral_model_release(model);
    goral_geometry_release(box);
    goral_scene_destroy(scene);
}

TEST(opting_out_and_masks_pass_down_the_hierarchy_and_to_clones) {
    const uint64_t top_bit = UINT64_C(1) << 63;
    goral_scene *scene = furnish(new_scene());
    goral_object parent = put_box(scene, 0, no_object), child = put_box(scene, -2, parent);
    goral_object other = put_box(scene, -4, no_object);
    uint64_t plain = goral_scene_hash(scene);
    goral_object_set_pick_mask(scene, parent, top_bit);
    assert_true(goral_scene_hash(scene) != plain);
    assert_int_equal(pick(scene, 200, 200, (goral_pick_desc){.mask = top_bit}), 2);
    goral_object_set_pick_mask(scene, child, 3);
    assert_int_equal(pick(scene, 200, 200, (goral_pick_desc){.mask = 1}), 2);
    assert_object(hits[0].object, child);

    goral_object_set_pickable(scene, parent, false);
    goral_object copy = goral_object_clone(scene, parent);
    assert_true(!goral_object_pickable(scene, copy) && goral_object_pickable(scene, child));
    assert_true(goral_object_pick_mask(scene, copy) == top_bit);
    assert_int_equal(pick_centre(scene), 1);
    assert_object(hits[0].object, other);
    goral_object_destroy(scene, copy);
    goral_object_set_pickable(scene, parent, true);
    goral_object_set_pick_mask(scene, parent, 0);
    goral_object_set_pick_mask(scene, child, 0);
    assert_true(goral_scene_hash(scene) == plain);
    goral_scene_destroy(scene);
}

static void move_and_pick(const goral_step *step) {
    goral_vec3 at = goral_object_position(step->scene, step->self);
    goral_object_set_position(step->scene, step->self, (goral_vec3){0, 0, at.z - 1});
    uint64_t before = goral_scene_hash(step->scene);
    assert_int_equal(pick_centre(step->scene), 2);
    assert_near(hits[0].distance, 5.5 - at.z, 1e-5);
    assert_near(hits[1].distance, 6 - at.z, 1e-5);
    assert_true(goral_scene_hash(step->scene) == before);
}

TEST(a_behaviour_finds_what_it_has_just_moved_and_a_lag_finds_what_is_drawn) {
    goral_scene *scene = furnish(new_scene());
    goral_object box = put_box(scene, 0, no_object);
    goral_image *image = goral_image_create(
        &(goral_image_desc){{1, 1}, .pixels = (const uint8_t[]){0, 0, 0, 255}}, NULL);
    goral_sheet *sheet = goral_sheet_create(&(goral_sheet_desc){.image = image}, NULL);
    goral_sprite_add(scene, new_object(scene, "", box), &(goral_sprite_desc){.sheet = sheet});
    goral_behaviour_add(scene, box, &(goral_behaviour_desc){.update = move_and_pick});
    run_steps(scene, 3);
    goral_sight late = {.view = {{400, 400}, .lag = 0.25f}};
    assert_int_equal(goral_pick_pixel(scene, &late, centre, NULL, hits, ROOM), 2);
    assert_near(hits[0].distance, 7.25, 1e-5);
    assert_near(hits[1].distance, 7.75, 1e-5);
    goral_sheet_release(sheet);
    goral_image_release(image);
    goral_scene_destroy(scene);
}

TEST(a_wrong_call_is_an_error) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&log)}, NULL);
    assert_int_equal(pick(scene, NAN, 0, (goral_pick_desc){0}), -1);
    assert_scene_error(scene, "not finite");
    assert_int_equal(pick(scene, 0, 0, (goral_pick_desc){.radius = GORAL_SET(-1)}), -1);
    assert_scene_error(scene, "radius");
    assert_int_equal(goral_pick_ray(scene, (goral_ray){0}, NULL, hits, 1), -1);
    assert_scene_error(scene, "direction");
    assert_int_equal(goral_pick_pixel(scene, &sight, centre, NULL, NULL, 1), -1);
    assert_scene_error(scene, "buffer");
    assert_false(goral_object_set_pickable(scene, no_object, false));
    goral_scene_destroy(scene);
}

static bool try_to_pick(goral_allocator allocator) {
    test_log log = {0};
    goral_scene *scene = goral_scene_create(
        &(goral_scene_desc){.allocator = allocator, .log = test_log_sink(&log)}, NULL);
    if (!scene)
        return false;
    goral_object ball = goral_object_create(furnish(scene), NULL);
    goral_mesh_add(scene, ball, &(goral_mesh_desc){GORAL_PRIMITIVE_SPHERE, .segments = 8});
    goral_shape_add(scene, ball, &(goral_shape_desc){.size = {1, 1}});
    goral_object_set_pick_mask(scene, ball, 4);
    bool is_set = !log.count;
    int32_t count = pick_centre(scene);
    assert_true(!is_set || count == (log.count ? -1 : 1));
    assert_true(!is_set || pick_centre(scene) == 1);
    goral_scene_destroy(scene);
    return !log.count;
}

TEST(running_out_of_memory_is_an_error_that_passes) {
    refuse_each_allocation(try_to_pick);
}

TEST(a_second_pick_allocates_nothing) {
    test_memory memory = {0};
    goral_scene *scene = furnish(
        goral_scene_create(&(goral_scene_desc){.allocator = test_allocator(&memory)}, NULL));
    for (int i = 0; i < 20; i++)
        put_box(scene, (float)-i, no_object);
    pick_centre(scene);
    size_t requests = memory.requests;
    assert_int_equal(pick_centre(scene), 20);
    assert_int_equal(memory.requests, requests);
    goral_scene_destroy(scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_and_rays_find_what_a_test_of_every_triangle_does),
        cmocka_unit_test(a_rectangle_finds_the_objects_whose_triangles_overlap_it),
        cmocka_unit_test(no_ray_slips_through_the_corners_or_edges_of_a_closed_mesh),
        cmocka_unit_test(the_buffer_takes_the_nearest_and_the_count_is_whole),
        cmocka_unit_test(what_is_cut_off_hidden_or_in_another_layer_is_not_hit),
        cmocka_unit_test(a_mesh_that_is_scaled_flat_is_still_hit),
        cmocka_unit_test(lines_and_wireframes_are_hit_within_the_radius_of_their_edges),
        cmocka_unit_test(a_masked_surface_has_holes_for_a_pixel_and_a_rectangle),
        cmocka_unit_test(a_model_is_one_hit_that_names_its_nearest_node),
        cmocka_unit_test(opting_out_and_masks_pass_down_the_hierarchy_and_to_clones),
        cmocka_unit_test(a_behaviour_finds_what_it_has_just_moved_and_a_lag_finds_what_is_drawn),
        cmocka_unit_test(a_wrong_call_is_an_error),
        cmocka_unit_test(running_out_of_memory_is_an_error_that_passes),
        cmocka_unit_test(a_second_pick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Pictures of skinned and morphed models, against twins that have the same pose worked in.
#include "render/id_picture.h"
#include "render/optics.h"
#include "support/creature.h"

enum {
    SIDE = 96
};

// The caller releases it.
static goral_image *picture_at(float lag) {
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_draw_list_begin(list, &(goral_view){.size = {SIDE, SIDE}, .lag = lag});
    assert_true(goral_scene_draw(room.scene, list));
    goral_error error = {0};
    goral_image *image = goral_renderer_capture(goral_app_renderer(room.app), list, &error);
    assert_string_equal(error.message, "");
    assert_string_equal(room.log.text, "");
    goral_draw_list_destroy(list);
    return image;
}

// Pixels that differ by more than rounding.
static int differences(const goral_image *first, const goral_image *second) {
    const uint8_t *a = goral_image_pixels(first), *b = goral_image_pixels(second);
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++, a += 4, b += 4)
        count += abs(a[0] - b[0]) > 3 || abs(a[1] - b[1]) > 3 || abs(a[2] - b[2]) > 3;
    return count;
}

// A wall behind the place takes its shadows.
static void set_stage(goral_vec3 place) {
    empty_darkroom(BLACK);
    CHANGE_SETTINGS(s.no_antialiasing = true, s.shadows.resolution = 256, s.shadows.cascades = 1,
                    s.shadows.distance = 12);
    put_camera(goral_vec3_add(place, (goral_vec3){0, 0, 6}), (goral_camera_desc){0});
    put_mesh(goral_vec3_add(place, (goral_vec3){0, 0, -2.5f}),
             (goral_mesh_desc){.size = {40, 40, 0.1f}});
}

static goral_object put_model(goral_vec3 place, goral_model_desc desc) {
    goral_object object = goral_object_create(room.scene, &(goral_object_desc){.position = place});
    assert_true(goral_model_add(room.scene, object, &desc));
    return object;
}

// The pose is taken over.
static void assert_like_twin(goral_object object, goral_pose *pose, float lag) {
    goral_model_desc desc;
    assert_true(goral_model_describe(room.scene, object, &desc));
    goral_image *posed = picture_at(lag);
    goral_model *model = goral_model_retain(desc.model), *twin = frozen(model, pose);
    desc.clip = NULL;
    desc.model = twin;
    assert_true(goral_model_add(room.scene, object, &desc));
    goral_image *wanted = picture_at(lag);
    assert_in_range(differences(posed, wanted), 0, 8);

    // Nor would any pose have done.
    goral_model_remove(room.scene, object);
    desc.model = model;
    assert_true(goral_model_add(room.scene, object, &desc));
    goral_image *at_rest = picture_at(lag);
    assert_in_range(differences(posed, at_rest), 100, SIDE * SIDE);
    goral_image_release(posed);
    goral_image_release(wanted);
    goral_image_release(at_rest);
    goral_model_release(twin);
    goral_model_release(model);
    goral_pose_destroy(pose);
}

static goral_object put_creature(goral_vec3 place, creature_desc creature, goral_model_desc desc) {
    creature.vigour = 0.35f;
    goral_model *model = new_creature(&(test_random){(uint64_t)creature.joints}, creature);
    desc.model = model;
    desc.clip = "wriggle";
    goral_object object = put_model(place, desc);
    goral_model_release(model);
    run_steps(room.scene, 2);
    return object;
}

static void check_creature(creature_desc creature, goral_model_desc desc, float lag) {
    set_stage((goral_vec3){0});
    goral_object object = put_creature((goral_vec3){0}, creature, desc);
    assert_like_twin(object, step_to_lag(room.scene, object, lag), lag);
}

TEST(skins_morphs_and_rigid_nodes_are_lit_and_cast_shadows_as_their_twins_do) {
    check_creature((creature_desc){1, 1, .morphs = 1}, (goral_model_desc){0}, 0);
    check_creature((creature_desc){5, 4, 3, .mirrored = true}, (goral_model_desc){0}, 0.4f);
    check_creature((creature_desc){6, 3, .morphs = 40}, (goral_model_desc){0}, 1);
}

TEST(a_skin_may_have_hundreds_of_joints_and_eight_on_a_vertex) {
    check_creature((creature_desc){300, 8, .surface.unlit = true}, (goral_model_desc){0}, 0.5f);
    check_creature((creature_desc){1500, 5, .surface.unlit = true}, (goral_model_desc){0}, 0);
}

TEST(tangents_and_a_models_lights_follow_the_pose) {
    const uint8_t tilted[] = {200, 170, 210, 255};
    goral_image *bumps = goral_image_create(&(goral_image_desc){{1, 1}, .pixels = tilted}, NULL);
    for (int i = 0; i < 2; i++)
        check_creature((creature_desc){4, 2, 3, .mirrored = i, .has_light = true,
                                       .surface.normal_map.image = bumps},
                       (goral_model_desc){0}, 0.6f);
    goral_image_release(bumps);
}

TEST(lines_points_and_wireframes_are_posed) {
    creature_desc creature = {7, 6, 2,
                              .surface = {.color = GORAL_SET({1, 0, 0, 1}), .unlit = true}};
    check_creature(creature, (goral_model_desc){.wireframe = true}, 0.5f);
    for (creature.topology = GORAL_TOPOLOGY_LINES; creature.topology <= GORAL_TOPOLOGY_POINTS;
         creature.topology++)
        check_creature(creature, (goral_model_desc){0}, 0.5f);
}

TEST(a_material_shades_a_posed_model) {
    goral_shader *shader = goral_shader_create(
        &(goral_shader_desc){.source =
                                 "void fragment(inout Fragment f) {"
                                 "f.color.rgb = 0.5 + 0.5 * f.world_normal; f.unlit = true; }"},
        NULL);
    set_stage((goral_vec3){0});
    goral_object object =
        put_creature((goral_vec3){0}, (creature_desc){3, 2, .morphs = 2}, (goral_model_desc){0});
    assert_true(goral_material_add(room.scene, object, &(goral_material_desc){.shader = shader}));
    assert_like_twin(object, step_to_lag(room.scene, object, 0.3f), 0.3f);
    goral_shader_release(shader);
}

TEST(a_pose_far_from_the_origin_is_as_exact_as_one_near_it) {
    const goral_vec3 places[] = {{0, 0, 0}, {1 << 20, 0, -(1 << 20)}};
    goral_image *pictures[2];
    for (int i = 0; i < 2; i++) {
        set_stage(places[i]);
        CHANGE_SETTINGS(s.shadows.off = true);
        put_creature(places[i], (creature_desc){5, 4, 2, .surface.unlit = true},
                     (goral_model_desc){0});
        pictures[i] = picture_at(0.5f);
    }
    assert_in_range(differences(pictures[0], pictures[1]), 0, 2);
    goral_image_release(pictures[0]);
    goral_image_release(pictures[1]);
}

TEST(nothing_changes_when_a_model_at_rest_is_first_posed) {
    set_stage((goral_vec3){0});
    goral_model *model = new_creature(&(test_random){1}, (creature_desc){5, 4, .morphs = 2});
    goral_object object = put_model((goral_vec3){0}, (goral_model_desc){.model = model});
    goral_image *before = picture_at(0);
    goral_pose_reset(goral_animator_pose(goral_object_animator(room.scene, object)));
    goral_image *after = picture_at(0);
    assert_int_equal(differences(before, after), 0);
    goral_image_release(before);
    goral_image_release(after);
    goral_model_release(model);
}

// The body's joints take it past a pane, and its own node stays behind.
TEST(parts_that_blend_are_sorted_by_where_they_are_posed) {
    empty_dark_world(BLACK);
    put_camera((goral_vec3){0, 0, 9}, (goral_camera_desc){0});
    put_mesh((goral_vec3){0, 0, 2}, (goral_mesh_desc){.size = {9, 9, 0.1f},
                                                      .color = GORAL_SET({0, 0, 1, 0.5f}),
                                                      .unlit = true});
    goral_model *model =
        new_creature(&(test_random){1}, (creature_desc){1, 1, .surface.unlit = true});
    goral_object object =
        put_model((goral_vec3){0}, (goral_model_desc){model, .tint = GORAL_SET({1, 0, 0, 0.5f})});
    for (int i = 0; i < 2; i++) {
        goral_pose_set_joint(goral_animator_pose(goral_object_animator(room.scene, object)),
                             CREATURE_PARTS,
                             (goral_transform){{0, 0, i ? 4 : 0}, {0, 0, 0, 1}, {1, 1, 1}});
        photograph(SIDE, SIDE);
        assert_shown(SIDE / 2, SIDE / 2 + 3, ((triple){{i ? 0.5 : 0.25, 0, i ? 0.25 : 0.5}}), 2);
    }
    goral_model_release(model);
}

TEST(equal_characters_in_different_poses_take_the_draws_of_one) {
    set_stage((goral_vec3){0});
    goral_model *model = new_creature(&(test_random){1}, (creature_desc){5, 4, 2, .vigour = 0.3f});
    goral_render_stats stats[2];
    for (int i = 0; i < 2; i++) {
        for (int k = 0; k < (i ? 19 : 1); k++) {
            put_model((goral_vec3){0},
                      (goral_model_desc){model, .clip = k % 5 == 4 ? NULL : "wriggle"});
            run_steps(room.scene, 1);
        }
        goral_image_release(picture_at(0.5f));
        stats[i] = render_stats();
    }
    assert_int_equal(stats[1].draws, stats[0].draws);
    assert_in_range(stats[1].triangles, 18 * stats[0].triangles, 20 * stats[0].triangles);
    goral_model_release(model);
}

TEST(the_first_hit_is_what_is_drawn_in_random_poses) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        test_random random = {seed};
        empty_darkroom(BLACK);
        CHANGE_SETTINGS(s.no_antialiasing = true);
        put_camera((goral_vec3){0, 0, 3}, (goral_camera_desc){.ortho_height = seed % 2 ? 0 : 2.5f});
        // Its mipmap is too faint to show.
        const goral_image *holes =
            image_of(2, 2, (uint32_t[]){WHITE, 0xFFFFFF00, 0xFFFFFF00, 0xFFFFFF00});
        for (int i = 0; i < 3; i++) {
            goral_surface surface = {.unlit = true, .double_sided = i == 2};
            if (seed == 3)
                surface = (goral_surface){.unlit = true,
                                          .alpha = GORAL_ALPHA_MASK,
                                          .color_map = {holes, .wrap_u = GORAL_WRAP_MIRROR}};
            goral_model *model =
                new_creature(&random, (creature_desc){5, 1 + 3 * i, i, 0.4f, .mirrored = i == 1,
                                                      .surface = surface});
            goral_object object = goral_object_create(
                room.scene, &(goral_object_desc){.position = {(float)i - 1, 0, 0},
                                                 .scale = GORAL_SET({1, seed > 2 ? -1 : 1, 1})});
            assert_true(goral_model_add(room.scene, object,
                                        &(goral_model_desc){model, id_of(object), .clip = "wriggle",
                                                            .wireframe = seed == 4 && !i}));
            goral_model_release(model);
        }
        run_steps(room.scene, 3);
        assert_picks_match_picture(seed == 4);
    }
}

static bool draw_creature(goral_allocator allocator) {
    goral_renderer *renderer =
        goral_renderer_create(&(goral_renderer_desc){.allocator = allocator}, NULL);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_draw_list_begin(list, &(goral_view){.size = {8, 8}});
    assert_true(goral_scene_draw(room.scene, list));
    goral_image *image = renderer ? goral_renderer_capture(renderer, list, NULL) : NULL;
    goral_image_release(image);
    goral_draw_list_destroy(list);
    goral_renderer_destroy(renderer);
    return image != NULL;
}

TEST(a_refused_allocation_fails_the_picture) {
    empty_dark_world(BLACK);
    put_camera((goral_vec3){0, 0, 6}, (goral_camera_desc){0});
    put_creature((goral_vec3){0}, (creature_desc){2, 2, 1, .surface.unlit = true},
                 (goral_model_desc){0});
    refuse_each_allocation(draw_creature);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skins_morphs_and_rigid_nodes_are_lit_and_cast_shadows_as_their_twins_do),
        cmocka_unit_test(a_skin_may_have_hundreds_of_joints_and_eight_on_a_vertex),
        cmocka_unit_test(tangents_and_a_models_lights_follow_the_pose),
        cmocka_unit_test(lines_points_and_wireframes_are_posed),
        cmocka_unit_test(a_material_shades_a_posed_model),
        cmocka_unit_test(a_pose_far_from_the_origin_is_as_exact_as_one_near_it),
        cmocka_unit_test(nothing_changes_when_a_model_at_rest_is_first_posed),
        cmocka_unit_test(parts_that_blend_are_sorted_by_where_they_are_posed),
        cmocka_unit_test(equal_characters_in_different_poses_take_the_draws_of_one),
        cmocka_unit_test(the_first_hit_is_what_is_drawn_in_random_poses),
        cmocka_unit_test(a_refused_allocation_fails_the_picture),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}

// Picks among meshes, models, lines and sprites, against pictures in which each has its own colour.
#include "render/id_picture.h"

static goral_vec3 random_point(test_random *random, float reach) {
    float x = random_between(random, -reach, reach), y = random_between(random, -reach, reach);
    return (goral_vec3){x, y, random_between(random, -reach, reach)};
}

static goral_object put_somewhere(test_random *random, goral_object parent) {
    goral_object_desc place = {.parent = parent, .position = random_point(random, 3)};
    place.rotation = goral_quat_from_axis_angle(random_point(random, 1), 2);
    goral_vec3 scale = goral_vec3_add(random_point(random, 0.7f), (goral_vec3){1.3f, 1.3f, 1.3f});
    scale.y = random_below(random, 3) ? scale.y : -scale.y;
    place.scale = (goral_optional_vec3)GORAL_SET(scale);
    return goral_object_create(room.scene, &place);
}

static const goral_image *holed_image(test_random *random) {
    uint32_t colors[16];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = random_below(random, 3) ? WHITE : 0xFFFFFF00;
    return image_of(4, 4, colors);
}

static void put_meshes(test_random *random, goral_object parent, bool with_wires) {
    for (int i = 0; i < 15; i++) {
        goral_object object = put_somewhere(random, i % 2 ? parent : no_object);
        goral_mesh_desc desc = {(goral_primitive_shape)(i % 5),
                                .segments = 7,
                                .color = id_of(object),
                                .unlit = true,
                                .wireframe = with_wires && i % 4 == 3,
                                .double_sided = i % 3 == 0,
                                .hidden = i == 13,
                                .line_width = (float)(i % 3)};
        assert_true(goral_mesh_add(room.scene, object, &desc));
    }
}

static void put_lines_and_points(test_random *random, goral_object parent) {
    for (int i = 0; i < 4; i++) {
        goral_vec3 points[6];
        for (size_t k = 0; k < COUNT_OF(points); k++)
            points[k] = random_point(random, 3);
        goral_object object = put_somewhere(random, parent);
        goral_geometry *dots = goral_geometry_create(
            &(goral_geometry_desc){GORAL_TOPOLOGY_POINTS, points, .vertex_count = 6}, NULL);
        assert_true(i ? goral_lines_add(
                            room.scene, object,
                            &(goral_lines_desc){points, 6, id_of(object), (float)i, .unlit = true})
                      : goral_mesh_add(room.scene, object,
                                       &(goral_mesh_desc){.geometry = dots,
                                                          .color = id_of(object),
                                                          .unlit = true,
                                                          .line_width = 4}));
        goral_geometry_release(dots);
    }
}

// Its masked cards are large, since a smaller texel would be drawn from a mipmap.
static void put_model(test_random *random) {
    goral_geometry *shapes[] = {
        goral_geometry_create_primitive(&(goral_primitive_desc){0}, NULL),
        goral_geometry_create_primitive(
            &(goral_primitive_desc){GORAL_PRIMITIVE_PLANE, .size = {5, 0, 5}}, NULL)};
    const goral_surface surfaces[] = {
        {.unlit = true},
        {.unlit = true,
         .alpha = GORAL_ALPHA_MASK,
         .double_sided = true,
         .color_map = {holed_image(random), .nearest = random_below(random, 2),
                       .wrap_u = GORAL_WRAP_MIRROR, .wrap_v = random_below(random, 2),
                       .offset = {0.6f, -0.3f}, .rotation = 0.5f,
                       .scale = GORAL_SET({1.2f, 0.8f})}}};
    const goral_model_part parts[] = {{shapes[0], GORAL_SET(0)}, {shapes[1], GORAL_SET(1)}};
    const goral_model_mesh meshes[] = {{"", parts, 1}, {"", parts + 1, 1}};
    const goral_model_node nodes[] = {
        {.mesh = GORAL_SET(0), .scale = GORAL_SET({-1, 1, 1})},
        {.mesh = GORAL_SET(1),
         .parent = GORAL_SET(0),
         .position.z = -1,
         .rotation = goral_quat_from_axis_angle((goral_vec3){1, 0, 0}, 1.4f)}};
    goral_model *model = goral_model_create(
        &(goral_model_data){nodes, 2, meshes, 2, surfaces, .surface_count = 2}, NULL);
    goral_object object =
        goral_object_create(room.scene, &(goral_object_desc){.position = random_point(random, 2)});
    assert_true(
        goral_model_add(room.scene, object, &(goral_model_desc){model, .tint = id_of(object)}));
    goral_model_release(model);
    goral_geometry_release(shapes[0]);
    goral_geometry_release(shapes[1]);
}

// The last is hidden, and lends its frame to a mesh.
static void put_sprites(test_random *random, int count) {
    const goral_frame frame = {{0, 1, 3, 4}, .rotation = 90, .canvas = {4, 5}};
    const goral_sheet *sheet = sheet_of(holed_image(random), &frame, 1);
    goral_object object = no_object;
    for (int i = 0; i < count; i++) {
        object = put_somewhere(random, no_object);
        goral_sprite_look look = {i % 3 - 1,
                                  .flip_x = true,
                                  .hidden = i == count - 1,
                                  .tint = id_of(object),
                                  .pixels_per_unit = 2,
                                  .billboard = (goral_billboard)(i / 2 % 3)};
        assert_true(
            goral_sprite_add(room.scene, object, &(goral_sprite_desc){sheet, .look = look}));
    }
    assert_true(goral_mesh_add(
        room.scene, object,
        &(goral_mesh_desc){
            .size = {2, 2, 2}, .color = id_of(object), .unlit = true, .sprite = object}));
}

TEST(the_first_hit_is_what_is_drawn_in_random_scenes) {
    for (uint64_t seed = 1; seed <= 12; seed++) {
        test_random random = {seed};
        empty_darkroom(BLACK);
        goral_scene_settings settings = goral_scene_get_settings(room.scene);
        settings.no_antialiasing = true;
        goral_scene_set_settings(room.scene, &settings);
        // Its planes cut through solids. Where one cuts a wide line's square end is not exact.
        goral_vec3 eye = goral_vec3_add(random_point(&random, 2), (goral_vec3){0, 0, 6});
        goral_object camera =
            put_camera(eye, (goral_camera_desc){seed % 3 ? 0 : 7,
                                                .near_plane = {.set = seed % 2 == 0, .value = 3},
                                                .far_plane = seed % 2 ? 30 : 9});
        goral_object_set_rotation(
            room.scene, camera, goral_quat_look(goral_vec3_scale(eye, -1), (goral_vec3){0, 1, 0}));
        goral_object parent = goral_object_create(
            room.scene, &(goral_object_desc){.scale = GORAL_SET({1.3f, 0.8f, -1})});
        bool has_lines = seed % 2;
        put_meshes(&random, parent, has_lines);
        put_model(&random);
        put_sprites(&random, has_lines ? 7 : 1);
        if (has_lines)
            put_lines_and_points(&random, parent);
        assert_picks_match_picture(has_lines);
        if (seed <= 3)
            assert_rectangles_match_pixels(&random);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_hit_is_what_is_drawn_in_random_scenes),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}

// Lit meshes, held against the formulas of glTF and of its tone mapper.
#include "render/optics.h"

#define CLAY 0xC08040FFu

static const goral_vec3 origin, ahead = {0, 0, -1}, slanted = {0.4f, 0.5f, 0.8f};
static const triple out = {{0, 0, 1}};

// The square fills the picture.
static void begin(void) {
    empty_dark_world(BLACK);
    put_camera((goral_vec3){0, 0, 5}, (goral_camera_desc){.ortho_height = 2});
}

static goral_surface clay(void) {
    return (goral_surface){.color = GORAL_SET(color_of(CLAY))};
}

static triple clay_under(triple normal, triple toward_light) {
    return reflected(linear_of(CLAY), 0, 0.6, normal, out, toward_light);
}

static triple plus(triple sum, triple light, double share) {
    for (int i = 0; i < 3; i++)
        sum.v[i] += light.v[i] * share;
    return sum;
}

static goral_texture map_of(uint32_t color) {
    return (goral_texture){.image = image_of(1, 1, &color)};
}

TEST(any_surface_reflects_as_gltf_says) {
    test_random random = {1};
    for (int trial = 0; trial < 40; trial++) {
        empty_dark_world(BLACK);
        uint32_t color = random_below(&random, 1 << 24) << 8 | 255;
        float metallic = random_between(&random, 0, 1), rough = random_between(&random, 0.2f, 1);
        goral_vec3 sun = {random_between(&random, -2, 2), random_between(&random, -2, 2), 1};
        put_camera((goral_vec3){0, 0, 0.6f}, (goral_camera_desc){.fov = 2});
        put_sun(sun);
        put_surface(square_geometry(),
                    (goral_surface){.color = GORAL_SET(color_of(color)),
                                    .metallic = metallic,
                                    .roughness = GORAL_SET(rough)},
                    NULL);
        photograph(8, 8);
        for (int32_t i = 0; i < 64; i++) {
            triple back = triple_of(goral_vec3_scale(ray_through(i % 8, i / 8).direction, -1));
            assert_light(i % 8, i / 8,
                         reflected(linear_of(color), metallic, rough, out, back, triple_of(sun)));
        }
    }
}

// From Khronos's description of PBR Neutral.
static triple neutral(triple c) {
    double x = fmin(c.v[0], fmin(c.v[1], c.v[2])), offset = x <= 0.08 ? x - x * x / 0.16 : 0.04;
    double peak = fmax(c.v[0], fmax(c.v[1], c.v[2])) - offset;
    double eased = 1 - 0.24 * 0.24 / (peak + 1 - 2 * 0.76), g = 1 / (0.15 * (peak - eased) + 1);
    for (int i = 0; i < 3; i++)
        c.v[i] =
            peak <= 0.76 ? c.v[i] - offset : (c.v[i] - offset) * eased / peak * g + eased * (1 - g);
    return c;
}

TEST(emission_is_exposed_and_tone_mapped) {
    begin();
    put_surface(square_geometry(),
                (goral_surface){.emission = color_of(WHITE),
                                .emission_strength = GORAL_SET(2),
                                .emission_map = map_of(CLAY)},
                NULL);
    for (int stop = -4; stop < 6; stop++) {
        CHANGE_SETTINGS(s.exposure = (goral_optional_float)GORAL_SET(ldexpf(1, stop)),
                        s.tone_map = GORAL_TONE_MAP_NEUTRAL);
        photograph(2, 2);
        assert_light(0, 0, neutral(plus((triple){0}, linear_of(CLAY), ldexp(2, stop))));
    }
}

TEST(maps_and_vertex_colours_multiply_their_factors) {
    begin();
    put_sun(slanted);
    const goral_vec4 half = {0.5f, 1, 1, 1};
    goral_geometry_desc geometry = square_geometry();
    geometry.colors = (goral_vec4[]){half, half, half, half};
    goral_surface surface = clay();
    surface.color_map = map_of(0xFF80FFFF);
    surface.metallic = 0.5f;
    surface.metal_rough_map = map_of(0x00CC66FF);
    surface.occlusion_map = map_of(BLACK); // which takes nothing from the sun
    put_surface(geometry, surface, NULL);
    photograph(2, 2);
    triple color = linear_of(CLAY);
    color.v[0] *= 0.5;
    color.v[1] *= decoded(128.0 / 255);
    assert_light(0, 0, reflected(color, 0.5 * 0.4, 0.6 * 0.8, out, out, triple_of(slanted)));
}

TEST(a_normal_map_agrees_with_or_without_tangents_mirrored_or_from_behind) {
    const goral_vec4 right = {1, 0, 0, 1};
    const goral_vec4 tangents[] = {right, right, right, right};
    const triple bump = {{0.5 * (200 / 127.5 - 1), 0.5 * (40 / 127.5 - 1), 220 / 127.5 - 1}};
    for (int trial = 0; trial < 16; trial++) {
        begin();
        put_sun(slanted);
        goral_geometry_desc geometry = square_geometry();
        geometry.tangents = trial & 1 ? tangents : NULL;
        goral_surface surface = clay();
        surface.normal_map = map_of(0xC828DCFF);
        surface.normal_scale = (goral_optional_float)GORAL_SET(0.5f);
        surface.double_sided = true;
        goral_vec3 scale = {trial & 2 ? -1 : 1, trial & 4 ? -2 : 2, trial & 8 ? -1 : 1};
        goral_object_set_scale(room.scene, put_surface(geometry, surface, NULL), scale);
        photograph(4, 4);
        // The back of a dent is a bump.
        triple normal = {
            {bump.v[0] * scale.x * scale.z, bump.v[1] * scale.y / 2 * scale.z, bump.v[2]}};
        assert_light(1, 2, clay_under(normal, triple_of(slanted)));
    }
}

TEST(a_stretched_or_mirrored_surface_keeps_its_front_and_its_normal) {
    const goral_vec3 corners[] = {{-4, -4, 4}, {4, -4, -4}, {0, 4, 0}}, normal = {1, 0, 1};
    const goral_vec3 normals[] = {normal, normal, normal};
    for (int trial = 0; trial < 8; trial++) {
        begin();
        put_sun(slanted);
        goral_vec3 scale = {trial & 1 ? -3 : 3, 1, trial & 2 ? -1 : 1};
        goral_geometry_desc geometry = {
            .positions = corners, .vertex_count = 3, .normals = trial & 4 ? normals : NULL};
        goral_object_set_scale(room.scene, put_surface(geometry, clay(), NULL), scale);
        photograph(4, 4);
        if (scale.z < 0)
            assert_int_equal(color_at(1, 1), BLACK);
        else
            assert_light(1, 1, clay_under((triple){{1 / scale.x, 0, 1}}, triple_of(slanted)));
    }
}

static double window(double distance, double range) {
    return fmax(1 - pow(distance / range, 4), 0) / (distance * distance);
}

TEST(two_hundred_lamps_add_up) {
    begin();
    put_surface(square_geometry(), clay(), NULL);
    test_random random = {2};
    goral_vec3 places[200];
    for (size_t i = 0; i < 1000; i++) {
        goral_vec3 *place = &places[i % COUNT_OF(places)];
        *place = (goral_vec3){random_between(&random, -1.2f, 1.2f),
                              random_between(&random, -1.2f, 1.2f), 0.1f};
        place->x += i < 800 ? 10 : 0; // out of view, so that they do not count toward the limit
        put_lamp(*place, ahead, (goral_light_desc){.intensity = GORAL_SET(0.004f), .range = 0.25f});
    }
    put_sun(slanted);
    put_sun((goral_vec3){-3, 0, 1});
    CHANGE_SETTINGS(s.exposure = (goral_optional_float)GORAL_SET(0.5f));
    photograph(40, 40);
    for (int32_t i = 0; i < 1600; i++) {
        goral_vec3 at = ray_through(i % 40, i / 40).origin;
        triple sum =
            plus(clay_under(out, triple_of(slanted)), clay_under(out, (triple){{-3, 0, 1}}), 1);
        for (size_t k = 0; k < COUNT_OF(places); k++) {
            triple way = {{places[k].x - at.x, places[k].y - at.y, places[k].z}};
            sum = plus(sum, clay_under(out, way), 0.004 * window(sqrt(dot(way, way)), 0.25));
        }
        assert_light(i % 40, i / 40, plus((triple){0}, sum, 0.5));
    }
}

TEST(a_spot_in_a_model_is_one_in_the_scene_with_other_units) {
    const goral_model_light own = {"", GORAL_LIGHT_SPOT, {1, 1, 1, 1}, 3 * GORAL_PI, 5, 0.1f, 0.4f};
    for (int in_model = 0; in_model < 2; in_model++) {
        begin();
        put_surface(square_geometry(), clay(), in_model ? &own : NULL);
        put_lamp((goral_vec3){0, 0, 2}, ahead,
                 (goral_light_desc){GORAL_LIGHT_SPOT, .intensity = GORAL_SET(3), .range = 5,
                                    .cone = 0.8f, .softness = GORAL_SET(0.75f), .off = in_model});
        photograph(32, 32);
        for (int32_t x = 0; x < 32; x++) {
            goral_vec3 at = ray_through(x, 15).origin;
            triple way = {{-at.x, -at.y, 2}};
            double within = fmin(fmax((unit(way).v[2] - cos(0.4)) / (cos(0.1) - cos(0.4)), 0), 1);
            assert_light(x, 15,
                         plus((triple){0}, clay_under(out, way),
                              3 * within * within * window(sqrt(dot(way, way)), 5)));
        }
    }
}

TEST(white_vanishes_under_an_even_sky_but_for_its_occlusion) {
    const goral_optional_color grey = GORAL_SET(color_of(0x909090FF));
    for (int trial = 0; trial < 7; trial++) {
        begin();
        CHANGE_SETTINGS(s.sky = (goral_sky){grey, grey, grey, .no_sun = true});
        put_mesh(origin, (goral_mesh_desc){
                             GORAL_PRIMITIVE_SPHERE, .radius = 1.5f, .metallic = (float)(trial % 2),
                             .roughness = GORAL_SET((float)(trial % 3) / 2),
                             .occlusion_map = trial == 6 ? map_of(0x33FFFFFF).image : NULL});
        photograph(8, 8);
        for (int32_t i = 0; i < 64; i++)
            assert_light(i % 8, i / 8,
                         plus((triple){0}, linear_of(0x909090FF), trial == 6 ? 0.2 : 1));
    }
}

// The sky as it is drawn is summed over a hemisphere, a picture for each height.
TEST(the_sky_lights_a_matt_surface_and_shows_in_a_mirror_as_it_is_seen) {
    enum {
        BANDS = 64
    };
    const goral_sky sky = {GORAL_SET(color_of(0x2040C0FF)), GORAL_SET(color_of(0xC0A090FF)),
                           GORAL_SET(color_of(0x206010FF)), .no_sun = true};
    empty_dark_world(BLACK);
    CHANGE_SETTINGS(s.sky = sky, s.background.set = false);
    goral_object camera = put_camera(origin, (goral_camera_desc){.fov = 0.001f});
    goral_object wall =
        put_surface(square_geometry(), (goral_surface){.roughness = GORAL_SET(1)}, NULL);
    goral_object_set_position(room.scene, wall, (goral_vec3){0, 0, 5});
    triple seen[BANDS], sum = {0};
    for (int i = 0; i < BANDS; i++) {
        double y = (i + 0.5) * 2 / BANDS - 1;
        goral_object_set_rotation(room.scene, camera,
                                  goral_quat_from_euler((goral_vec3){(float)asin(y), 0, 0}));
        photograph(1, 1);
        seen[i] = linear_of(color_at(0, 0));
        sum = plus(sum, seen[i], 2 * sqrt(1 - y * y) * 2 / BANDS / PI);
    }
    goral_object_set_rotation(room.scene, camera, goral_quat_identity());
    goral_object_set_position(room.scene, wall, ahead);
    photograph(1, 1);
    assert_shown(0, 0, encoded_all(sum), 3);

    goral_object_destroy(room.scene, wall);
    wall = put_mesh((goral_vec3){0, 0, -5},
                    (goral_mesh_desc){.metallic = 1, .roughness = GORAL_SET(0)});
    for (int i = 12; i < BANDS - 8; i += 8) {
        float tilt = (float)asin((i + 0.5) * 2 / BANDS - 1) / 2;
        goral_object_set_rotation(room.scene, wall,
                                  goral_quat_from_euler((goral_vec3){-tilt, 0, 0}));
        photograph(1, 1);
        assert_shown(0, 0, encoded_all(seen[i]), 2);
    }
}

TEST(the_default_sun_yields_to_any_directional_light) {
    begin();
    put_surface(square_geometry(), clay(), NULL);
    CHANGE_SETTINGS(s.sky.no_sun = false);
    photograph(2, 2);
    assert_true(color_at(0, 0) >> 24 > 100);
    put_lamp(origin, ahead, (goral_light_desc){GORAL_LIGHT_DIRECTIONAL, .off = true});
    photograph(2, 2);
    assert_int_equal(color_at(0, 0), BLACK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_surface_reflects_as_gltf_says),
        cmocka_unit_test(emission_is_exposed_and_tone_mapped),
        cmocka_unit_test(maps_and_vertex_colours_multiply_their_factors),
        cmocka_unit_test(a_normal_map_agrees_with_or_without_tangents_mirrored_or_from_behind),
        cmocka_unit_test(a_stretched_or_mirrored_surface_keeps_its_front_and_its_normal),
        cmocka_unit_test(two_hundred_lamps_add_up),
        cmocka_unit_test(a_spot_in_a_model_is_one_in_the_scene_with_other_units),
        cmocka_unit_test(white_vanishes_under_an_even_sky_but_for_its_occlusion),
        cmocka_unit_test(the_sky_lights_a_matt_surface_and_shows_in_a_mirror_as_it_is_seen),
        cmocka_unit_test(the_default_sun_yields_to_any_directional_light),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}

// The sun's shadows, held against rays.
#include "render/optics.h"

enum {
    WIDTH = 160,
    HEIGHT = 120
};

static const goral_vec3 high_sun = {0.5f, 0.8f, 0.3f}, low_sun = {-0.9f, 0.2f, -0.3f};

// The last is behind the camera or above its view, and only its shadow shows.
static const goral_aabb boxes[] = {{{-60, -1, -60}, {60, 0, 60}}, {{-2, 0, -1}, {-1, 1.5f, 0}},
                                   {{1, 0, 1}, {1.1f, 2, 2.5f}},  {{0, 1, -8}, {4, 1.2f, -5}},
                                   {{-9, 0, -24}, {-4, 5, -20}},  {{25, 40, 17}, {26, 41, 18}}};

typedef struct setup {
    float scale;
    goral_vec3 shift, sun;
    bool orthographic;
} setup;

static goral_vec3 placed(setup s, goral_vec3 point) {
    return goral_vec3_add(goral_vec3_scale(point, s.scale), s.shift);
}

static goral_object build(setup at) {
    empty_dark_world(BLACK);
    CHANGE_SETTINGS(s.shadows = (goral_shadows){0}, s.no_antialiasing = true);
    put_sun(at.sun);
    for (size_t i = 0; i < COUNT_OF(boxes); i++)
        put_mesh(placed(at, goral_vec3_lerp(boxes[i].min, boxes[i].max, 0.5f)),
                 (goral_mesh_desc){.size = goral_vec3_scale(
                                       goral_vec3_sub(boxes[i].max, boxes[i].min), at.scale)});
    goral_object camera =
        put_camera(placed(at, (goral_vec3){1, 3, 7}),
                   (goral_camera_desc){.ortho_height = at.orthographic ? 6 * at.scale : 0,
                                       .near_plane = GORAL_SET(0.1f * at.scale),
                                       .far_plane = 1000 * at.scale});
    goral_object_set_rotation(room.scene, camera,
                              goral_quat_from_euler((goral_vec3){-0.4f, 0.1f, 0}));
    return camera;
}

// The number of the nearest box, grown by a margin, or -1.
static int cast(goral_ray ray, float margin, int but, float *nearest) {
    const goral_vec3 by = {margin, margin, margin};
    int found = -1;
    for (int i = 0; i < (int)COUNT_OF(boxes); i++) {
        goral_aabb box = {goral_vec3_sub(boxes[i].min, by), goral_vec3_add(boxes[i].max, by)};
        float distance;
        if (i != but && goral_ray_hit_aabb(ray, box, &distance) &&
            (found < 0 || distance < *nearest)) {
            found = i;
            *nearest = distance;
        }
    }
    return found;
}

// Whether the sun is hidden from all of a level square round a point.
static bool is_deep_in_shade(goral_vec3 point, goral_vec3 sun, float margin, int but) {
    bool shaded = true;
    float distance;
    for (int i = 0; i < 4; i++) {
        goral_vec3 corner = {point.x + (i & 1 ? margin : -margin), point.y,
                             point.z + (i & 2 ? margin : -margin)};
        shaded &= cast((goral_ray){corner, sun}, 0, but, &distance) >= 0;
    }
    return shaded;
}

// Every pixel that is clear of a shadow's edge is as with no shadows, or black. The margin is for
// the filter, and grows with the cascades' texels.
static void compare_with_rays(setup at) {
    static uint32_t unshaded[WIDTH * HEIGHT];
    build(at);
    CHANGE_SETTINGS(s.shadows.off = true);
    photograph(WIDTH, HEIGHT);
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
        unshaded[i] = color_at(i % WIDTH, i / WIDTH);
    CHANGE_SETTINGS(s.shadows.off = false);
    photograph(WIDTH, HEIGHT);
    int lit = 0, dark = 0;
    for (int32_t i = 0; i < WIDTH * HEIGHT; i++) {
        goral_ray ray = ray_through(i % WIDTH, i / WIDTH);
        ray = (goral_ray){goral_vec3_scale(goral_vec3_sub(ray.origin, at.shift), 1 / at.scale),
                          goral_vec3_normalize(ray.direction)};
        float distance = 0, other;
        int box = cast(ray, 0, -1, &distance);
        if (box < 0 || box != cast(ray, 0.01f, -1, &other) || box != cast(ray, -0.01f, -1, &other))
            continue;
        goral_vec3 point = goral_ray_at(ray, distance);
        float margin = at.orthographic ? 0.16f : 0.1f + 0.04f * distance;
        if (point.y > margin || box == 0) {
            bool clear = cast((goral_ray){point, at.sun}, margin, box, &other) < 0;
            if (clear)
                assert_near(color_at(i % WIDTH, i / WIDTH) >> 24, unshaded[i] >> 24, 1);
            lit += clear;
        }
        if (box == 0 && is_deep_in_shade(point, at.sun, margin / (2 * at.sun.y), box)) {
            assert_int_equal(color_at(i % WIDTH, i / WIDTH), BLACK);
            dark++;
        }
    }
    assert_true(lit > 5000 && dark > 40);
}

TEST(shadows_fall_where_rays_say_from_millimetres_to_kilometres) {
    const float scales[] = {0.001f, 1, 1000};
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        compare_with_rays((setup){scales[i], .sun = high_sun});
        compare_with_rays((setup){scales[i], .sun = low_sun});
        compare_with_rays((setup){scales[i], .sun = high_sun, .orthographic = true});
    }
    compare_with_rays((setup){1, {4096, 0, -4096}, high_sun, false});
}

TEST(a_round_surface_does_not_speckle_itself) {
    for (int trial = 0; trial < 2; trial++) {
        static uint32_t before[64 * 64];
        empty_dark_world(BLACK);
        put_sun(trial ? low_sun : high_sun);
        put_camera((goral_vec3){0, 0, 1.2f}, (goral_camera_desc){0});
        put_mesh((goral_vec3){0}, (goral_mesh_desc){.shape = GORAL_PRIMITIVE_SPHERE});
        photograph(64, 64);
        for (int32_t i = 0; i < 64 * 64; i++)
            before[i] = color_at(i % 64, i / 64);
        CHANGE_SETTINGS(s.shadows = (goral_shadows){.resolution = 256});
        photograph(64, 64);
        assert_int_equal(goral_scene_cull_counts(room.scene).casters_drawn, 1);
        for (int32_t i = 0; i < 64 * 64; i++)
            assert_near(decoded((color_at(i % 64, i / 64) >> 24) / 255.0),
                        decoded((before[i] >> 24) / 255.0), 0.03);
    }
}

// Looking straight down, a move of whole pixels or a quarter turn only rearranges the picture. The
// shadows are coarse, so that a shift of their texels would be plain.
TEST(shadows_stand_still_as_the_camera_moves_and_turns) {
    enum {
        SIDE = 96
    };
    static uint32_t first[SIDE][SIDE];
    const float pixel = 2 * 6 * tanf(0.5f) / SIDE;
    empty_dark_world(BLACK);
    CHANGE_SETTINGS(s.shadows = (goral_shadows){.distance = 20, .resolution = 64},
                    s.no_antialiasing = true);
    put_sun(high_sun);
    put_mesh((goral_vec3){0},
             (goral_mesh_desc){GORAL_PRIMITIVE_PLANE, {500, 1, 500}, .roughness = GORAL_SET(1)});
    put_mesh((goral_vec3){10, 16, 6}, (goral_mesh_desc){GORAL_PRIMITIVE_SPHERE, .radius = 1});
    goral_object camera = put_camera((goral_vec3){0}, (goral_camera_desc){.fov = 1});
    int edge = 0;
    for (int32_t move = 0; move < 12; move++) {
        bool turned = move % 3 == 2;
        goral_object_set_position(room.scene, camera, (goral_vec3){(float)move * pixel, 6, 0});
        goral_object_set_rotation(
            room.scene, camera,
            goral_quat_from_euler((goral_vec3){-GORAL_PI / 2, turned ? GORAL_PI / 2 : 0, 0}));
        photograph(SIDE, SIDE);
        for (int32_t i = 0; i < SIDE * (SIDE - move); i++) {
            int32_t x = i / SIDE, y = i % SIDE;
            uint32_t got = (turned ? color_at(SIDE - 1 - y, x) : color_at(x, y)) >> 24;
            first[y][x] = move ? first[y][x] : got;
            assert_near(got, first[y][x + move], 3);
            edge += !move && got > 30 && got < 190;
        }
    }
    assert_true(edge > 100);
}

TEST(shadows_fade_out_smoothly_at_their_distance) {
    empty_dark_world(BLACK);
    CHANGE_SETTINGS(s.shadows = (goral_shadows){.distance = 40, .cascades = 3, .resolution = 256});
    put_sun((goral_vec3){0, 1, 0});
    put_mesh((goral_vec3){0}, (goral_mesh_desc){GORAL_PRIMITIVE_PLANE, .size = {500, 1, 500}});
    put_mesh((goral_vec3){0, 300, 0},
             (goral_mesh_desc){GORAL_PRIMITIVE_PLANE, .size = {500, 1, 500}});
    put_camera((goral_vec3){0, 4, 0}, (goral_camera_desc){.fov = 1.4f});
    photograph(1, 1000);
    int partly = 0;
    for (int32_t y = 520; y < 1000; y++) {
        goral_vec3 way = ray_through(0, y).direction;
        float depth = 4 * way.z / way.y;
        uint32_t level = color_at(0, y) >> 24;
        assert_true(depth < 34 ? level == 0 : depth <= 40 || level > 240);
        partly += level > 20 && level < 220;
    }
    assert_true(partly >= 3);
}

TEST(what_casts_goes_by_alpha_and_by_choice) {
    empty_dark_world(BLACK);
    CHANGE_SETTINGS(s.shadows = (goral_shadows){.resolution = 256});
    put_sun((goral_vec3){0, 0, 1});
    put_camera((goral_vec3){0, 0, 1}, (goral_camera_desc){.fov = 1.5f});
    put_mesh((goral_vec3){0}, (goral_mesh_desc){.size = {2, 2, 0.1f}, .no_shadow = true});
    photograph(16, 16);
    assert_int_equal(goral_scene_cull_counts(room.scene).casters_drawn, 0);
    assert_int_equal(render_stats().draws, 1);
    goral_texture leaf = {image_of(2, 1, (uint32_t[]){0xFFFFFF60, 0xFFFFFFA0}), .nearest = true};
    for (goral_alpha alpha = GORAL_ALPHA_OPAQUE; alpha <= GORAL_ALPHA_BLEND; alpha++) {
        goral_object screen = put_surface(square_geometry(),
                                          (goral_surface){.alpha = alpha, .color_map = leaf}, NULL);
        goral_object_set_position(room.scene, screen, (goral_vec3){0, 0, 3});
        photograph(16, 16);
        assert_int_equal(color_at(4, 8) == BLACK, alpha == GORAL_ALPHA_OPAQUE);
        assert_int_equal(color_at(12, 8), BLACK);
        assert_int_equal(goral_scene_cull_counts(room.scene).parts_drawn, 1);
        goral_object_destroy(room.scene, screen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shadows_fall_where_rays_say_from_millimetres_to_kilometres),
        cmocka_unit_test(a_round_surface_does_not_speckle_itself),
        cmocka_unit_test(shadows_stand_still_as_the_camera_moves_and_turns),
        cmocka_unit_test(shadows_fade_out_smoothly_at_their_distance),
        cmocka_unit_test(what_casts_goes_by_alpha_and_by_choice),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}

// Pictures of shapes, held against the area of each pixel that geometry says they cover.
#include "render/darkroom.h"

enum {
    SIDE = 64,
    SAMPLES = 32 // along each side of a pixel
};

static goral_scene *scene;
static int zoom;

// Each shows SIDE pixels. The perspective one is at z = SIDE / 2, so that z = 0 has a unit a pixel.
static const goral_camera_desc flat = {.ortho_height = SIDE};
static const goral_camera_desc far_off = {.ortho_height = SIDE * 1000};
static const goral_camera_desc blocky = {.resolution = {SIDE, SIDE}};
static const goral_camera_desc deep = {.fov = GORAL_PI / 2};

static void begin(const goral_camera_desc *camera) {
    empty_darkroom(BLACK);
    scene = room.scene;
    put_camera((goral_vec3){.z = SIDE / 2.0f}, *camera);
    zoom = camera->resolution.width ? 2 : 1;
}

static goral_object place(goral_object_desc where, goral_shape_desc shape) {
    goral_object object = goral_object_create(scene, &where);
    assert_true(goral_shape_add(scene, object, &shape));
    return object;
}

static void capture(void) {
    photograph(SIDE * zoom, SIDE * zoom);
}

// Of the pixel whose lower left corner is this point of the world.
static uint32_t pixel(int x, int y) {
    return color_at(zoom * (x + SIDE / 2), zoom * (SIDE / 2 - 1 - y));
}

static double ink(int x, int y) {
    return (pixel(x, y) >> 24) / 255.0;
}

#define EACH_PIXEL_X_Y                         \
    for (int y = -SIDE / 2; y < SIDE / 2; y++) \
        for (int x = -SIDE / 2; x < SIDE / 2; x++)

static double overlap(int cell, double low, double high) {
    return fmax(fmin(cell + 1, high) - fmax(cell, low), 0);
}

static double box_share(int x, int y, goral_vec3 corner, goral_vec2 size, double inset) {
    return overlap(x, corner.x + inset, (double)corner.x + size.x - inset) *
           overlap(y, corner.y + inset, (double)corner.y + size.y - inset);
}

TEST(an_upright_rectangle_covers_each_pixel_by_its_area_and_whole_pixels_exactly) {
    test_random random = {1};
    for (int round = 0; round < 96; round++) {
        bool whole = round % 2;
        float v[5];
        for (int i = 0; i < 5; i++)
            v[i] = whole ? (float)random_below(&random, 24) : random_between(&random, 0, 24);
        goral_vec3 corner = {v[0] - 20, v[1] - 20, 0};
        goral_vec2 size = {v[2], v[3]};
        goral_pen pen = {.stroked = round & 2, .hard = whole && round & 4};
        pen.width = round & 8 ? 0 : whole ? floorf(v[4] / 4) : v[4] / 4;
        begin(round % 3 == 0 ? &deep : round % 3 == 1 && whole ? &blocky : &flat);
        place((goral_object_desc){.position = corner},
              (goral_shape_desc){.size = size, .pivot = GORAL_SET({0, 1}), .pen = pen});
        capture();
        EACH_PIXEL_X_Y {
            double hole =
                pen.stroked * box_share(x, y, corner, size, pen.width > 0 ? pen.width : 1);
            assert_near(ink(x, y), box_share(x, y, corner, size, 0) - hole, whole ? 0 : 0.01);
        }
    }
}

typedef struct figure {
    double x, y, angle, half_width, half_height, radius, stroke, stretch;
} figure;

static bool is_in(const figure *f, double x, double y) {
    double u = ((x - f->x) * cos(f->angle) + (y - f->y) * sin(f->angle)) / f->stretch;
    double v = (y - f->y) * cos(f->angle) - (x - f->x) * sin(f->angle);
    double a = fabs(u) - f->half_width + f->radius;
    double b = fabs(v) - f->half_height + f->radius;
    double depth = f->radius - (a > 0 && b > 0 ? hypot(a, b) : fmax(a, b));
    return depth > 0 && (f->stroke == 0 || depth < f->stroke);
}

static double sampled(const figure *f, int x, int y) {
    int count = 0;
    for (int i = 0; i < SAMPLES; i++)
        for (int k = 0; k < SAMPLES; k++)
            count += is_in(f, x + (i + 0.5) / SAMPLES, y + (k + 0.5) / SAMPLES);
    return (double)count / (SAMPLES * SAMPLES);
}

static void assert_picture_of(figure f, double tolerance) {
    capture();
    double excess = 0;
    double area = 0;
    EACH_PIXEL_X_Y {
        // Pixels far from any edge need one sample.
        bool inside = is_in(&f, x + 0.5, y + 0.5);
        bool plain = ink(x, y) == inside && is_in(&f, x, y) == inside &&
                     is_in(&f, x + 1, y) == inside && is_in(&f, x, y + 1) == inside &&
                     is_in(&f, x + 1, y + 1) == inside;
        double want = plain ? inside : sampled(&f, x, y);
        assert_near(ink(x, y), want, tolerance);
        excess += ink(x, y) - want;
        area += want;
    }
    assert_near(excess / area, 0, 0.01);
}

TEST(turned_and_rounded_rectangles_circles_and_ovals_match_their_sampled_areas) {
    test_random random = {2};
    for (int round = 0; round < 16; round++) {
        float v[6];
        for (int i = 0; i < 6; i++)
            v[i] = random_between(&random, 0, 1);
        bool circle = round & 1;
        float stretch = circle && round & 4 ? 1.75f : 1;
        float radius = circle ? 5 + 8 * v[3] : round & 4 ? 6 : 0;
        goral_vec2 size = {14 + 20 * v[3], 14 + 20 * v[4]};
        float stroke = round & 2 ? 0.5f + 3 * v[5] : 0;
        begin(round & 8 ? &deep : &flat);
        place((goral_object_desc){.position = {v[0], v[1], 0},
                                  .rotation = goral_quat_from_euler((goral_vec3){0, 0, 6 * v[2]}),
                                  .scale = GORAL_SET({stretch, 1, 1})},
              (goral_shape_desc){circle ? GORAL_SHAPE_CIRCLE : GORAL_SHAPE_RECTANGLE,
                                 circle ? (goral_vec2){0} : size, radius,
                                 .pen = {.stroked = stroke > 0, .width = stroke}});
        // A square corner that is turned is taken as the product of its two edges.
        assert_picture_of((figure){v[0], v[1], 6 * v[2], circle ? radius : size.x / 2,
                                   circle ? radius : size.y / 2, radius, stroke, stretch},
                          radius > 0 ? 0.06 : 0.1);
    }
}

TEST(a_sheared_ring_is_as_sharp_on_every_side) {
    begin(&flat);
    goral_object squeeze =
        goral_object_create(scene, &(goral_object_desc){.scale = GORAL_SET({0.4f, 1, 1})});
    place(
        (goral_object_desc){.parent = squeeze,
                            .rotation = goral_quat_from_euler((goral_vec3){0, 0, 0.7f})},
        (goral_shape_desc){GORAL_SHAPE_CIRCLE, .radius = 28, .pen = {.stroked = true, .width = 5}});
    assert_picture_of((figure){0, 0, 0, 28, 28, 28, 5, 0.4}, 0.06);
}

TEST(a_wide_line_is_a_rectangle_or_a_capsule) {
    for (int round = 0; round < 2; round++) {
        begin(&flat);
        place((goral_object_desc){.scale = GORAL_SET({2, 2, 2})},
              (goral_shape_desc){GORAL_SHAPE_LINE, .points = (goral_vec3[]){{-8, -6, 0}, {8, 6, 0}},
                                 .point_count = 2, .round = round, .pen.width = 4});
        assert_picture_of((figure){0, 0, atan2(3, 4), 20 + 4 * round, 4, 4 * round, 0, 1}, 0.1);
    }
}

// The line through this point crosses the whole picture.
static void assert_hairline(double x0, double y0, double angle, bool hard) {
    capture();
    bool steep = fabs(sin(angle)) > fabs(cos(angle));
    double slope = steep ? 1 / tan(angle) : tan(angle);
    for (int along = -20; along < 20; along++) {
        double sum = 0;
        double moment = 0;
        for (int across = -SIDE / 2; across < SIDE / 2; across++) {
            double here = steep ? ink(across, along) : ink(along, across);
            sum += here;
            moment += here * (across + 0.5);
        }
        assert_near(sum, hard ? 1 : hypot(1, slope), hard ? 0 : 0.015);
        assert_near(moment / sum, (steep ? x0 : y0) + slope * (along + 0.5 - (steep ? y0 : x0)),
                    hard ? 0.53 : 0.05);
    }
}

TEST(a_hairline_has_even_weight_at_every_angle_through_every_camera) {
    const goral_camera_desc *const cameras[] = {&flat, &far_off, &blocky, &deep};
    test_random random = {3};
    for (int round = 0; round < 8 * 72; round++) {
        const goral_camera_desc *camera = cameras[round % 4];
        bool hard = round & 4;
        int degrees = round / 8 * 5;
        double angle = degrees * acos(-1) / 180;
        // Halves put the line exactly between pixels.
        double x = random_below(&random, 8) / 2.0;
        double y = random_below(&random, 8) / 2.0;
        goral_vec3 ends[2];
        for (int i = 0; i < 2; i++) {
            double depth = i ? 400 : 0.5;
            double scale = camera == &deep ? depth / 32 : camera == &far_off ? 1000 : 1;
            double reach = i ? 45 : -200;
            ends[i] = (goral_vec3){(float)((x + reach * cos(angle)) * scale),
                                   (float)((y + reach * sin(angle)) * scale), (float)(32 - depth)};
        }
        begin(camera);
        assert_true(goral_scene_draw_line(scene, ends[0], ends[1], &(goral_pen){.hard = hard}));
        assert_hairline(x, y, angle, hard);
    }
}

TEST(a_hairline_from_behind_the_camera_to_the_horizon_keeps_its_weight) {
    begin(&deep);
    goral_scene_draw_line(scene, (goral_vec3){0, -1, 100}, (goral_vec3){0, -1, -900}, NULL);
    capture();
    for (int y = -SIDE / 2; y < SIDE / 2; y++)
        if (y < -1 || y > 0)
            assert_near(ink(-1, y) + ink(0, y), y < 0, 0.01);
}

TEST(a_hairline_includes_the_pixels_of_both_its_ends) {
    for (int round = 0; round < 4; round++) {
        int last = round & 2 ? 9 : 0;
        begin(&flat);
        goral_scene_draw_line(scene, (goral_vec3){0.5f, 0.5f, 0},
                              (goral_vec3){(float)last + 0.5f, 0.5f, 0},
                              &(goral_pen){.hard = round & 1});
        capture();
        EACH_PIXEL_X_Y {
            assert_near(ink(x, y), y == 0 && x >= 0 && x <= last, 0);
        }
    }
}

TEST(a_wide_line_narrows_with_distance) {
    begin(&deep);
    // Its width is 2 at a depth of 32 / -y for each y of the picture, which makes it -2 y pixels.
    goral_scene_draw_line(scene, (goral_vec3){0, -1, 40}, (goral_vec3){0, -1, 0},
                          &(goral_pen){.width = 2});
    capture();
    for (int y = -28; y < -1; y++) {
        double sum = 0;
        for (int x = -SIDE / 2; x < SIDE / 2; x++)
            sum += ink(x, y);
        assert_near(sum, -2 * (y + 0.5), 0.3);
    }
}

TEST(a_hard_ring_is_closed) {
    for (int radius = 3; radius < 30; radius++) {
        begin(&blocky);
        goral_scene_draw_circle(scene, (goral_vec3){0}, (float)radius,
                                &(goral_pen){.stroked = true, .hard = true});
        capture();
        EACH_PIXEL_X_Y {
            if (ink(x, y) == 0)
                continue;
            double around = 0;
            for (int i = 0; i < 9; i++)
                around += ink(x + i % 3 - 1, y + i / 3 - 1);
            assert_true(around >= 3);
            assert_near(hypot(x + 0.5, y + 0.5), radius - 0.5, 0.52);
        }
        assert_near(ink(radius - 1, 0), 1, 0);
    }
}

TEST(a_pixel_perfect_camera_snaps_an_object_as_it_does_a_sprite) {
    begin(&blocky);
    place((goral_object_desc){.position = {2.7f, -3.4f, 0}}, (goral_shape_desc){.size = {6, 4}});
    capture();
    EACH_PIXEL_X_Y {
        assert_near(ink(x, y), box_share(x, y, (goral_vec3){0, -5, 0}, (goral_vec2){6, 4}, 0), 0);
    }
}

TEST(ties_follow_the_hierarchy_and_stamps_lie_on_top) {
    const goral_shape_desc square = {.size = {8, 8}};
    begin(&flat);
    goral_object first = place((goral_object_desc){0}, square);
    goral_object second = place((goral_object_desc){0}, square);
    assert_true(goral_shape_set_color(scene, first, (goral_color){1, 0, 0, 1}));
    assert_true(goral_shape_set_color(scene, second, (goral_color){0, 1, 0, 1}));
    capture();
    assert_int_equal(pixel(0, 0), 0x00FF00FF);
    assert_true(goral_object_set_parent(scene, first, second, GORAL_KEEP_LOCAL));
    goral_scene_draw_circle(
        scene, (goral_vec3){0}, 3,
        &(goral_pen){.color = GORAL_SET({0, 0, 1, 0.2f}), .blend = GORAL_BLEND_ADDITIVE});
    capture();
    assert_int_equal(pixel(0, 0), 0xFF0033FF);
    assert_true(goral_shape_set_hidden(scene, first, true));
    capture();
    assert_int_equal(pixel(0, 0), 0x00FF33FF);
}

TEST(a_shape_takes_light_unless_it_is_unlit) {
    begin(&flat);
    goral_light_2d_add(
        scene, new_object(scene, "dusk", no_object),
        &(goral_light_2d_desc){GORAL_LIGHT_2D_AMBIENT, .color = GORAL_SET({0.2f, 0.2f, 0.2f, 1})});
    goral_scene_draw_circle(scene, (goral_vec3){-9, 0, 0}, 4, NULL);
    goral_scene_draw_circle(scene, (goral_vec3){9, 0, 0}, 4, &(goral_pen){.unlit = true});
    capture();
    assert_near(ink(-9, 0), 0.2, 0.004);
    assert_near(ink(9, 0), 1, 0);
}

TEST(a_material_colours_a_shape_and_may_paint_round_it) {
    goral_shader *shader = goral_shader_create(
        &(goral_shader_desc){
            .source =
                "void fragment(inout Fragment f) {"
                "  float shadow = goral_texel(f.pixel - vec2(3, 3)).a;"
                "  f.color = f.color.a > 0.0 ? vec4(f.uv.x < 0.5, 1, 1, 1) : vec4(1, 0, 0, shadow);"
                "}"},
        NULL);
    begin(&flat);
    goral_material_add(scene, place((goral_object_desc){0}, (goral_shape_desc){.size = {8, 4}}),
                       &(goral_material_desc){shader, .margin = 3});
    goral_shader_release(shader);
    capture();
    assert_block(WHITE, 28, 30, 4, 4);
    assert_int_equal(pixel(6, -5), RED);
    assert_int_equal(pixel(7, -5), BLACK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            an_upright_rectangle_covers_each_pixel_by_its_area_and_whole_pixels_exactly),
        cmocka_unit_test(turned_and_rounded_rectangles_circles_and_ovals_match_their_sampled_areas),
        cmocka_unit_test(a_sheared_ring_is_as_sharp_on_every_side),
        cmocka_unit_test(a_wide_line_is_a_rectangle_or_a_capsule),
        cmocka_unit_test(a_hairline_has_even_weight_at_every_angle_through_every_camera),
        cmocka_unit_test(a_hairline_from_behind_the_camera_to_the_horizon_keeps_its_weight),
        cmocka_unit_test(a_hairline_includes_the_pixels_of_both_its_ends),
        cmocka_unit_test(a_wide_line_narrows_with_distance),
        cmocka_unit_test(a_hard_ring_is_closed),
        cmocka_unit_test(a_pixel_perfect_camera_snaps_an_object_as_it_does_a_sprite),
        cmocka_unit_test(ties_follow_the_hierarchy_and_stamps_lie_on_top),
        cmocka_unit_test(a_shape_takes_light_unless_it_is_unlit),
        cmocka_unit_test(a_material_colours_a_shape_and_may_paint_round_it),
    };
    return cmocka_run_group_tests(tests, open_darkroom, close_darkroom);
}

// Pictures from the real renderer, held against arithmetic on the same pixels.
#include "support/stage.h"

#include <goral/app.h>

enum {
    SIDE = 16,
    PAGE = 12
};

static goral_app *app;
static goral_scene *scene;
static goral_image *picture;
static uint8_t noise[PAGE][PAGE][4];

static const uint8_t ground[4] = {51, 102, 204, 255};
static const uint8_t nothing[4] = {0};

static int open_app(void **state) {
    (void)state;
    app = goral_app_create(&(goral_app_desc){.headless = true}, NULL);
    scene = app ? goral_app_scene(app) : NULL;
    return !app;
}

static int close_app(void **state) {
    (void)state;
    goral_image_release(picture);
    goral_app_destroy(app);
    return 0;
}

static void begin(const uint8_t background[4], bool opaque_noise) {
    goral_scene_clear(scene);
    goral_color color = {(float)background[0] / 255, (float)background[1] / 255,
                         (float)background[2] / 255, (float)background[3] / 255};
    goral_scene_set_settings(scene, &(goral_scene_settings){.background = GORAL_SET(color)});
    test_random random = {4};
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i / 4 / PAGE][i / 4 % PAGE][i % 4] =
            opaque_noise && i % 4 == 3 ? 255 : (uint8_t)(1 + random_below(&random, 255));
}

static goral_image *image_of_noise(void) {
    return goral_image_create(&(goral_image_desc){.size = {PAGE, PAGE}, .pixels = (uint8_t *)noise},
                              NULL);
}

static goral_object show(goral_frame frame, goral_sprite_look look, goral_object_desc place) {
    goral_image *image = image_of_noise();
    goral_sheet *sheet = goral_sheet_create(
        &(goral_sheet_desc){.image = image, .frames = &frame, .frame_count = 1}, NULL);
    goral_object object = goral_object_create(scene, &place);
    assert_true(
        goral_sprite_add(scene, object, &(goral_sprite_desc){.sheet = sheet, .look = look}));
    goral_sheet_release(sheet);
    goral_image_release(image);
    return object;
}

static void capture(int32_t side) {
    goral_image_release(picture);
    picture = goral_app_capture(app, (goral_size){side, side}, NULL);
    assert_non_null(picture);
}

static const uint8_t *pixel(int x, int y) {
    return goral_image_pixels(picture) + 4 * (y * goral_image_size(picture).width + x);
}

typedef struct layout {
    goral_frame frame;
    goral_sprite_look look;
    int quarter_turns; // anticlockwise
    int zoom;
    goral_point position;
} layout;

// Follows the centre of a pixel back to the page.
static const uint8_t *expected_pixel(const layout *l, int x, int y, int side) {
    double u = (x + 0.5 - side / 2.0 - l->position.x) / l->zoom;
    double v = (side / 2.0 - y - 0.5 - l->position.y) / l->zoom;
    for (int turn = 0; turn < l->quarter_turns; turn++) {
        double was = u;
        u = v;
        v = -was;
    }
    const goral_frame *f = &l->frame;
    goral_vec2 pivot = l->look.pivot.set ? l->look.pivot.value
                       : f->pivot.set    ? f->pivot.value
                                         : (goral_vec2){0.5f, 0.5f};
    int across = (int)floor((l->look.flip_x ? -u : u) + (double)pivot.x * f->canvas.width -
                            f->trim.value.x - f->offset.x);
    int down = (int)floor((l->look.flip_y ? v : -v) + (double)pivot.y * f->canvas.height -
                          f->trim.value.y - f->offset.y);
    if (across < 0 || down < 0 || across >= f->rect.width || down >= f->rect.height)
        return nothing;
    if (f->rotation == 0)
        return noise[f->rect.y + down][f->rect.x + across];
    return f->rotation > 0 ? noise[f->rect.y + across][f->rect.x + f->rect.height - 1 - down]
                           : noise[f->rect.y + f->rect.width - 1 - across][f->rect.x + down];
}

static int pick(test_random *random, int low, int high) {
    return low + (int)random_below(random, (uint32_t)(high - low + 1));
}

static goral_optional_vec2 pick_pivot(test_random *random) {
    goral_optional_vec2 pivot = {.set = pick(random, 0, 1)};
    pivot.value.x = (float)pick(random, -1, 2) / 2;
    pivot.value.y = (float)pick(random, 0, 2) / 2;
    return pivot;
}

static layout pick_layout(test_random *r) {
    layout l = {.frame = {.canvas = {8, 6}, .trim.set = true}};
    int32_t *const numbers[] = {&l.frame.rect.x,      &l.frame.rect.y,       &l.frame.rect.width,
                                &l.frame.rect.height, &l.frame.trim.value.x, &l.frame.trim.value.y,
                                &l.position.x,        &l.position.y};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        *numbers[i] = pick(r, 0, 5);
    l.frame.rotation = 90 * pick(r, -1, 1);
    l.frame.offset.x = (float)pick(r, -2, 2);
    l.frame.offset.y = (float)pick(r, -2, 2);
    l.frame.pivot = pick_pivot(r);
    l.look.pivot = pick_pivot(r);
    l.look.flip_x = pick(r, 0, 1);
    l.look.flip_y = pick(r, 0, 1);
    l.quarter_turns = pick(r, 0, 3);
    l.zoom = pick(r, 1, 3);
    return l;
}

TEST(texels_reach_the_picture_exactly_under_any_trim_turn_flip_and_pivot) {
    enum {
        WIDE = 96
    };
    test_random random = {1};
    for (int round = 0; round < 120; round++) {
        begin(nothing, false);
        layout l = pick_layout(&random);
        show(l.frame, l.look,
             (goral_object_desc){.position = {(float)l.position.x, (float)l.position.y, 0},
                                 .rotation = goral_quat_from_euler(
                                     (goral_vec3){0, 0, (float)l.quarter_turns * GORAL_PI / 2}),
                                 .scale = GORAL_SET({(float)l.zoom, (float)l.zoom, 1})});
        capture(WIDE);
        for (int i = 0; i < WIDE * WIDE; i++)
            assert_memory_equal(pixel(i % WIDE, i / WIDE),
                                expected_pixel(&l, i % WIDE, i / WIDE, WIDE), 4);
    }
}

TEST(a_sprite_of_odd_size_shows_each_texel_once) {
    for (int flip = 0; flip < 2; flip++) {
        begin(nothing, true);
        show((goral_frame){.rect = {0, 0, 7, 7}},
             (goral_sprite_look){.flip_x = flip, .flip_y = flip}, (goral_object_desc){0});
        capture(SIDE);
        for (int i = 0; i < 49; i++)
            assert_memory_equal(pixel(4 + i % 7, 4 + i / 7),
                                noise[flip ? 6 - i / 7 : i / 7][flip ? 6 - i % 7 : i % 7], 4);
    }
}

TEST(nothing_outside_a_frame_is_sampled) {
    test_random random = {2};
    for (int round = 0; round < 40; round++) {
        begin(nothing, true);
        for (int i = 0; i < 9; i++)
            memcpy(noise[4 + i / 3][4 + i % 3], ground, 4);
        float scale = random_between(&random, 0.6f, 14);
        show(
            (goral_frame){.rect = {4, 4, 3, 3}},
            (goral_sprite_look){.filter = (goral_filter)(round % 2)},
            (goral_object_desc){.position.x = random_between(&random, 0, 1),
                                .rotation = goral_quat_from_euler((goral_vec3){0, 0, (float)round}),
                                .scale = GORAL_SET({scale, scale, 1})});
        capture(64);
        assert_memory_equal(pixel(32, 32), ground, 4);
        for (int i = 0; i < 64 * 64; i++)
            assert_memory_equal(pixel(i % 64, i / 64), pixel(i % 64, i / 64)[3] ? ground : nothing,
                                4);
    }
}

TEST(linear_filtering_mixes_neighbours_and_takes_no_colour_from_a_transparent_one) {
    begin(nothing, true);
    memcpy(noise[0], (uint8_t[]){0, 0, 0, 255, 200, 100, 40, 255, 0, 255, 0, 0}, 12);
    show((goral_frame){.rect = {0, 0, 3, 1}}, (goral_sprite_look){.filter = GORAL_FILTER_LINEAR},
         (goral_object_desc){.scale = GORAL_SET({2, 2, 1})});
    capture(6);
    const uint8_t wanted[6][4] = {{0, 0, 0, 255},      {50, 25, 10, 255},  {150, 75, 30, 255},
                                  {200, 100, 40, 191}, {200, 100, 40, 64}, {0}};
    assert_memory_equal(pixel(0, 3), wanted, sizeof wanted);
}

static double blended(goral_blend blend, double under, double color, double alpha) {
    switch (blend) {
    case GORAL_BLEND_ADDITIVE:
        return fmin(under + color * alpha, 255);
    case GORAL_BLEND_MULTIPLY:
        return under * (1 - alpha + alpha * color / 255);
    case GORAL_BLEND_CUTOUT:
        return alpha >= 0.5 ? color : under;
    default:
        return under + (color - under) * alpha;
    }
}

TEST(each_blend_follows_its_formula_under_a_tint) {
    const float tint[4] = {1, 0.6f, 0.2f, 0.8f};
    for (goral_blend blend = GORAL_BLEND_ALPHA; blend <= GORAL_BLEND_CUTOUT; blend++) {
        begin(ground, false);
        show((goral_frame){.rect = {0, 0, PAGE, PAGE}},
             (goral_sprite_look){.blend = blend,
                                 .tint = GORAL_SET({tint[0], tint[1], tint[2], tint[3]})},
             (goral_object_desc){0});
        capture(PAGE);
        for (int i = 0; i < PAGE * PAGE; i++) {
            const uint8_t *texel = noise[i / PAGE][i % PAGE];
            const uint8_t *got = pixel(i % PAGE, i / PAGE);
            for (int part = 0; part < 3; part++)
                assert_near(got[part],
                            blended(blend, ground[part], texel[part] * (double)tint[part],
                                    texel[3] / 255.0 * tint[3]),
                            1.5);
            assert_int_equal(got[3], 255);
        }
    }
}

TEST(a_colour_key_takes_out_that_colour_alone) {
    begin(ground, true);
    memcpy(noise[0], (uint8_t[]){255, 0, 255, 255, 255, 1, 255, 255}, 8);
    show((goral_frame){.rect = {0, 0, PAGE, PAGE}},
         (goral_sprite_look){.color_key = GORAL_SET({1, 0, 1, 1})}, (goral_object_desc){0});
    capture(PAGE);
    assert_memory_equal(pixel(0, 0), ground, 4);
    assert_memory_equal(pixel(1, 0), noise[0][1], 4 * (PAGE - 1));
}

TEST(a_mask_gives_ground_times_mask_plus_image) {
    begin(ground, true);
    uint8_t greys[PAGE * PAGE];
    for (int i = 0; i < PAGE * PAGE; i++)
        memset(noise[i / PAGE][i % PAGE], greys[i] = (uint8_t)(i * 255 / (PAGE * PAGE - 1)), 3);
    goral_image *mask = image_of_noise();
    begin(ground, true);
    goral_object object = show((goral_frame){.rect = {0, 0, PAGE, PAGE}},
                               (goral_sprite_look){.mask = mask}, (goral_object_desc){0});
    goral_image_release(mask);
    capture(PAGE);
    for (int i = 0; i < PAGE * PAGE; i++) {
        const uint8_t *texel = noise[i / PAGE][i % PAGE];
        const uint8_t *got = pixel(i % PAGE, i / PAGE);
        for (int part = 0; part < 3; part++)
            assert_near(got[part], fmin(ground[part] * greys[i] / 255.0 + texel[part], 255), 1);
    }

    mask = new_image(3, 3);
    assert_false(goral_sprite_set_look(scene, object, &(goral_sprite_look){.mask = mask}));
    assert_scene_error(scene, "the mask is 3x3, but the image is 12x12");
    goral_image_release(mask);
}

enum {
    FIELD = 80,
    CROWD = FIELD * FIELD
};

// One sprite to a pixel; sprite i shows the texel of frame `frames[i]`.
static void assert_field(const int *frames) {
    capture(FIELD);
    for (int i = 0; i < CROWD; i++)
        assert_memory_equal(pixel(i % FIELD, i / FIELD),
                            frames[i] < 0 ? nothing : noise[frames[i] / PAGE][frames[i] % PAGE], 4);
}

TEST(a_crowd_is_one_draw_and_uploads_only_what_changed) {
    static goral_object objects[CROWD];
    static int frames[CROWD];
    begin(nothing, true);
    goral_image *image = image_of_noise();
    goral_sheet *sheet =
        goral_sheet_create(&(goral_sheet_desc){.image = image, .grid.cell = {1, 1}}, NULL);
    for (int i = 0; i < CROWD; i++) {
        int row = i / FIELD;
        objects[i] = goral_object_create(
            scene,
            &(goral_object_desc){.position = {(float)(i % FIELD) - 39.5f, 39.5f - (float)row, 0}});
        goral_sprite_add(
            scene, objects[i],
            &(goral_sprite_desc){.sheet = sheet, .frame = GORAL_SET(frames[i] = i % 143)});
        if (i % 3000 == 0)
            capture(FIELD); // so that the GPU's tables have to grow
    }
    goral_sheet_release(sheet);
    goral_image_release(image);
    assert_field(frames);
    assert_field(frames);
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(app));
    assert_true(stats.draws == 1 && stats.sprites == CROWD && stats.uploaded_bytes == 0);

    goral_sprite_show_frame(scene, objects[2500], frames[2500] = 143);
    assert_field(frames);
    assert_int_equal(goral_renderer_stats(goral_app_renderer(app)).uploaded_bytes,
                     2048 * sizeof(uint16_t));
    for (int i = 5; i < CROWD; i += 700) {
        goral_object_destroy(scene, objects[i]);
        frames[i] = -1;
    }
    assert_field(frames);

    goral_scene_clear(scene);
    run_steps(scene, 1);
    capture(1);
    capture(1);
    assert_true(goral_renderer_stats(goral_app_renderer(app)).resident_bytes <=
                stats.resident_bytes - sizeof noise);
}

TEST(two_renderers_can_draw_one_scene_and_one_list_two_scenes) {
    begin(ground, true);
    goral_object object =
        show((goral_frame){.rect = {0, 0, 2, 2}}, (goral_sprite_look){0}, (goral_object_desc){0});
    goral_scene *overlay = new_scene();
    goral_frame_draw corner = {.sheet = goral_sprite_get_state(scene, object).sheet,
                               .position = {-7, 7, 0}};
    goral_renderer *second = goral_renderer_create(NULL, NULL);
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    for (int x = 1; x < 4; x++) {
        goral_object_set_position(scene, object, (goral_vec3){(float)x, 0, 0});
        capture(SIDE);
        assert_memory_equal(pixel(7 + x, 7), noise[0], 8);

        goral_draw_list_begin(list, &(goral_view){.size = {SIDE, SIDE}});
        assert_true(goral_scene_draw_frame(overlay, &corner) && goral_scene_draw(scene, list) &&
                    goral_scene_draw(overlay, list));
        goral_image_release(picture);
        picture = goral_renderer_capture(second, list, NULL);
        assert_memory_equal(pixel(7 + x, 7), noise[0], 8);
        assert_memory_equal(pixel(0, 1), noise[1], 8);
        assert_memory_equal(pixel(2, 2), ground, 4);
    }
    // Neither renderer's copy keeps the other's alive.
    size_t resident = goral_renderer_stats(second).resident_bytes;
    goral_scene_destroy(overlay);
    goral_scene_clear(scene);
    run_steps(scene, 1);
    goral_draw_list_begin(list, NULL);
    size_t without_overlay = 0;
    for (int i = 0; i < 3; i++) {
        goral_image_release(goral_renderer_capture(second, list, NULL));
        without_overlay = i ? without_overlay : goral_renderer_stats(second).resident_bytes;
        capture(1);
    }
    assert_true(without_overlay < resident);
    assert_int_equal(goral_renderer_stats(second).resident_bytes, without_overlay - sizeof noise);
    goral_draw_list_destroy(list);
    goral_renderer_destroy(second);
}

TEST(a_dense_screen_shows_a_pixel_as_several) {
    begin(ground, true);
    show((goral_frame){.rect = {0, 0, 2, 2}}, (goral_sprite_look){0}, (goral_object_desc){0});
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_draw_list_begin(list, &(goral_view){.size = {4, 4}, .density = 2});
    goral_scene_draw(scene, list);
    goral_image_release(picture);
    picture = goral_renderer_capture(goral_app_renderer(app), list, NULL);
    for (int i = 0; i < 16; i++)
        assert_memory_equal(pixel(i % 4, i / 4), noise[i / 8][i % 4 / 2], 4);
    goral_draw_list_destroy(list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_reach_the_picture_exactly_under_any_trim_turn_flip_and_pivot),
        cmocka_unit_test(a_sprite_of_odd_size_shows_each_texel_once),
        cmocka_unit_test(nothing_outside_a_frame_is_sampled),
        cmocka_unit_test(
            linear_filtering_mixes_neighbours_and_takes_no_colour_from_a_transparent_one),
        cmocka_unit_test(each_blend_follows_its_formula_under_a_tint),
        cmocka_unit_test(a_colour_key_takes_out_that_colour_alone),
        cmocka_unit_test(a_mask_gives_ground_times_mask_plus_image),
        cmocka_unit_test(a_crowd_is_one_draw_and_uploads_only_what_changed),
        cmocka_unit_test(two_renderers_can_draw_one_scene_and_one_list_two_scenes),
        cmocka_unit_test(a_dense_screen_shows_a_pixel_as_several),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}

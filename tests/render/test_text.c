// Text from the real renderer, held against FreeType's own pixels.
#include "support/stage.h"

#include <goral/app.h>
#include <goral/render.h>

#include <ft2build.h>
#include FT_FREETYPE_H

enum {
    SIDE = 192,
    HAN = 0xD55C // 한
};

static goral_app *app;
static goral_scene *scene;
static goral_image *picture;
static const goral_font *nanum;
static FT_Library library;
static FT_Face face;

static int open_app(void **state) {
    (void)state;
    app = goral_app_create(&(goral_app_desc){.headless = true}, NULL);
    if (!app)
        return 1;
    scene = goral_app_scene(app);
    nanum = goral_font_load(goral_app_assets(app), NANUMGOTHIC, NULL);
    return !nanum || FT_Init_FreeType(&library) || FT_New_Face(library, NANUMGOTHIC, 0, &face);
}

static int close_app(void **state) {
    (void)state;
    goral_image_release(picture);
    goral_app_destroy(app);
    return FT_Done_FreeType(library);
}

static void begin(float pixels_per_unit) {
    goral_scene_clear(scene);
    goral_scene_set_settings(scene, &(goral_scene_settings){.background = GORAL_SET({0, 0, 0, 1}),
                                                            .pixels_per_unit = pixels_per_unit});
}

// Of one syllable, on its baseline.
static goral_object show(goral_text_look look, goral_object_desc place) {
    look.font = nanum;
    look.valign = GORAL_VALIGN_BASELINE;
    goral_object object = goral_object_create(scene, &place);
    assert_true(goral_text_add(scene, object, &(goral_text_desc){"한", look}));
    return object;
}

static void add_camera(goral_camera_desc camera, goral_object_desc place) {
    assert_true(goral_camera_add(scene, goral_object_create(scene, &place), &camera));
}

static void capture(void) {
    goral_image_release(picture);
    picture = goral_app_capture(app, (goral_size){SIDE, SIDE}, NULL);
    assert_non_null(picture);
}

static const uint8_t *pixel(int x, int y) {
    return goral_image_pixels(picture) + 4 * (y * SIDE + x);
}

static void render_glyph(unsigned size, FT_Int32 flags) {
    assert_int_equal(FT_Set_Pixel_Sizes(face, 0, size), 0);
    assert_int_equal(FT_Load_Char(face, HAN, flags | FT_LOAD_RENDER | FT_LOAD_NO_BITMAP), 0);
}

// From the pen, with Y down.
static int cover(int x, int y) {
    const FT_Bitmap *b = &face->glyph->bitmap;
    x -= face->glyph->bitmap_left;
    y += face->glyph->bitmap_top;
    if (x < 0 || y < 0 || x >= (int)b->width || y >= (int)b->rows)
        return 0;
    const uint8_t *row = b->buffer + y * b->pitch;
    return b->pixel_mode == FT_PIXEL_MODE_MONO ? 255 * (row[x / 8] >> (7 - x % 8) & 1) : row[x];
}

// The pen is in the glyph's pixels from the middle of the picture, with Y up.
static void assert_shows_glyph(int zoom, int pen_x, int pen_y) {
    int middle = SIDE / zoom / 2;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_near(pixel(x, y)[1], cover(x / zoom - middle - pen_x, y / zoom - middle + pen_y),
                        1);
}

TEST(upright_text_has_freetypes_pixels_wherever_it_stands) {
    test_random random = {2};
    for (int round = 0; round < 12; round++) {
        unsigned size = 9 + random_below(&random, 20), scale = 1 + random_below(&random, 2);
        float unit = round % 2 ? 1 : 16;
        goral_vec3 at = {(float)round * 5 - 30 + random_between(&random, -0.45f, 0.45f),
                         20 - (float)round * 3 + random_between(&random, -0.45f, 0.45f), 0};
        begin(unit);
        show((goral_text_look){.size = (float)size},
             (goral_object_desc){.position = goral_vec3_scale(at, 1 / unit),
                                 .scale = GORAL_SET({(float)scale, (float)scale, 1})});
        capture();
        render_glyph(size * scale, FT_LOAD_TARGET_LIGHT);
        assert_shows_glyph(1, (int)lroundf(at.x), (int)lroundf(at.y));
    }
}

TEST(a_dense_screen_gets_glyphs_of_its_own_size) {
    begin(32);
    goral_scene_set_layer(scene, &(goral_layer_desc){.layer = 5, .screen = true});
    add_camera((goral_camera_desc){.fov = 1}, (goral_object_desc){.position = {7, 3, 9}});
    show((goral_text_look){.size = 20, .layer = 5}, (goral_object_desc){.position = {4, -6, 0}});
    goral_draw_list *list = goral_draw_list_create(NULL, NULL);
    goral_renderer *renderer = goral_renderer_create(NULL, NULL);
    goral_draw_list_begin(list, &(goral_view){{SIDE, SIDE}, .density = 1.5f});
    assert_true(goral_scene_draw(scene, list));
    goral_image_release(picture);
    picture = goral_renderer_capture(renderer, list, NULL);
    goral_renderer_destroy(renderer);
    goral_draw_list_destroy(list);
    render_glyph(30, FT_LOAD_TARGET_LIGHT);
    assert_shows_glyph(1, 6, -9);
}

TEST(a_pixel_perfect_camera_shows_whole_pixels) {
    for (int pixelated = 0; pixelated < 2; pixelated++) {
        begin(1);
        add_camera((goral_camera_desc){.resolution = {SIDE / 3, SIDE / 3}},
                   (goral_object_desc){.position = {10.3f, 0.8f, 0}});
        show((goral_text_look){.size = 15, .pixelated = pixelated},
             (goral_object_desc){.position = {3.6f, 5.2f, 0}});
        capture();
        render_glyph(15,
                     pixelated ? FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT : FT_LOAD_TARGET_LIGHT);
        assert_shows_glyph(3, -6, 4);
    }
}

TEST(pixelated_text_scales_as_a_sprite_does) {
    begin(1);
    show((goral_text_look){.size = 14, .pixelated = true},
         (goral_object_desc){.position = {0.3f, 0, 0}, .scale = GORAL_SET({4, 4, 1})});
    capture();
    render_glyph(14, FT_LOAD_TARGET_MONO | FT_LOAD_NO_AUTOHINT);
    assert_shows_glyph(4, 0, 0);
}

// It has as much ink as the glyph, and its centre is the glyph's, turned by this angle.
static void assert_like_glyph(double angle) {
    double want[3] = {0}, got[3] = {0};
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const double weights[3] = {1, x + 0.5 - SIDE / 2.0, SIDE / 2.0 - y - 0.5};
            for (int i = 0; i < 3; i++) {
                want[i] += weights[i] * cover(x - SIDE / 2, y - SIDE / 2);
                got[i] += weights[i] * pixel(x, y)[1];
            }
        }
    assert_near(got[0] / want[0], 1, 0.02);
    assert_near(got[1] / got[0], (want[1] * cos(angle) - want[2] * sin(angle)) / want[0], 0.25);
    assert_near(got[2] / got[0], (want[1] * sin(angle) + want[2] * cos(angle)) / want[0], 0.25);
}

TEST(turned_text_and_billboards_keep_their_ink_and_place) {
    render_glyph(48, FT_LOAD_NO_HINTING);
    for (int snaps = 0; snaps < 2; snaps++) {
        begin(1);
        if (snaps)
            add_camera((goral_camera_desc){.resolution = {SIDE, SIDE}}, (goral_object_desc){0});
        show((goral_text_look){.size = 48},
             (goral_object_desc){.rotation =
                                     goral_quat_from_axis_angle((goral_vec3){0, 0, 1}, 0.6f)});
        capture();
        assert_like_glyph(0.6);
    }
    // From the side, at a distance where a unit covers two pixels.
    begin(1);
    add_camera((goral_camera_desc){.fov = GORAL_PI / 2},
               (goral_object_desc){
                   .position = {SIDE / 4.0f, 0, 0},
                   .rotation = goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, GORAL_PI / 2)});
    show((goral_text_look){.size = 24, .billboard = GORAL_BILLBOARD_FACING},
         (goral_object_desc){0});
    capture();
    assert_like_glyph(0);
}

TEST(the_shadow_and_the_outline_lie_under_the_glyph) {
    begin(1);
    show((goral_text_look){.size = 40,
                           .color = GORAL_SET({0, 1, 0, 1}),
                           .outline = 1,
                           .outline_color = GORAL_SET({1, 0, 0, 1}),
                           .shadow = {-50, -20},
                           .shadow_color = GORAL_SET({0, 0, 1, 1})},
         (goral_object_desc){0});
    capture();
    render_glyph(40, FT_LOAD_TARGET_LIGHT);
    assert_shows_glyph(1, 0, 0);
    for (int y = -40; y < 10; y++)
        for (int x = 0; x < 40; x++) {
            const uint8_t *at = pixel(SIDE / 2 + x, SIDE / 2 + y);
            if (cover(x - 1, y) == 255 || cover(x, y + 1) == 255)
                assert_near(at[0] + at[1], 255, 1);
            const uint8_t *shade = pixel(SIDE / 2 + x - 50, SIDE / 2 + y + 20);
            assert_near(shade[2], at[0] + at[1], 64);
        }
}

TEST(text_is_lit_unless_it_asks_not_to_be_and_takes_its_material) {
    begin(1);
    goral_object label = show((goral_text_look){.size = 30}, (goral_object_desc){0});
    goral_light_2d_add(
        scene, label,
        &(goral_light_2d_desc){GORAL_LIGHT_2D_AMBIENT, .color = GORAL_SET({1, 0, 0, 1})});
    render_glyph(30, FT_LOAD_TARGET_LIGHT);
    capture();
    assert_shows_glyph(1, SIDE, SIDE);
    goral_text_look look = goral_text_get_look(scene, label);
    look.unlit = true;
    goral_text_set_look(scene, label, &look);
    goral_shader *shader = goral_shader_create(
        &(goral_shader_desc){.source = "void fragment(inout Fragment f) { f.color.r = 0.0; }"},
        NULL);
    assert_true(goral_material_add(scene, label, &(goral_material_desc){.shader = shader}));
    goral_shader_release(shader);
    capture();
    assert_shows_glyph(1, 0, 0);
    for (int i = 0; i < SIDE * SIDE; i++)
        assert_int_equal(pixel(i % SIDE, i / SIDE)[0], 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(upright_text_has_freetypes_pixels_wherever_it_stands),
        cmocka_unit_test(a_dense_screen_gets_glyphs_of_its_own_size),
        cmocka_unit_test(a_pixel_perfect_camera_shows_whole_pixels),
        cmocka_unit_test(pixelated_text_scales_as_a_sprite_does),
        cmocka_unit_test(turned_text_and_billboards_keep_their_ink_and_place),
        cmocka_unit_test(the_shadow_and_the_outline_lie_under_the_glyph),
        cmocka_unit_test(text_is_lit_unless_it_asks_not_to_be_and_takes_its_material),
    };
    return cmocka_run_group_tests(tests, open_app, close_app);
}

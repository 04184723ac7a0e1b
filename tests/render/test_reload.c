// Reloading, as it is seen in pictures.
#include "assets/scratch_folder.h"
#include "render/darkroom.h"

#include <goral/codecs.h>

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const goral_vec3 origin;
static const goral_sprite_look plain;

static int set_up(void **state) {
    return enter_scratch_folder(state) || open_darkroom(state);
}

static int tear_down(void **state) {
    return close_darkroom(state) || leave_scratch_folder(state);
}

static void paint(const char *path, int32_t width, int32_t height, uint32_t color) {
    uint32_t colors[64];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = color;
    assert_true(goral_image_save_png(image_of(width, height, colors), path, NULL));
}

static void film(const char *path, uint32_t color) {
    goral_gif *gif = goral_gif_create(NULL, NULL);
    assert_true(goral_gif_add(gif, image_of(2, 1, (uint32_t[]){color, color}), 1, NULL) &&
                goral_gif_add(gif, image_of(2, 1, (uint32_t[]){color, WHITE}), 1, NULL) &&
                goral_gif_save(gif, path, NULL));
    goral_gif_destroy(gif);
}

static const goral_sheet *load(const char *path) {
    const goral_sheet *sheet = goral_sheet_load(goral_app_assets(room.app), path, NULL);
    assert_non_null(sheet);
    return sheet;
}

static void reload(void) {
    goral_assets_reload(goral_app_assets(room.app));
    photograph(8, 8);
}

TEST(a_sprite_and_a_sheet_built_in_code_show_the_new_pixels) {
    empty_darkroom(BLACK);
    paint("a.png", 2, 2, RED);
    const goral_sheet *sheet = load("a.png");
    put_sprite(sheet, (goral_vec3){-2, 0, 0}, plain);
    put_sprite(sheet_of(goral_sheet_page(sheet, 0), NULL, 0), origin, plain);
    photograph(8, 8);
    assert_block(RED, 1, 3, 4, 2);
    paint("a.png", 2, 2, GREEN);
    assert_true(goral_app_frame(room.app));
    photograph(8, 8);
    assert_block(RED, 1, 3, 4, 2); // a headless app waits to be told
    reload();
    assert_block(GREEN, 1, 3, 4, 2);
    paint("a.png", 2, 4, BLUE);
    reload();
    assert_block(BLUE, 1, 2, 2, 4);
    assert_block(GREEN, 3, 3, 2, 2);
    assert_string_equal(room.log.text, "");
}

TEST(a_scene_that_was_waiting_catches_up) {
    empty_darkroom(BLACK);
    paint("b.png", 2, 2, RED);
    const goral_sheet *sheet = load("b.png");
    put_sprite(sheet, origin, plain);
    goral_app_set_scene(room.app, NULL);
    paint("b.png", 4, 2, GREEN);
    reload();
    goral_scene_draw_frame(goral_app_scene(room.app), &(goral_frame_draw){.sheet = sheet});
    photograph(8, 8);
    assert_block(GREEN, 2, 3, 4, 2);
    goral_app_set_scene(room.app, room.scene);
    photograph(8, 8);
    assert_block(GREEN, 2, 3, 4, 2);
}

static void assert_every_start_is_passed_over(const char *path, uint32_t old_color) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    room.log = (test_log){0};
    for (off_t size = status.st_size; size-- > 0;) {
        assert_int_equal(truncate(path, size), 0);
        reload();
        assert_int_equal(color_at(3, 3), old_color);
    }
    assert_int_equal(room.log.count, 1);
    assert_contains(room.log.text, path);
}

// One pixel, in rows of four bytes.
static void save_bmp(const char *path, uint32_t color) {
    const uint8_t bytes[58] = {'B',
                               'M',
                               58,
                               [10] = 54,
                               [14] = 40,
                               [18] = 1,
                               [22] = 1,
                               [26] = 1,
                               [28] = 24,
                               [54] = (uint8_t)(color >> 8),
                               (uint8_t)(color >> 16),
                               (uint8_t)(color >> 24)};
    goral_error error;
    assert_true(
        goral_files_write_disk(&(goral_file_write){path, bytes, sizeof bytes, &error}, NULL));
}

static void save_png(const char *path, uint32_t color) {
    paint(path, 1, 1, color);
}

TEST(a_half_written_picture_keeps_the_old_one_with_one_warning) {
    const struct {
        const char *path;
        void (*save)(const char *path, uint32_t color);
    } formats[] = {{"c.png", save_png}, {"c.gif", film}, {"c.bmp", save_bmp}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        empty_darkroom(BLACK);
        formats[i].save(formats[i].path, RED);
        put_sprite(load(formats[i].path), origin, (goral_sprite_look){.pixels_per_unit = 0.25f});
        formats[i].save(formats[i].path, GREEN);
        assert_every_start_is_passed_over(formats[i].path, RED);
        formats[i].save(formats[i].path, GREEN);
        reload();
        assert_int_equal(color_at(3, 3), GREEN);
    }
}

TEST(the_gpu_lets_go_of_old_versions) {
    empty_darkroom(BLACK);
    film("d.gif", BLUE);
    put_sprite(load("d.gif"), origin, (goral_sprite_look){.pixels_per_unit = 0.25f});
    photograph(8, 8);
    photograph(8, 8);
    size_t bytes = goral_renderer_stats(goral_app_renderer(room.app)).resident_bytes;
    for (uint32_t i = 1; i < 8; i++) {
        film("d.gif", i << 28 | BLACK);
        reload();
        assert_int_equal(color_at(3, 4), i << 28 | BLACK);
    }
    assert_int_equal(goral_renderer_stats(goral_app_renderer(room.app)).resident_bytes, bytes);
}

TEST(a_shader_that_is_half_written_or_wrong_leaves_the_last_good_one) {
#define SHADER(parts) \
    "uniform float k; void fragment(inout Fragment f) { f.color = vec4(" parts ", 1.0); }"
    empty_darkroom(BLACK);
    save_text("f.glsl", SHADER("k, 0.0, 0.0"));
    goral_material_desc material = {goral_shader_load(goral_app_assets(room.app), "f.glsl", NULL),
                                    .params = &(goral_material_param){"k", .value.x = 1},
                                    .param_count = 1};
    assert_true(goral_material_add(room.scene, put_block((goral_size){2, 2}, WHITE, origin, plain),
                                   &material));
    photograph(8, 8);
    assert_block(RED, 3, 3, 2, 2);
    save_text("f.glsl", SHADER("0.0, k, 0.0"));
    reload();
    assert_block(GREEN, 3, 3, 2, 2);
    save_text("f.glsl", SHADER("0.0, 0.0, k"));
    assert_every_start_is_passed_over("f.glsl", GREEN);
    save_text("f.glsl", SHADER("0.0, 0.0, k"));
    reload();
    assert_block(BLUE, 3, 3, 2, 2);
    room.log = (test_log){0};
    save_text("f.glsl", "\n" SHADER("0.0, oops, k"));
    reload();
    reload();
    assert_block(BLUE, 3, 3, 2, 2);
    assert_int_equal(room.log.count, 1);
    assert_contains(room.log.text, "f.glsl:2");
}

TEST(readers_that_copy_pixels_run_again) {
    empty_darkroom(BLACK);
    paint("e.png", 2, 2, RED);
    save_text("e.atlas", "e.png\npma: true\nx\nbounds: 0,0,2,2\n");
    save_text("keyed.tsx", "<tileset tilewidth='2' tileheight='2'>"
                           "<image source='e.png' trans='ff00ff'/></tileset>");
    save_text("e.tmx",
              "<map orientation='orthogonal' width='1' height='1' tilewidth='2' "
              "tileheight='2'><tileset firstgid='1' name='things' tilewidth='2' "
              "tileheight='2'><tile id='0'><image source='e.png'/></tile></tileset></map>");
    goral_assets *assets = goral_app_assets(room.app);
    // One at a time, since any one of them has the others read again.
    for (int i = 0; i < 3; i++) {
        const char *path = (const char *[]){"e.atlas", "keyed.tsx", "e.tmx"}[i];
        const goral_sheet *sheet =
            i < 2 ? load(path)
                  : goral_map_describe(goral_map_load(assets, path, NULL))->tilesets[0].sheet;
        put_sprite(sheet, origin, plain);
        uint32_t color = (uint32_t[]){GREEN, BLUE, WHITE}[i];
        paint("e.png", 2, 2, color);
        reload();
        assert_block(color, 3, 3, 2, 2);
        goral_scene_clear(room.scene);
        goral_assets_forget(assets, path);
    }
}

static void copy_file(const char *from, const char *to, size_t most) {
    static char bytes[1 << 20];
    FILE *file = fopen(from, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, most < sizeof bytes ? most : sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    goral_error error;
    assert_true(goral_files_write_disk(&(goral_file_write){to, bytes, size, &error}, NULL));
}

static int32_t width_of_text(const char *font) {
    if (font) {
        goral_text_look look = {goral_font_load(goral_app_assets(room.app), font, NULL), 40,
                                .align = GORAL_ALIGN_CENTER};
        assert_non_null(look.font);
        goral_scene_clear(room.scene);
        assert_true(goral_text_add(room.scene, new_object(room.scene, NULL, no_object),
                                   &(goral_text_desc){"llll", look}));
    }
    photograph(128, 128);
    return extent_of(WHITE).width;
}

TEST(text_takes_a_new_font) {
    const char *narrow = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    const char *wide = "/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf";
    empty_darkroom(BLACK);
    int32_t wanted = width_of_text(wide);
    copy_file(narrow, "f.ttf", SIZE_MAX);
    int32_t before = width_of_text("f.ttf");
    assert_true(before < wanted);
    copy_file(wide, "f.ttf", 100000);
    reload();
    assert_int_equal(width_of_text(NULL), before);
    assert_int_equal(room.log.count, 1);
    copy_file(wide, "f.ttf", SIZE_MAX);
    reload();
    assert_int_equal(width_of_text(NULL), wanted);
}

#define MAP(tiles)                                                                     \
    "<map orientation='orthogonal' width='3' height='1' tilewidth='2' tileheight='2'>" \
    "<tileset firstgid='1' source='t.tsx'/><layer name='ground' width='3' height='1'>" \
    "<data encoding='csv'>" tiles "</data></layer><objectgroup name='things'>"         \
    "<object id='1' template='t.tx' x='0' y='4'/></objectgroup></map>"
#define TILESET(image) \
    "<tileset name='t' tilewidth='2' tileheight='2'><image source='" image "'/></tileset>"
#define TEMPLATE(tile) \
    "<template><tileset firstgid='1' source='t.tsx'/><object gid='" tile "'/></template>"

static void paint_tiles(const char *path, uint32_t a, uint32_t b) {
    assert_true(
        goral_image_save_png(image_of(4, 2, (uint32_t[]){a, a, b, b, a, a, b, b}), path, NULL));
}

// The map's three cells, and then its object.
static void assert_map_after_reload(const uint32_t colors[4]) {
    goral_assets_reload(goral_app_assets(room.app));
    photograph(16, 16);
    for (int32_t i = 0; i < 4; i++)
        assert_int_equal(color_at(8 + i % 3 * 2, 8 + i / 3 * 2), colors[i]);
}

TEST(a_tilemap_follows_each_of_its_files_and_keeps_its_edits) {
    empty_darkroom(BLACK);
    paint_tiles("t.png", RED, GREEN);
    save_text("t.tsx", TILESET("t.png"));
    save_text("t.tx", TEMPLATE("1"));
    save_text("t.tmx", MAP("1,0,0"));
    goral_tilemap_desc desc = {.map = goral_map_load(goral_app_assets(room.app), "t.tmx", NULL)};
    goral_object level = new_object(room.scene, NULL, no_object);
    assert_true(goral_tilemap_add(room.scene, level, &desc) &&
                goral_tilemap_set_tile(room.scene, level, "ground", (goral_point){2, 0}, 2));
    assert_map_after_reload((uint32_t[]){RED, BLACK, GREEN, RED});
    paint_tiles("t.png", BLUE, GREEN);
    assert_map_after_reload((uint32_t[]){BLUE, BLACK, GREEN, BLUE});
    assert_ptr_equal(goral_tilemap_map(room.scene, level), desc.map);
    save_text("t.tmx", MAP("2,1,1"));
    assert_map_after_reload((uint32_t[]){GREEN, BLUE, GREEN, BLUE});
    save_text("t.tx", TEMPLATE("2"));
    assert_map_after_reload((uint32_t[]){GREEN, BLUE, GREEN, GREEN});
    assert_string_equal(room.log.text, "");

    assert_true(goral_tilemap_spawn(room.scene, level, 1).index);
    save_text("t.tsx", TILESET("u.png"));
    assert_map_after_reload((uint32_t[]){GREEN, BLUE, GREEN, GREEN});
    save_text("t.tmx", "<map orientation='ortho");
    paint_tiles("u.png", RED, WHITE);
    assert_map_after_reload((uint32_t[]){GREEN, BLUE, GREEN, GREEN});
    save_text("t.tmx", MAP("1,1,1"));
    assert_map_after_reload((uint32_t[]){RED, RED, WHITE, WHITE});
    assert_int_equal(room.log.count, 1);
    assert_true(goral_scene_save(room.scene, goral_app_assets(room.app), "saved.json", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sprite_and_a_sheet_built_in_code_show_the_new_pixels),
        cmocka_unit_test(a_scene_that_was_waiting_catches_up),
        cmocka_unit_test(a_half_written_picture_keeps_the_old_one_with_one_warning),
        cmocka_unit_test(the_gpu_lets_go_of_old_versions),
        cmocka_unit_test(a_shader_that_is_half_written_or_wrong_leaves_the_last_good_one),
        cmocka_unit_test(readers_that_copy_pixels_run_again),
        cmocka_unit_test(text_takes_a_new_font),
        cmocka_unit_test(a_tilemap_follows_each_of_its_files_and_keeps_its_edits),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}

#include "render/darkroom.h"

darkroom room;

static goral_image *images[64];
static goral_sheet *sheets[64];
static size_t image_count, sheet_count;

int open_darkroom(void **state) {
    (void)state;
    room.app = goral_app_create(
        &(goral_app_desc){.headless = true, .log = test_log_sink(&room.log)}, NULL);
    return !room.app;
}

static void let_go(void) {
    goral_scene_destroy(room.scene);
    while (image_count)
        goral_image_release(images[--image_count]);
    while (sheet_count)
        goral_sheet_release(sheets[--sheet_count]);
}

int close_darkroom(void **state) {
    (void)state;
    let_go();
    goral_image_release(room.picture);
    goral_app_destroy(room.app);
    return 0;
}

void empty_darkroom(uint32_t background) {
    let_go();
    room.log = (test_log){0};
    room.scene = goral_scene_create(&(goral_scene_desc){.log = test_log_sink(&room.log)}, NULL);
    goral_scene_set_settings(
        room.scene, &(goral_scene_settings){.background = GORAL_SET(color_of(background))});
    goral_app_set_scene(room.app, room.scene);
}

goral_color color_of(uint32_t color) {
    return (goral_color){(float)(color >> 24) / 255, (float)(color >> 16 & 255) / 255,
                         (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255};
}

const goral_image *image_of(int32_t width, int32_t height, const uint32_t *colors) {
    static uint8_t bytes[4 * 128 * 128];
    size_t size = 4 * (size_t)width * (size_t)height;
    assert_true(size <= sizeof bytes && image_count < COUNT_OF(images));
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(colors ? colors[i / 4] >> (24 - i % 4 * 8) : 0);
    return images[image_count++] =
               goral_image_create(&(goral_image_desc){{width, height}, .pixels = bytes}, NULL);
}

const goral_sheet *sheet_of(const goral_image *image, const goral_frame *frames, int32_t count) {
    assert_true(sheet_count < COUNT_OF(sheets));
    sheets[sheet_count] = goral_sheet_create(
        &(goral_sheet_desc){.image = image, .frames = frames, .frame_count = count}, NULL);
    assert_non_null(sheets[sheet_count]);
    return sheets[sheet_count++];
}

goral_object put_sprite(const goral_sheet *sheet, goral_vec3 position, goral_sprite_look look) {
    goral_object object =
        goral_object_create(room.scene, &(goral_object_desc){.position = position});
    assert_true(
        goral_sprite_add(room.scene, object, &(goral_sprite_desc){.sheet = sheet, .look = look}));
    return object;
}

goral_object put_block(goral_size size, uint32_t color, goral_vec3 position,
                       goral_sprite_look look) {
    static uint32_t colors[128 * 128];
    for (size_t i = 0; i < COUNT_OF(colors); i++)
        colors[i] = color;
    return put_sprite(sheet_of(image_of(size.width, size.height, colors), NULL, 0), position, look);
}

goral_object put_camera(goral_vec3 position, goral_camera_desc desc) {
    goral_object object =
        goral_object_create(room.scene, &(goral_object_desc){.position = position});
    assert_true(goral_camera_add(room.scene, object, &desc));
    return object;
}

void photograph(int32_t width, int32_t height) {
    goral_error error = {0};
    goral_image_release(room.picture);
    room.picture = goral_app_capture(room.app, (goral_size){width, height}, &error);
    assert_string_equal(error.message, "");
}

uint32_t color_at(int32_t x, int32_t y) {
    const uint8_t *p = goral_image_pixels(room.picture) +
                       4 * ((size_t)y * (size_t)goral_image_size(room.picture).width + (size_t)x);
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

goral_rect extent_of(uint32_t color) {
    goral_size size = goral_image_size(room.picture);
    goral_point least = {size.width, size.height};
    goral_point past = {0};
    for (int32_t i = 0; i < size.width * size.height; i++) {
        goral_point at = {i % size.width, i / size.width};
        if (color_at(at.x, at.y) != color)
            continue;
        least = (goral_point){at.x < least.x ? at.x : least.x, at.y < least.y ? at.y : least.y};
        past = (goral_point){at.x < past.x ? past.x : at.x + 1, at.y + 1};
    }
    return past.y ? (goral_rect){least.x, least.y, past.x - least.x, past.y - least.y}
                  : (goral_rect){0};
}

void check_block(uint32_t color, goral_rect wanted, const char *file, int line) {
    goral_rect got = extent_of(color);
    bool is_full = true;
    for (int32_t i = 0; i < got.width * got.height; i++)
        is_full &= color_at(got.x + i % got.width, got.y + i / got.width) == color;
    if (is_full && memcmp(&got, &wanted, sizeof got) == 0)
        return;
    print_error("%08X spans %d, %d, %dx%d%s\n", color, got.x, got.y, got.width, got.height,
                is_full ? "" : ", with holes");
    _fail(file, line);
}

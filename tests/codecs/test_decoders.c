#include "assets/loading.h"
#include "assets/scratch_folder.h"

#include <goral/codecs.h>

#include <SDL_image.h>
#include <zlib.h>

typedef struct encoded {
    uint8_t bytes[4096];
    size_t size;
} encoded;

static void put_bytes(encoded *file, const void *bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

static void put_big(encoded *file, uint32_t number) {
    for (int shift = 24; shift >= 0; shift -= 8)
        file->bytes[file->size++] = (uint8_t)(number >> shift);
}

static void put_chunk(encoded *file, const char *type, const void *bytes, size_t size) {
    put_big(file, (uint32_t)size);
    put_bytes(file, type, 4);
    put_bytes(file, bytes, size);
    put_big(file, (uint32_t)crc32(0, file->bytes + file->size - size - 4, (uInt)size + 4));
}

typedef struct png_sample {
    uint8_t depth, color_type;
    const char *row; // of two pixels, after its filter byte
    size_t row_size;
    const char *key; // the content of tRNS
    size_t key_size;
    uint32_t want[2];
} png_sample;

static encoded png_of(const png_sample *sample, uint32_t width) {
    encoded file = {0}, header = {0}, row = {.size = 1};
    put_bytes(&file, "\x89PNG\r\n\x1A\n", 8);
    put_big(&header, width);
    put_big(&header, 1);
    put_bytes(&header, (uint8_t[]){sample->depth, sample->color_type, 0, 0, 0}, 5);
    put_chunk(&file, "IHDR", header.bytes, header.size);
    put_chunk(&file, "gAMA", "\0\1\x86\xA0", 4);
    if (sample->color_type == 3)
        put_chunk(&file, "PLTE", "\1\2\3\4\5\6", 6);
    if (sample->key)
        put_chunk(&file, "tRNS", sample->key, sample->key_size);
    put_bytes(&row, sample->row, sample->row_size);
    uint8_t packed[64];
    uLongf size = sizeof packed;
    assert_int_equal(compress(packed, &size, row.bytes, row.size), Z_OK);
    put_chunk(&file, "IDAT", packed, size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}

static const png_sample png_samples[] = {
    {8, 6, "\1\2\3\0\4\5\6\x80", 8, .want = {0x01020300, 0x04050680}},
    {16, 6, "\1\1\2\2\3\3\0\0\xFF\xFF\0\xFF\0\0\x80\x80", 16, .want = {0x01020300, 0xFF010080}},
    {16, 2, "\1\2\3\4\5\6\1\2\3\4\5\7", 12, "\1\2\3\4\5\6", 6, {0x01030500, 0x010305FF}},
    {8, 0, "\x40\x41", 2, "\0\x40", 2, {0x40404000, 0x414141FF}},
    {2, 0, "\x70", 1, .want = {0x555555FF, 0xFFFFFFFF}},
    {1, 3, "\x40", 1, "\x33", 1, {0x01020333, 0x040506FF}},
};

// Two pixels wide, with a version 4 header.
static encoded bmp_of(int32_t height, uint32_t bits, const uint32_t *masks, const void *rows,
                      uint32_t size) {
    uint32_t header[30] = {122 + size,    0,   122, 108, 2, (uint32_t)height, bits << 16 | 1,
                           masks ? 3 : 0, size};
    if (masks)
        memcpy(&header[13], masks, 4 * sizeof *masks);
    encoded file = {"BM", 2};
    put_bytes(&file, header, sizeof header);
    put_bytes(&file, rows, size);
    return file;
}

static encoded plain_bmp(void) {
    return bmp_of(2, 24, NULL, "\1\2\3\4\5\6\0\0\7\10\11\12\13\14\0\0", 16);
}

static encoded orange_jpeg(void) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 24, 10, 24, SDL_PIXELFORMAT_RGB24);
    assert_non_null(surface);
    SDL_FillRect(surface, NULL, SDL_MapRGB(surface->format, 200, 100, 50));
    encoded file = {0};
    SDL_RWops *stream = SDL_RWFromMem(file.bytes, sizeof file.bytes);
    assert_int_equal(IMG_SaveJPG_RW(surface, stream, 0, 95), 0);
    file.size = (size_t)SDL_RWtell(stream);
    SDL_RWclose(stream);
    SDL_FreeSurface(surface);
    return file;
}

static goral_assets *with_file(encoded file, goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = goral_codecs_all(), .allocator = allocator}, NULL);
    if (goral_assets_add_file(assets, "art", file.bytes, file.size, NULL))
        return assets;
    goral_assets_destroy(assets);
    return NULL;
}

static void assert_top_row(encoded file, uint32_t left, uint32_t right) {
    goral_assets *assets = with_file(file, (goral_allocator){0});
    assert_int_equal(frame_pixel(must_load(assets, "art"), 0, 0, 0), left);
    assert_int_equal(frame_pixel(must_load(assets, "art"), 0, 1, 0), right);
    goral_assets_destroy(assets);
}

static void assert_file_refused(encoded file, goral_error_code code, const char *part) {
    goral_assets *assets = with_file(file, (goral_allocator){0});
    assert_refused(assets, "art", code, part);
    goral_assets_destroy(assets);
}

TEST(a_png_of_any_depth_keeps_its_colour_under_alpha_and_has_no_gamma_applied) {
    for (size_t i = 0; i < COUNT_OF(png_samples); i++)
        assert_top_row(png_of(&png_samples[i], 2), png_samples[i].want[0], png_samples[i].want[1]);
}

TEST(a_bmp_is_read_from_either_end_and_with_alpha) {
    assert_top_row(plain_bmp(), 0x090807FF, 0x0C0B0AFF);
    const uint32_t masks[] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    assert_top_row(bmp_of(-2, 32, masks, (uint32_t[]){0x00010203, 0x80040506, 0, 0}, 16),
                   0x01020300, 0x04050680);
}

TEST(narrow_channels_round_to_the_nearest) {
    const uint32_t masks[] = {0xF800, 0x07E0, 0x001F, 0};
    for (uint32_t v = 0; v < 64; v++) {
        uint32_t five = (uint32_t)lround((v & 31) * 255.0 / 31),
                 six = (uint32_t)lround(v * 255.0 / 63);
        const uint16_t row[] = {(uint16_t)(v << 11), (uint16_t)(v << 5)};
        assert_top_row(bmp_of(1, 16, masks, row, 4), five << 24 | 255, six << 16 | 255);
    }
}

TEST(a_jpeg_is_opaque_and_may_have_bytes_after_its_end) {
    encoded file = orange_jpeg();
    put_bytes(&file, "more", 4);
    goral_assets *assets = with_file(file, (goral_allocator){0});
    uint32_t pixel = frame_pixel(must_load(assets, "art"), 0, 23, 9);
    assert_near(pixel >> 24, 200, 3);
    assert_near(pixel >> 16 & 255, 100, 3);
    assert_near(pixel >> 8 & 255, 50, 3);
    assert_int_equal(pixel & 255, 255);
    goral_assets_destroy(assets);
}

static uint8_t *frame_header_of(encoded *jpeg) {
    uint8_t *at = jpeg->bytes;
    while (at[0] != 0xFF || at[1] != 0xC0)
        at++;
    return at;
}

TEST(a_declared_size_past_the_limit_is_refused) {
    assert_file_refused(png_of(&png_samples[0], 2000000000), GORAL_ERROR_LIMIT, "2000000000x1");
    assert_file_refused(bmp_of(INT32_MIN, 24, NULL, "", 0), GORAL_ERROR_LIMIT, "2x2147483648");
    assert_file_refused(bmp_of(0, 24, NULL, "", 0), GORAL_ERROR_FORMAT, "has no pixels");
    encoded jpeg = orange_jpeg();
    frame_header_of(&jpeg)[5] = 0xFF;
    assert_file_refused(jpeg, GORAL_ERROR_LIMIT, "24x65290");
}

TEST(a_cmyk_jpeg_and_an_unknown_format_are_refused) {
    encoded jpeg = orange_jpeg();
    frame_header_of(&jpeg)[9] = 4;
    assert_file_refused(jpeg, GORAL_ERROR_UNSUPPORTED, "CMYK");
    assert_file_refused((encoded){"RIFF\0\0", 6}, GORAL_ERROR_FORMAT, "it is not a PNG, BMP, JPEG");
}

TEST(a_damaged_image_is_an_error_and_never_a_crash) {
    const encoded files[] = {png_of(&png_samples[5], 2), plain_bmp(), orange_jpeg()};
    goral_assets *assets = with_file(files[0], (goral_allocator){0});
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_survives_damage(assets, files[i].bytes, files[i].size, 1000);
    goral_assets_destroy(assets);
}

TEST(a_saved_png_reads_back_the_same) {
    uint8_t pixels[4 * 37 * 11];
    test_random random = {4};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(random_below(&random, 3) ? random_below(&random, 256) : 0);
    goral_image *image = goral_image_create(&(goral_image_desc){{37, 11}, .pixels = pixels}, NULL);
    assert_true(goral_image_save_png(image, "saved.png", NULL));
    goral_error error;
    assert_false(goral_image_save_png(image, "gone/saved.png", &error));
    assert_contains(error.message, "gone/saved.png: ");
    goral_image_release(image);

    SDL_Surface *surface = IMG_Load("saved.png");
    assert_non_null(surface);
    assert_int_equal(surface->format->format, SDL_PIXELFORMAT_RGBA32);
    assert_memory_equal(surface->pixels, pixels, sizeof pixels);
    SDL_FreeSurface(surface);
}

static bool decode_and_save(goral_allocator allocator) {
    const encoded files[] = {png_of(&png_samples[0], 2), plain_bmp(), orange_jpeg()};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(files); i++) {
        goral_assets *assets = with_file(files[i], allocator);
        done = assets && loads_unless_refused(assets, "art") &&
               goral_image_save_png(goral_image_load(assets, "art", NULL), "copy.png", NULL);
        goral_assets_destroy(assets);
    }
    return done;
}

TEST(running_out_of_memory_is_an_error) {
    refuse_each_allocation(decode_and_save);
}

TEST(a_jpeg_of_endless_scans_is_refused) {
    encoded file = {0};
    put_bytes(&file, "\xFF\xD8", 2);
    for (int scan = 0; scan <= 100; scan++)
        put_bytes(&file, "\xFF\xDA\0\2", 4);
    assert_file_refused(file, GORAL_ERROR_LIMIT, "100 scans");
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_png_of_any_depth_keeps_its_colour_under_alpha_and_has_no_gamma_applied),
        cmocka_unit_test(a_bmp_is_read_from_either_end_and_with_alpha),
        cmocka_unit_test(narrow_channels_round_to_the_nearest),
        cmocka_unit_test(a_jpeg_is_opaque_and_may_have_bytes_after_its_end),
        cmocka_unit_test(a_declared_size_past_the_limit_is_refused),
        cmocka_unit_test(a_cmyk_jpeg_and_an_unknown_format_are_refused),
        cmocka_unit_test(a_damaged_image_is_an_error_and_never_a_crash),
        cmocka_unit_test(a_saved_png_reads_back_the_same),
        cmocka_unit_test(running_out_of_memory_is_an_error),
        cmocka_unit_test(a_jpeg_of_endless_scans_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}

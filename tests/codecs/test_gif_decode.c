#include "assets/loading.h"

#include <goral/codecs.h>

#include <gif_lib.h>

enum {
    CLEAR,
    RED,
    GREEN,
    BLUE
};

typedef struct picture {
    goral_rect area;
    const uint8_t *indices; // in the order stored
    int delay, disposal;
    bool interlaced;
} picture;

static uint8_t file[1 << 16];
static size_t file_size;

static int append(GifFileType *gif, const GifByteType *bytes, int size) {
    (void)gif;
    memcpy(file + file_size, bytes, (size_t)size);
    file_size += (size_t)size;
    return size;
}

// `again` below zero writes no count of loops.
static void write_gif(goral_size canvas, int again, const picture *pictures, size_t count,
                      int times) {
    GifColorType colors[] = {{9, 9, 9}, {255, 0, 0}, {0, 255, 0}, {0, 0, 255}};
    file_size = 0;
    GifFileType *gif = EGifOpen(NULL, append, NULL);
    EGifSetGifVersion(gif, true);
    EGifPutScreenDesc(gif, canvas.width, canvas.height, 2, BLUE,
                      &(ColorMapObject){4, 2, false, colors});
    if (again >= 0) {
        EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE);
        EGifPutExtensionBlock(gif, 11, "NETSCAPE2.0");
        EGifPutExtensionBlock(gif, 3, (uint8_t[]){1, (uint8_t)again, 0});
        EGifPutExtensionTrailer(gif);
    }
    for (size_t i = 0; i < count * (size_t)times; i++) {
        const picture *p = &pictures[i % count];
        GifByteType control[4];
        GifPixelType line[64];
        EGifGCBToExtension(&(GraphicsControlBlock){p->disposal, false, p->delay, CLEAR}, control);
        EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
        EGifPutImageDesc(gif, p->area.x, p->area.y, p->area.width, p->area.height, p->interlaced,
                         NULL);
        EGifPutLine(gif, memcpy(line, p->indices, (size_t)p->area.width * (size_t)p->area.height),
                    p->area.width * p->area.height);
    }
    EGifCloseFile(gif, NULL);
}

static goral_assets *assets_with_file(goral_allocator allocator) {
    goral_assets *assets = goral_assets_create(
        &(goral_assets_desc){.codecs = goral_codecs_all(), .allocator = allocator}, NULL);
    if (assets && goral_assets_add_file(assets, "a.gif", file, file_size, NULL))
        return assets;
    goral_assets_destroy(assets);
    return NULL;
}

// A letter a pixel, row after row.
static const char *frame_text(const goral_sheet *sheet, int32_t frame) {
    static char text[65];
    goral_size size = goral_sheet_frame(sheet, frame)->canvas;
    for (int32_t i = 0; i < size.width * size.height; i++) {
        uint32_t color = frame_pixel(sheet, frame, i % size.width, i / size.width);
        text[i] = color == 0xFF0000FF   ? 'r'
                  : color == 0x00FF00FF ? 'g'
                  : color == 0x0000FFFF ? 'b'
                  : color & 0xFF        ? '?'
                                        : '.';
        text[i + 1] = '\0';
    }
    return text;
}

static void write_disposals(int again) {
    const picture pictures[] = {
        {{0, 0, 3, 1}, (const uint8_t[]){RED, RED, RED}, 25, .disposal = DISPOSE_DO_NOT},
        {{1, 0, 3, 1}, (const uint8_t[]){CLEAR, GREEN, GREEN}, 2, .disposal = DISPOSE_PREVIOUS},
        {{0, 0, 2, 1}, (const uint8_t[]){BLUE, CLEAR}, 1, .disposal = DISPOSE_BACKGROUND},
        {{3, 0, 1, 1}, (const uint8_t[]){BLUE}, 300, .disposal = DISPOSAL_UNSPECIFIED},
    };
    write_gif((goral_size){4, 1}, again, pictures, COUNT_OF(pictures), 1);
}

TEST(each_frame_keeps_its_delay_and_is_disposed_of_after_it_is_shown) {
    const char *const wanted[] = {"rrr.", "rrgg", "brr.", "..rb"};
    const double seconds[] = {0.25, 0.02, 0.1, 3};
    for (int again = -1; again <= 2; again++) {
        write_disposals(again);
        goral_assets *assets = assets_with_file((goral_allocator){0});
        const goral_sheet *sheet = must_load(assets, "a.gif");
        for (int32_t i = 0; i < 4; i++) {
            assert_string_equal(frame_text(sheet, i), wanted[i]);
            assert_near(goral_sheet_frame(sheet, i)->duration, seconds[i], 0);
        }
        assert_string_equal(clip_text(sheet, 0), "default: 0 1 2 3");
        assert_int_equal(goral_sheet_clip(sheet, 0)->repeat, again > 0 ? again + 1 : 0);
        goral_assets_destroy(assets);
    }
}

TEST(interlaced_rows_come_back_in_order) {
    // Rows 0 and 8, then 4, then 2 and 6, then the odd ones.
    const uint8_t rows[] = {RED, RED, GREEN, BLUE, BLUE, CLEAR, RED, CLEAR, GREEN};
    write_gif((goral_size){1, 9}, -1, &(picture){{0, 0, 1, 9}, rows, .interlaced = true}, 1, 1);
    goral_assets *assets = assets_with_file((goral_allocator){0});
    assert_string_equal(frame_text(must_load(assets, "a.gif"), 0), "r.brg.bgr");
    assert_int_equal(goral_sheet_clip_count(must_load(assets, "a.gif")), 0);
    goral_assets_destroy(assets);
}

static void assert_gif_refused(goral_size canvas, goral_rect area, int times, goral_error_code code,
                               const char *cause) {
    write_gif(canvas, -1, &(picture){area, .indices = (const uint8_t[]){RED}}, 1, times);
    test_memory memory = {0};
    goral_assets *assets = assets_with_file(test_allocator(&memory));
    size_t before = memory.requests;
    assert_refused(assets, "a.gif", code, cause);
    assert_true(memory.requests - before < 5);
    goral_assets_destroy(assets);
}

TEST(a_wrong_or_oversized_gif_is_refused_before_it_is_drawn) {
    assert_gif_refused((goral_size){2, 2}, (goral_rect){2, 0, 1, 1}, 1, GORAL_ERROR_FORMAT,
                       "within the canvas");
    assert_gif_refused((goral_size){2, 2}, (goral_rect){0, 0, 1, 1}, 0, GORAL_ERROR_FORMAT,
                       "no frames");
    assert_gif_refused((goral_size){65535, 65535}, (goral_rect){0, 0, 1, 1}, 1, GORAL_ERROR_LIMIT,
                       "16384");
    assert_gif_refused((goral_size){4096, 4096}, (goral_rect){0, 0, 1, 1}, 17, GORAL_ERROR_LIMIT,
                       "pixels in all");
}

TEST(a_damaged_gif_loads_or_is_refused_by_name) {
    write_disposals(1);
    goral_assets *assets = assets_with_file((goral_allocator){0});
    assert_survives_damage(assets, file, file_size, 1500);
    goral_assets_destroy(assets);
}

static bool load_with(goral_allocator allocator) {
    goral_assets *assets = assets_with_file(allocator);
    bool loaded = assets && loads_unless_refused(assets, "a.gif");
    goral_assets_destroy(assets);
    return loaded;
}

TEST(running_out_of_memory_leaks_nothing) {
    write_disposals(0);
    refuse_each_allocation(load_with);
}

int main(void) {
    cap_memory();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_frame_keeps_its_delay_and_is_disposed_of_after_it_is_shown),
        cmocka_unit_test(interlaced_rows_come_back_in_order),
        cmocka_unit_test(a_wrong_or_oversized_gif_is_refused_before_it_is_drawn),
        cmocka_unit_test(a_damaged_gif_loads_or_is_refused_by_name),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

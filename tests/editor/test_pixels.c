#include "assets/loading.h"
#include "edits/pixels.h"

#include <stdlib.h>
#include <string.h>

// Rows of one length. A dot is transparent or, in a picture that is `opaque`, magenta.
static goral_image *picture(const char *rows, int32_t width, bool opaque) {
    uint8_t pixels[1024];
    size_t count = strlen(rows);
    for (size_t i = 0; i < count; i++)
        memcpy(pixels + 4 * i,
               rows[i] == '.' ? (uint8_t[]){255, 0, 255, opaque ? 255 : 0}
                              : (uint8_t[]){9, 9, 9, 255},
               4);
    return goral_image_create(
        &(goral_image_desc){.size = {width, (int32_t)count / width}, .pixels = pixels}, NULL);
}

// clang-format off
static const char atlas[] = ".......#...."
                            ".##....#...#"
                            ".#.#...#.#.."
                            "............"
                            "............"
                            "....##......";
// clang-format on

TEST(islands_come_row_by_row_and_near_ones_are_joined) {
    for (int opaque = 0; opaque < 2; opaque++) {
        goral_image *image = picture(atlas, 12, opaque);
        ed_found apart = ed_find_islands(image, 0), joined = ed_find_islands(image, 1);
        assert_int_equal(apart.count, 5);
        assert_int_equal(joined.count, 3);
        assert_rect(joined.items[0], 1, 1, 3, 2);
        assert_rect(joined.items[1], 7, 0, 5, 3);
        assert_rect(joined.items[2], 4, 5, 2, 1);
        assert_memory_equal(joined.rows, ((int32_t[]){0, 0, 1}), 3 * sizeof(int32_t));
        free(apart.items);
        free(joined.items);
        goral_image_release(image);
    }
}

TEST(a_grid_leaves_out_its_empty_cells) {
    goral_image *image = picture(atlas, 12, false);
    ed_found found = ed_find_cells(image, &(goral_grid){.cell = {3, 3}, .spacing = {1, 0}});
    assert_int_equal(found.count, 3);
    assert_rect(found.items[0], 0, 0, 3, 3);
    assert_rect(found.items[1], 8, 0, 3, 3);
    assert_rect(found.items[2], 4, 3, 3, 3);
    free(found.items);
    goral_image_release(image);
}

TEST(noise_is_refused) {
    enum {
        SIDE = 600
    };
    static uint8_t pixels[SIDE * SIDE * 4];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[4 * i + 3] = i % 3 == 0 && i / SIDE % 3 == 0;
    goral_image *image =
        goral_image_create(&(goral_image_desc){.size = {SIDE, SIDE}, .pixels = pixels}, NULL);
    ed_found found = ed_find_islands(image, 0);
    assert_true(found.is_too_many && found.count == 0);
    free(found.items);
    goral_image_release(image);
}

TEST(landmarks_are_the_same_however_a_frame_is_packed) {
    // clang-format off
    goral_image *image = picture("##"
                                 "#."
                                 "#."
                                 "#.", 2, false);
    goral_image *turned = picture("#####..."
                                  "...#####", 8, false);
    // clang-format on
    const goral_frame frames[] = {{.rect = {0, 0, 2, 4}},
                                  {.rect = {0, 0, 2, 4}, .rotation = 90, .page = 1},
                                  {.rect = {4, 0, 2, 4}, .rotation = -90, .page = 1}};
    goral_sheet *sheet =
        goral_sheet_create(&(goral_sheet_desc){.image = image,
                                               .pages = (const goral_image *[]){turned},
                                               .page_count = 1,
                                               .frames = frames,
                                               .frame_count = 3},
                           NULL);
    for (int32_t i = 0; i < 3; i++) {
        goral_vec2 feet, centre;
        assert_true(ed_find_landmark(sheet, i, ED_FEET, &feet) &&
                    ed_find_landmark(sheet, i, ED_CENTRE, &centre));
        assert_near(feet.x, -0.5, 1e-6);
        assert_near(feet.y, 2, 1e-6);
        assert_near(centre.x, -0.3, 1e-6);
        assert_near(centre.y, -0.3, 1e-6);
    }
    goral_sheet_release(sheet);
    goral_image_release(image);
    goral_image_release(turned);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(islands_come_row_by_row_and_near_ones_are_joined),
        cmocka_unit_test(a_grid_leaves_out_its_empty_cells),
        cmocka_unit_test(noise_is_refused),
        cmocka_unit_test(landmarks_are_the_same_however_a_frame_is_packed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

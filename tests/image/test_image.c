#include "support/testing.h"

#include <goral/image.h>

TEST(rows_are_copied_without_their_gaps) {
    const uint8_t pixels[] = {1, 2, 3, 4, 0, 0, 5, 6, 7, 8};
    goral_image *image = goral_image_create(
        &(goral_image_desc){.size = {1, 2}, .pixels = pixels, .stride = 6}, NULL);
    assert_memory_equal(goral_image_pixels(image), ((uint8_t[]){1, 2, 3, 4, 5, 6, 7, 8}), 8);
    goral_image_release(image);
}

TEST(an_image_lasts_until_its_last_owner_lets_go) {
    test_memory memory = {0};
    goral_image *image = goral_image_create(
        &(goral_image_desc){.size = {2, 2}, .allocator = test_allocator(&memory)}, NULL);
    goral_image *again = goral_image_retain(image);
    goral_image_release(image);
    assert_int_equal(goral_image_size(again).width, 2);
    goral_image_release(again);
    assert_int_equal(memory.live_bytes, 0);
}

TEST(a_size_past_the_limits_is_refused_before_anything_is_allocated) {
    const goral_size sizes[] = {{0, 1}, {1, -1}, {16385, 1}, {8193, 8192}, {INT32_MAX, INT32_MAX}};
    test_memory memory = {0};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        goral_error error;
        assert_null(goral_image_create(
            &(goral_image_desc){.size = sizes[i], .allocator = test_allocator(&memory)}, &error));
        assert_int_equal(error.code, i < 2 ? GORAL_ERROR_ARGUMENT : GORAL_ERROR_LIMIT);
    }
    assert_int_equal(memory.requests, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_are_copied_without_their_gaps),
        cmocka_unit_test(an_image_lasts_until_its_last_owner_lets_go),
        cmocka_unit_test(a_size_past_the_limits_is_refused_before_anything_is_allocated),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

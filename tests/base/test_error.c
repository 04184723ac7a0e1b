#include "base/error.h"
#include "support/testing.h"

TEST(a_prefix_says_where_and_leaves_the_cause_as_text) {
    goral_error error;
    assert_false(gr_fail(&error, GORAL_ERROR_FORMAT, "%s", "100%s wrong"));
    gr_error_prefix(&error, "%s:%d", "a.json", 3);
    assert_int_equal(error.code, GORAL_ERROR_FORMAT);
    assert_string_equal(error.message, "a.json:3: 100%s wrong");
}

TEST(a_long_message_is_cut_between_characters) {
    for (int lead = 0; lead < 3; lead++) {
        goral_error error;
        gr_error_set(&error, GORAL_ERROR_IO, "%.*s", lead, "xx");
        for (int i = 0; i < 400; i++)
            gr_error_append(&error, "%s", "산");
        size_t korean_bytes = strcspn(error.message, ".") - (size_t)lead;
        assert_true(korean_bytes > 1000);
        assert_int_equal(korean_bytes % 3, 0);
    }
}

TEST(a_warning_reaches_the_sink) {
    test_log log = {0};
    goral_log sink = test_log_sink(&log);
    gr_warn(&sink, "%d frames", 2);
    assert_string_equal(log.text, "2 frames\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_prefix_says_where_and_leaves_the_cause_as_text),
        cmocka_unit_test(a_long_message_is_cut_between_characters),
        cmocka_unit_test(a_warning_reaches_the_sink),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

// Stands in for cmocka on Windows, where Debian has no build of it. It has only what the core's
// tests use, and the two calls of POSIX that they make.
#ifndef TESTS_SUPPORT_WINDOWS_CMOCKA_H
#define TESTS_SUPPORT_WINDOWS_CMOCKA_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

#define cmocka_unit_test(function) \
    { #function, function }

// Gives zero if all pass. The first failure ends the program, with status 1.
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    run_tests(tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **state),
              int (*tear_down)(void **state));

// A name, or the start of one and a star. Null is every test.
void cmocka_set_test_filter(const char *pattern);

#define print_error(...) fprintf(stderr, __VA_ARGS__)
// NOLINTNEXTLINE(clang-diagnostic-reserved-macro-identifier): it is cmocka's name
#define _fail stop_tests
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), stop_tests(__FILE__, __LINE__))

#define assert_true(condition) check_that(condition, #condition, __FILE__, __LINE__)
#define assert_false(condition) check_that(!(condition), "not " #condition, __FILE__, __LINE__)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) \
    check_integers((uint64_t)(a), (uint64_t)(b), true, __FILE__, __LINE__)
#define assert_int_not_equal(a, b) \
    check_integers((uint64_t)(a), (uint64_t)(b), false, __FILE__, __LINE__)
#define assert_in_range(value, least, most) \
    check_range((uint64_t)(value), (uint64_t)(least), (uint64_t)(most), __FILE__, __LINE__)
#define assert_string_equal(a, b) check_strings(a, b, __FILE__, __LINE__)
#define assert_memory_equal(a, b, size) check_bytes(a, b, size, __FILE__, __LINE__)

void stop_tests(const char *file, int line);
void check_that(bool holds, const char *text, const char *file, int line);
void check_integers(uint64_t a, uint64_t b, bool equal, const char *file, int line);
void check_range(uint64_t value, uint64_t least, uint64_t most, const char *file, int line);
void check_strings(const char *a, const char *b, const char *file, int line);
void check_bytes(const void *a, const void *b, size_t size, const char *file, int line);

#define setenv(name, value, replace) _putenv_s(name, value)
#define unsetenv(name) _putenv_s(name, "")

#endif

// Runs tests and reports their failures, in place of cmocka.
#include "cmocka.h"

#include <inttypes.h>
#include <string.h>

static const char *filter;

void cmocka_set_test_filter(const char *pattern) {
    filter = pattern;
}

static bool is_chosen(const char *name) {
    if (!filter)
        return true;
    size_t length = strcspn(filter, "*");
    return strncmp(name, filter, length) == 0 && (filter[length] || !name[length]);
}

int run_tests(const struct CMUnitTest *tests, size_t count, int (*set_up)(void **state),
              int (*tear_down)(void **state)) {
    void *state = NULL;
    if (set_up && set_up(&state))
        return 1;
    for (size_t i = 0; i < count; i++) {
        if (!is_chosen(tests[i].name))
            continue;
        print_error("%s\n", tests[i].name);
        tests[i].run(&state);
    }
    return tear_down && tear_down(&state);
}

void stop_tests(const char *file, int line) {
    print_error("%s:%d: failed\n", file, line);
    exit(1);
}

void check_that(bool holds, const char *text, const char *file, int line) {
    if (holds)
        return;
    print_error("wanted %s\n", text);
    stop_tests(file, line);
}

void check_integers(uint64_t a, uint64_t b, bool equal, const char *file, int line) {
    if ((a == b) == equal)
        return;
    print_error("wanted %" PRId64 " %s %" PRId64 "\n", (int64_t)a, equal ? "==" : "!=", (int64_t)b);
    stop_tests(file, line);
}

void check_range(uint64_t value, uint64_t least, uint64_t most, const char *file, int line) {
    if (value >= least && value <= most)
        return;
    print_error("wanted %" PRIu64 " from %" PRIu64 " to %" PRIu64 "\n", value, least, most);
    stop_tests(file, line);
}

void check_strings(const char *a, const char *b, const char *file, int line) {
    if (strcmp(a, b) == 0)
        return;
    print_error("wanted \"%s\" to be \"%s\"\n", a, b);
    stop_tests(file, line);
}

void check_bytes(const void *a, const void *b, size_t size, const char *file, int line) {
    check_that(size == 0 || memcmp(a, b, size) == 0, "the same bytes", file, line);
}

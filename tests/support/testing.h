// What every test uses: cmocka, seeded random numbers, and hooks that watch memory and the log.
#ifndef TESTS_SUPPORT_TESTING_H
#define TESTS_SUPPORT_TESTING_H

#include <goral/base.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// cmocka's failures do not return, which its header does not tell the static analyser.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#define assert_true(condition) ((condition) ? (void)0 : abort())
#define assert_non_null(pointer) assert_true(pointer)
#endif

#define assert_near(got, want, tolerance) \
    check_near((double)(got), (double)(want), (double)(tolerance), __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

void check_near(double got, double want, double tolerance, const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

// Any seed will do: `test_random random = {1};`.
typedef struct test_random {
    uint64_t state;
} test_random;

uint32_t random_below(test_random *random, uint32_t limit);
float random_between(test_random *random, float low, float high);

// Counts what passes through an allocator, checks the sizes given back, and refuses on request.
typedef struct test_memory {
    size_t live_bytes;
    size_t requests;  // to allocate or resize, so far
    size_t refuse_at; // the number of the one request to refuse, from 1; zero for none
} test_memory;

goral_allocator test_allocator(test_memory *memory);

// Runs `attempt` with each of its allocations refused in turn, and then with none. It must free
// all that it made, and return whether it succeeded.
void refuse_each_allocation(bool (*attempt)(goral_allocator allocator));

// Collects messages, one a line.
typedef struct test_log {
    int count;
    char text[8192];
} test_log;

goral_log test_log_sink(test_log *log);

#endif

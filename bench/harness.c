// Timing, random numbers and memory counting for the workloads.
#include "harness.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    WALL_RUNS = 10
};

static double ms_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double bench_cpu_ms(void) {
    return ms_on(CLOCK_THREAD_CPUTIME_ID);
}

bool bench_has_peers(void) {
    return !getenv("GORAL_BENCH_ALONE");
}

static double time_run(const bench_side *side, int calls, clockid_t clock) {
    if (side->enter)
        side->enter(side->data);
    double start = ms_on(clock);
    for (int i = 0; i < calls; i++)
        side->work(side->data);
    return (ms_on(clock) - start) / calls;
}

static int compare_doubles(const void *a, const void *b) {
    double left = *(const double *)a;
    double right = *(const double *)b;
    return (left > right) - (left < right);
}

void bench_compare(bench_side *sides, int side_count, int calls) {
    for (int side = 0; side < side_count; side++)
        time_run(&sides[side], calls, CLOCK_THREAD_CPUTIME_ID);
    for (int run = 0; run < BENCH_RUNS; run++)
        for (int side = 0; side < side_count; side++)
            sides[side].times[run] = time_run(&sides[side], calls, CLOCK_THREAD_CPUTIME_ID);
    for (int side = 0; side < side_count; side++) {
        qsort(sides[side].times, BENCH_RUNS, sizeof sides[side].times[0], compare_doubles);
        sides[side].ms = sides[side].times[BENCH_RUNS / 2];
    }
}

double bench_gain(const bench_side *alone, const bench_side *shared, int calls) {
    double best_alone = INFINITY, best_shared = INFINITY;
    for (int run = 0; run < WALL_RUNS; run++) {
        best_alone = fmin(best_alone, time_run(alone, calls, CLOCK_MONOTONIC));
        best_shared = fmin(best_shared, time_run(shared, calls, CLOCK_MONOTONIC));
    }
    return best_alone / best_shared;
}

void bench_use_idle_driver(void) {
    setenv("GALLIUM_NOOP", "1", true);
    setenv("GALLIUM_THREAD", "0", true);
}

float bench_random(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return (float)(*state >> 8) / (float)(1 << 24);
}

static void *count_and_resize(const goral_allocation *request, void *context) {
    void *memory = NULL;
    if (request->new_size)
        memory = realloc(request->memory, request->new_size);
    else
        free(request->memory);
    if (memory || !request->new_size)
        *(size_t *)context += request->new_size - request->old_size;
    return memory;
}

goral_allocator bench_counting_allocator(size_t *live_bytes) {
    return (goral_allocator){count_and_resize, live_bytes};
}

bool bench_fail(goral_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    error->code = GORAL_ERROR_DEVICE;
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
    return false;
}

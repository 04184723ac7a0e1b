// What a workload is, and how it is timed.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include <goral/base.h>

enum {
    BENCH_MOST_PEERS = 4,
    BENCH_MOST_DETAILS = 16
};

typedef struct bench_figure {
    const char *name;
    double value;
} bench_figure;

// Lists end at the first figure with no name.
typedef struct bench_result {
    double ms;
    double bytes_each;                        // zero if memory is not part of the workload
    bench_figure peers[BENCH_MOST_PEERS];     // ms; the first is the one that the target is against
    bench_figure details[BENCH_MOST_DETAILS]; // anything else worth reporting
} bench_result;

// A workload runs at `scale` times its usual count, checks every side's result, and returns false
// with the cause if one is wrong.
bool bench_sprites(int scale, bench_result *result, goral_error *error);
bool bench_sprites_still(int scale, bench_result *result, goral_error *error);
bool bench_tiles(int scale, bench_result *result, goral_error *error);
bool bench_cull(int scale, bench_result *result, goral_error *error);
bool bench_cull_moving(int scale, bench_result *result, goral_error *error);
bool bench_cull_sprites(int scale, bench_result *result, goral_error *error);
bool bench_pick(int scale, bench_result *result, goral_error *error);
bool bench_characters(int scale, bench_result *result, goral_error *error);
bool bench_characters_random(int scale, bench_result *result, goral_error *error);
bool bench_characters_scene(int scale, bench_result *result, goral_error *error);
bool bench_pyramid(int scale, bench_result *result, goral_error *error);
bool bench_pile(int scale, bench_result *result, goral_error *error);
bool bench_ragdolls(int scale, bench_result *result, goral_error *error);
bool bench_walkers(int scale, bench_result *result, goral_error *error);
bool bench_rewind(int scale, bench_result *result, goral_error *error);
bool bench_math(int scale, bench_result *result, goral_error *error);

enum {
    BENCH_RUNS = 15
};

typedef struct bench_side {
    void (*enter)(void *data); // before each run, and not timed; may be null
    void (*work)(void *data);
    void *data;
    double ms; // the result: thread CPU time of one call, the median of the runs
    double times[BENCH_RUNS];
} bench_side;

// Of this thread, so far.
double bench_cpu_ms(void);

// The physics workloads' peers take minutes, and GORAL_BENCH_ALONE=1 leaves them out.
bool bench_has_peers(void);

// The sides take turns. After one run to warm up, each has BENCH_RUNS runs of `calls` calls.
void bench_compare(bench_side *sides, int side_count, int calls);

// How many times as fast `shared` is as `alone`, in wall time: each the best of ten runs, in turn.
double bench_gain(const bench_side *alone, const bench_side *shared, int calls);

// A driver that does nothing leaves only the CPU's side; a software rasteriser would hide it.
void bench_use_idle_driver(void);

// Uniform in [0, 1). Start `state` at BENCH_SEED.
enum {
    BENCH_SEED = 12345
};
float bench_random(uint32_t *state);

// Keeps `*live_bytes` at what is allocated through it.
goral_allocator bench_counting_allocator(size_t *live_bytes);

// Fills in the error, and is false.
__attribute__((format(printf, 2, 3))) bool bench_fail(goral_error *error, const char *format, ...);

#endif

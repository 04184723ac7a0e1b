// goral-bench: runs workloads beside their peers, and prints a table or JSON.
#include "harness.h"

#include <goral/math.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct workload {
    const char *name;
    bool (*run)(int scale, bench_result *result, goral_error *error);
    double target; // times as fast as the first peer
} workload;

static const workload workloads[] = {
    {"sprites", bench_sprites, 3},
    {"sprites-still", bench_sprites_still, 10},
    {"tiles", bench_tiles, 1 / 1.5},
    {"math", bench_math, 2},
    {"cull", bench_cull, 5},
    {"cull-moving", bench_cull_moving, 1},
    {"cull-sprites", bench_cull_sprites, 0.1},
    {"pick", bench_pick, 200},
    {"characters", bench_characters, 3},
    {"characters-random", bench_characters_random, 3},
    {"characters-scene", bench_characters_scene, 3},
    {"pyramid", bench_pyramid, 2.6},
    {"pile", bench_pile, 3.2},
    {"ragdolls", bench_ragdolls, 1.2},
    {"walkers", bench_walkers, 0.1},
    {"rewind", bench_rewind, 1},
};
enum {
    WORKLOAD_COUNT = sizeof workloads / sizeof workloads[0],
    LARGEST_SCALE = 10
};

static void print_json_figures(const char *key, const bench_figure *figures, int most) {
    printf(", \"%s\": {", key);
    for (int i = 0; i < most && figures[i].name; i++)
        printf("%s\"%s\": %.4g", i ? ", " : "", figures[i].name, figures[i].value);
    printf("}");
}

static void print_json(const workload *work, const bench_result *result) {
    printf("{\"name\": \"%s\", \"ms\": %.4g", work->name, result->ms);
    if (result->bytes_each > 0)
        printf(", \"bytes_each\": %.0f", result->bytes_each);
    print_json_figures("peers", result->peers, BENCH_MOST_PEERS);
    print_json_figures("details", result->details, BENCH_MOST_DETAILS);
    printf("}\n");
}

static void print_rows(const workload *work, const bench_result *result) {
    if (!result->peers->name)
        printf("%-17s %9.4f\n", work->name, result->ms);
    for (int i = 0; i < BENCH_MOST_PEERS && result->peers[i].name; i++) {
        const bench_figure *peer = &result->peers[i];
        printf("%-17s %9.4f  %-13s %9.4f %6.1fx", work->name, result->ms, peer->name, peer->value,
               peer->value / result->ms);
        if (i == 0)
            printf(" %6.3gx", work->target);
        if (i == 0 && result->bytes_each > 0)
            printf(" %11.0f", result->bytes_each);
        printf("\n");
    }
}

static int usage(FILE *to, int status) {
    (void)fprintf(to,
                  "usage: goral-bench [NAME] [--json] [--scale 1..%d]\nworkloads:", LARGEST_SCALE);
    for (int i = 0; i < WORKLOAD_COUNT; i++)
        (void)fprintf(to, " %s", workloads[i].name);
    (void)fprintf(to, "\n");
    return status;
}

static const workload *find_workload(const char *name) {
    for (int i = 0; i < WORKLOAD_COUNT; i++)
        if (strcmp(workloads[i].name, name) == 0)
            return &workloads[i];
    return NULL;
}

int main(int argc, char **argv) {
    const workload *only = NULL;
    bool json = false;
    long scale = 1;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0)
            return usage(stdout, 0);
        if (strcmp(argv[i], "--json") == 0)
            json = true;
        else if (strcmp(argv[i], "--scale") == 0 && i + 1 < argc)
            scale = strtol(argv[++i], NULL, 10);
        else if (!only && find_workload(argv[i]))
            only = find_workload(argv[i]);
        else
            return usage(stderr, 2);
    }
    if (scale < 1 || scale > LARGEST_SCALE)
        return usage(stderr, 2);

    if (!json)
        printf("%-17s %9s  %-13s %9s %7s %7s %11s   (%s)\n", "workload", "goral ms", "peer",
               "peer ms", "ratio", "target", "bytes each", goral_simd_name());
    for (const workload *work = workloads; work < workloads + WORKLOAD_COUNT; work++) {
        if (only && work != only)
            continue;
        bench_result result = {0};
        goral_error error;
        if (!work->run((int)scale, &result, &error)) {
            (void)fprintf(stderr, "%s: %s\n", work->name, error.message);
            return 1;
        }
        (json ? print_json : print_rows)(work, &result);
        (void)fflush(stdout);
    }
    return 0;
}

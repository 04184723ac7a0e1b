#include "base/jobs.h"
#include "support/testing.h"

enum {
    TASKS = 97
};

static void count_run(uint32_t index, void *data) {
    ((int *)data)[index]++;
}

TEST(each_task_runs_once_on_any_number_of_threads) {
    for (int threads = 0; threads <= 5; threads++) {
        goral_thread_pool *pool =
            goral_thread_pool_create(&(goral_thread_pool_desc){.threads = threads}, NULL);
        assert_non_null(pool);
        goral_jobs jobs = goral_thread_pool_jobs(pool);
        int runs[TASKS] = {0};
        for (int round = 1; round <= 300; round++) {
            gr_jobs_run(&jobs, &(goral_job){count_run, runs, TASKS});
            for (int i = 0; i < TASKS; i++)
                assert_int_equal(runs[i], round);
        }
        goral_thread_pool_destroy(pool);
    }
}

typedef struct nested {
    goral_jobs jobs;
    int runs[TASKS][TASKS];
} nested;

static void run_inner_job(uint32_t index, void *data) {
    nested *outer = data;
    gr_jobs_run(&outer->jobs, &(goral_job){count_run, outer->runs[index], TASKS});
}

TEST(a_task_may_run_a_job_on_its_own_pool) {
    goral_thread_pool *pool =
        goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 3}, NULL);
    nested outer = {.jobs = goral_thread_pool_jobs(pool)};
    gr_jobs_run(&outer.jobs, &(goral_job){run_inner_job, &outer, TASKS});
    for (int i = 0; i < TASKS * TASKS; i++)
        assert_int_equal(outer.runs[i / TASKS][i % TASKS], 1);
    goral_thread_pool_destroy(pool);
}

TEST(too_many_threads_are_refused) {
    goral_error error;
    assert_null(goral_thread_pool_create(&(goral_thread_pool_desc){.threads = 257}, &error));
    assert_contains(error.message, "256");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_task_runs_once_on_any_number_of_threads),
        cmocka_unit_test(a_task_may_run_a_job_on_its_own_pool),
        cmocka_unit_test(too_many_threads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

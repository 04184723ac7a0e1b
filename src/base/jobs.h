// Running a job through an instance's hook.
#ifndef GR_BASE_JOBS_H
#define GR_BASE_JOBS_H

#include <goral/base.h>

static inline void gr_jobs_run(const goral_jobs *jobs, const goral_job *job) {
    if (jobs->run && job->count > 1) {
        jobs->run(job, jobs->context);
        return;
    }
    for (uint32_t i = 0; i < job->count; i++)
        job->task(i, job->data);
}

typedef void gr_range_task(void *data, uint32_t first, uint32_t end);

typedef struct gr_ranges {
    gr_range_task *task;
    void *data;
    uint64_t count, tasks;
} gr_ranges;

static inline void gr_run_range(uint32_t index, void *data) {
    const gr_ranges *r = data;
    r->task(r->data, (uint32_t)(r->count * index / r->tasks),
            (uint32_t)(r->count * (index + 1) / r->tasks));
}

// Shares items 0 to `count` - 1 out in runs of at least `grain`.
static inline void gr_jobs_spread(const goral_jobs *jobs, uint32_t count, uint32_t grain,
                                  gr_range_task *task, void *data) {
    enum {
        MOST_TASKS = 64
    };
    uint32_t tasks = count / grain < MOST_TASKS ? count / grain : MOST_TASKS;
    if (jobs->run && tasks > 1)
        jobs->run(&(goral_job){gr_run_range, &(gr_ranges){task, data, count, tasks}, tasks},
                  jobs->context);
    else if (count)
        task(data, 0, count);
}

#endif

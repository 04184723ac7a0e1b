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

#endif

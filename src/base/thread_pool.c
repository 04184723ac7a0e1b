// The built-in scheduler: workers sleep until a job is posted, then draw tasks from one counter
// together with the thread that posted it.
#include "base/error.h"
#include "base/jobs.h"
#include "base/memory.h"

#include <pthread.h>
#include <stdatomic.h>

enum {
    MOST_THREADS = 256
};

struct goral_thread_pool {
    goral_allocator allocator;
    atomic_bool busy;
    atomic_uint_fast64_t next_task;

    pthread_mutex_t lock; // guards the rest
    pthread_cond_t posted, drained;
    const goral_job *job; // null once every task has been drawn
    uint64_t jobs_posted;
    int32_t working; // workers that may still be inside the job
    bool closing;

    int32_t worker_count;
    pthread_t workers[MOST_THREADS - 1];
};

static void draw_tasks(goral_thread_pool *pool, const goral_job *job) {
    for (;;) {
        uint64_t task = atomic_fetch_add_explicit(&pool->next_task, 1, memory_order_relaxed);
        if (task >= job->count)
            return;
        job->task((uint32_t)task, job->data);
    }
}

static void *work(void *context) {
    goral_thread_pool *pool = context;
    uint64_t seen = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        if (!pool->job || seen == pool->jobs_posted) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        const goral_job *job = pool->job;
        seen = pool->jobs_posted;
        pool->working++;
        pthread_mutex_unlock(&pool->lock);
        draw_tasks(pool, job);
        pthread_mutex_lock(&pool->lock);
        if (--pool->working == 0)
            pthread_cond_signal(&pool->drained);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void run(const goral_job *job, void *context) {
    goral_thread_pool *pool = context;
    if (atomic_exchange(&pool->busy, true)) {
        gr_jobs_run(&(goral_jobs){0}, job);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    atomic_store(&pool->next_task, 0);
    pool->job = job;
    pool->jobs_posted++;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);

    draw_tasks(pool, job);

    pthread_mutex_lock(&pool->lock);
    pool->job = NULL;
    while (pool->working > 0)
        pthread_cond_wait(&pool->drained, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
    atomic_store(&pool->busy, false);
}

goral_thread_pool *goral_thread_pool_create(const goral_thread_pool_desc *desc,
                                            goral_error *error) {
    goral_thread_pool_desc d = desc ? *desc : (goral_thread_pool_desc){0};
    if (d.threads < 0 || d.threads > MOST_THREADS) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "threads is %d; it must be 1 to %d", d.threads,
                     MOST_THREADS);
        return NULL;
    }
    goral_thread_pool *pool = gr_allocate(&d.allocator, sizeof *pool);
    if (!pool) {
        gr_out_of_memory(error);
        return NULL;
    }
    pool->allocator = d.allocator;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->drained, NULL);
    for (; pool->worker_count < d.threads - 1; pool->worker_count++) {
        if (pthread_create(&pool->workers[pool->worker_count], NULL, work, pool) != 0) {
            gr_error_set(error, GORAL_ERROR_DEVICE, "the system refused to start %d threads",
                         d.threads);
            goral_thread_pool_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void goral_thread_pool_destroy(goral_thread_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->posted);
    pthread_mutex_unlock(&pool->lock);
    for (int32_t i = 0; i < pool->worker_count; i++)
        pthread_join(pool->workers[i], NULL);
    pthread_cond_destroy(&pool->drained);
    pthread_cond_destroy(&pool->posted);
    pthread_mutex_destroy(&pool->lock);
    goral_allocator allocator = pool->allocator;
    gr_free(&allocator, pool, sizeof *pool);
}

goral_jobs goral_thread_pool_jobs(goral_thread_pool *pool) {
    return pool && pool->worker_count ? (goral_jobs){run, pool} : (goral_jobs){0};
}

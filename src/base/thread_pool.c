// The built-in scheduler. Each thread, the poster among them, has a share of a job's tasks, which
// is the same share each time and so is still in its cache. It helps with the others' afterwards.
// A step posts many short jobs, so a thread that has to wait spins for a moment before it sleeps.
#include "base/error.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "base/threads.h"

#include <stdatomic.h>

enum {
    MOST_THREADS = 256,
    SPINS = 4000, // about a tenth of a millisecond
};

typedef struct share {
    atomic_uint_fast64_t next;
    uint64_t end;
    goral_thread_pool *pool;
    gr_thread thread;
    char apart[GR_CACHE_LINE];
} share;

struct goral_thread_pool {
    goral_allocator allocator;
    size_t size;
    int32_t worker_count;
    atomic_bool busy;

    _Atomic(const goral_job *) job; // null once every task has been drawn
    atomic_uint_fast64_t jobs_posted;
    atomic_int working; // workers that may still be inside the job
    atomic_int sleepers;
    atomic_bool closing;

    gr_monitor monitor;
    char apart[GR_CACHE_LINE];
    share shares[]; // the poster's, and then each worker's
};

static void relax(void) {
#if defined(__x86_64__) || defined(__i386__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

static bool has_news(goral_thread_pool *pool, uint64_t seen) {
    return atomic_load(&pool->jobs_posted) != seen;
}

static bool is_drained(goral_thread_pool *pool, uint64_t unused) {
    (void)unused;
    return atomic_load(&pool->working) == 0;
}

static void await(goral_thread_pool *pool, bool (*holds)(goral_thread_pool *, uint64_t),
                  uint64_t value) {
    for (int i = 0; i < SPINS; i++, relax())
        if (holds(pool, value))
            return;
    gr_monitor_enter(&pool->monitor);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!holds(pool, value))
        gr_monitor_wait(&pool->monitor);
    atomic_fetch_sub(&pool->sleepers, 1);
    gr_monitor_leave(&pool->monitor);
}

static void announce(goral_thread_pool *pool) {
    if (!atomic_load(&pool->sleepers))
        return;
    gr_monitor_enter(&pool->monitor);
    gr_monitor_wake_all(&pool->monitor);
    gr_monitor_leave(&pool->monitor);
}

static void draw_tasks(goral_thread_pool *pool, const goral_job *job, int32_t own) {
    int32_t threads = pool->worker_count + 1;
    for (int32_t i = 0; i < threads; i++) {
        share *from = &pool->shares[(own + i) % threads];
        for (;;) {
            uint64_t task = atomic_fetch_add_explicit(&from->next, 1, memory_order_relaxed);
            if (task >= from->end)
                break;
            job->task((uint32_t)task, job->data);
        }
    }
}

static gr_thread_result GR_THREAD_CALL work(void *context) {
    share *own = context;
    goral_thread_pool *pool = own->pool;
    for (uint64_t seen = 0;;) {
        await(pool, has_news, seen);
        seen = atomic_load(&pool->jobs_posted);
        if (atomic_load(&pool->closing))
            return 0;
        // In this order: the poster withdraws its job before it looks at who is working.
        atomic_fetch_add(&pool->working, 1);
        const goral_job *job = atomic_load(&pool->job);
        if (job)
            draw_tasks(pool, job, (int32_t)(own - pool->shares));
        if (atomic_fetch_sub(&pool->working, 1) == 1)
            announce(pool);
    }
}

static void run(const goral_job *job, void *context) {
    goral_thread_pool *pool = context;
    if (atomic_exchange(&pool->busy, true)) {
        gr_jobs_run(&(goral_jobs){0}, job);
        return;
    }
    uint64_t threads = (uint64_t)pool->worker_count + 1;
    for (uint64_t i = 0; i < threads; i++) {
        atomic_store_explicit(&pool->shares[i].next, job->count * i / threads,
                              memory_order_relaxed);
        pool->shares[i].end = job->count * (i + 1) / threads;
    }
    atomic_store(&pool->job, job);
    atomic_fetch_add(&pool->jobs_posted, 1);
    announce(pool);
    draw_tasks(pool, job, 0);
    atomic_store(&pool->job, NULL);
    await(pool, is_drained, 0);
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
    size_t size = sizeof(goral_thread_pool) + (size_t)d.threads * sizeof(share);
    goral_thread_pool *pool = gr_allocate(&d.allocator, size);
    if (!pool) {
        gr_out_of_memory(error);
        return NULL;
    }
    pool->allocator = d.allocator;
    pool->size = size;
    gr_monitor_init(&pool->monitor);
    for (; pool->worker_count < d.threads - 1; pool->worker_count++) {
        share *own = &pool->shares[pool->worker_count + 1];
        own->pool = pool;
        if (!gr_thread_start(&own->thread, work, own)) {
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
    atomic_store(&pool->closing, true);
    atomic_fetch_add(&pool->jobs_posted, 1);
    announce(pool);
    for (int32_t i = 1; i <= pool->worker_count; i++)
        gr_thread_join(pool->shares[i].thread);
    gr_monitor_free(&pool->monitor);
    goral_allocator allocator = pool->allocator;
    gr_free(&allocator, pool, pool->size);
}

goral_jobs goral_thread_pool_jobs(goral_thread_pool *pool) {
    return pool && pool->worker_count ? (goral_jobs){run, pool} : (goral_jobs){0};
}

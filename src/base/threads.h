// The system's threads, as little of them as the pool needs: POSIX's, or those of Windows.
#ifndef GR_BASE_THREADS_H
#define GR_BASE_THREADS_H

#include <stdbool.h>
#include <stddef.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <process.h>
#include <windows.h>

typedef HANDLE gr_thread;
typedef unsigned gr_thread_result;
#define GR_THREAD_CALL __stdcall

// A lock, and a condition to wait for under it.
typedef struct gr_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
} gr_monitor;

static inline bool gr_thread_start(gr_thread *thread,
                                   gr_thread_result(GR_THREAD_CALL *work)(void *), void *context) {
    *thread = (HANDLE)_beginthreadex(NULL, 0, work, context, 0, NULL);
    return *thread;
}

static inline void gr_thread_join(gr_thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline void gr_monitor_init(gr_monitor *monitor) {
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
}

static inline void gr_monitor_free(gr_monitor *monitor) {
    (void)monitor; // neither holds anything
}

static inline void gr_monitor_enter(gr_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

static inline void gr_monitor_leave(gr_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

static inline void gr_monitor_wait(gr_monitor *monitor) {
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

static inline void gr_monitor_wake_all(gr_monitor *monitor) {
    WakeAllConditionVariable(&monitor->changed);
}

#else
#include <pthread.h>

typedef pthread_t gr_thread;
typedef void *gr_thread_result;
#define GR_THREAD_CALL

typedef struct gr_monitor {
    pthread_mutex_t lock;
    pthread_cond_t changed;
} gr_monitor;

static inline bool gr_thread_start(gr_thread *thread, gr_thread_result (*work)(void *),
                                   void *context) {
    return pthread_create(thread, NULL, work, context) == 0;
}

static inline void gr_thread_join(gr_thread thread) {
    pthread_join(thread, NULL);
}

static inline void gr_monitor_init(gr_monitor *monitor) {
    pthread_mutex_init(&monitor->lock, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

static inline void gr_monitor_free(gr_monitor *monitor) {
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

static inline void gr_monitor_enter(gr_monitor *monitor) {
    pthread_mutex_lock(&monitor->lock);
}

static inline void gr_monitor_leave(gr_monitor *monitor) {
    pthread_mutex_unlock(&monitor->lock);
}

static inline void gr_monitor_wait(gr_monitor *monitor) {
    pthread_cond_wait(&monitor->changed, &monitor->lock);
}

static inline void gr_monitor_wake_all(gr_monitor *monitor) {
    pthread_cond_broadcast(&monitor->changed);
}
#endif

#endif

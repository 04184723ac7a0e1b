// Errors, optional values, and the hooks through which a host supplies memory, logging and threads.
//
// These hold for every Goral header:
// - A descriptor may be all zero, or null, unless a field says that it is required. It is read
//   during the call and not kept.
// - A `goral_error *` may be null. It is written only on failure. Given null, a call on something
//   that has a log writes the failure there instead.
// - Destroying or releasing null does nothing.
// - One instance is used by one thread at a time. What is said never to change, as an image or a
//   clip, may be shared, retained and released by any number of threads.
// - Lengths are metres or world units, times seconds, and angles radians, unless it says otherwise.
#ifndef GORAL_BASE_H
#define GORAL_BASE_H

#include <goral/linkage.h>
#include <goral/optional.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

GORAL_BEGIN_DECLARATIONS

// The library's version, as "major.minor.patch".
const char *goral_version(void);

// ---- Errors

typedef enum goral_error_code {
    GORAL_OK,
    GORAL_ERROR_ARGUMENT,    // a value passed in is wrong, or an id is stale
    GORAL_ERROR_MEMORY,      // the allocator refused
    GORAL_ERROR_NOT_FOUND,   // no file, clip or object has that name
    GORAL_ERROR_IO,          // a file could not be read or written
    GORAL_ERROR_FORMAT,      // a file is damaged, or is not what it should be
    GORAL_ERROR_LIMIT,       // past one of the limits in the manual
    GORAL_ERROR_UNSUPPORTED, // valid, but it needs something that this build lacks
    GORAL_ERROR_DEVICE,      // the window system, OpenGL or the system's threads failed
} goral_error_code;

typedef struct goral_error {
    goral_error_code code;
    // UTF-8. For a file: "file:line:column: cause", "file: byte N: cause" or "file: key: cause".
    char message[1020];
} goral_error;

// ---- Memory

typedef struct goral_allocation {
    void *memory;    // null for a new block
    size_t old_size; // bytes; what the block was last given
    size_t new_size; // bytes; zero frees the block
} goral_allocation;

// All zero is the C library's. Blocks are aligned as malloc's are. It must go on working until
// all its blocks are back, and a renderer gives back what it drew only in its next few pictures.
typedef struct goral_allocator {
    // Acts as realloc does. Null for a new size above zero is a refusal, and leaves the block
    // whole.
    void *(*resize)(const goral_allocation *request, void *context);
    void *context;
} goral_allocator;

// ---- Log

typedef enum goral_log_level {
    GORAL_LOG_WARNING, // the call went on
    GORAL_LOG_ERROR,   // the call failed
} goral_log_level;

typedef struct goral_log_message {
    goral_log_level level;
    const char *text; // UTF-8 with no final line break; valid during the call
} goral_log_message;

// All zero says nothing.
typedef struct goral_log {
    void (*write)(const goral_log_message *message, void *context);
    void *context;
} goral_log;

// A ready-made sink: `.log = {.write = goral_log_to_stderr}`.
void goral_log_to_stderr(const goral_log_message *message, void *context);

// ---- Jobs

// Tasks 0 to count - 1, independent of each other. Results never depend on how they are shared out.
typedef struct goral_job {
    void (*task)(uint32_t index, void *data);
    void *data;
    uint32_t count;
} goral_job;

// All zero runs every task on the calling thread. Fill it in to use a game's own scheduler.
typedef struct goral_jobs {
    // Runs each task once, on any threads, and returns when all have ended.
    void (*run)(const goral_job *job, void *context);
    void *context;
} goral_jobs;

typedef struct goral_thread_pool goral_thread_pool;

typedef struct goral_thread_pool_desc {
    int32_t threads; // 1 to 256, counting the thread that runs a job; zero is 1
    goral_allocator allocator;
} goral_thread_pool_desc;

goral_thread_pool *goral_thread_pool_create(const goral_thread_pool_desc *desc, goral_error *error);
void goral_thread_pool_destroy(goral_thread_pool *pool);

// The hook that runs jobs on this pool. Threads may share it: a job that finds the pool busy runs
// on its caller alone.
goral_jobs goral_thread_pool_jobs(goral_thread_pool *pool);

GORAL_END_DECLARATIONS

#endif

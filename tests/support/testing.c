// Assertions, random numbers and watching hooks for the tests.
#include "support/testing.h"

#include "base/hash.h"

#include <stdio.h>

void check_near(double got, double want, double tolerance, const char *file, int line) {
    if (fabs(got - want) <= tolerance)
        return;
    print_error("got %.17g, want %.17g within %g\n", got, want, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part))
        return;
    print_error("\"%s\" lacks \"%s\"\n", text ? text : "(null)", part);
    _fail(file, line);
}

uint32_t random_below(test_random *random, uint32_t limit) {
    random->state = gr_hash_word(random->state, 1);
    return (uint32_t)(random->state % limit);
}

float random_between(test_random *random, float low, float high) {
    return low + (high - low) * (float)random_below(random, 1u << 24) / (float)(1u << 24);
}

// Each block carries its size in front, and always moves, so that a kept pointer shows under ASan.
static void *watched_resize(const goral_allocation *request, void *context) {
    test_memory *memory = context;
    max_align_t *old = request->memory ? (max_align_t *)request->memory - 1 : NULL;
    size_t old_size = 0;
    if (old)
        memcpy(&old_size, old, sizeof old_size);
    assert_int_equal(request->old_size, old_size);

    max_align_t *fresh = NULL;
    if (request->new_size) {
        if (++memory->requests == memory->refuse_at)
            return NULL;
        fresh = malloc(sizeof *fresh + request->new_size);
        assert_non_null(fresh);
        memcpy(fresh, &request->new_size, sizeof request->new_size);
        memset(fresh + 1, 0xA5, request->new_size);
        if (old)
            memcpy(fresh + 1, old + 1, old_size < request->new_size ? old_size : request->new_size);
    }
    free(old);
    memory->live_bytes += request->new_size - old_size;
    return fresh ? fresh + 1 : NULL;
}

goral_allocator test_allocator(test_memory *memory) {
    return (goral_allocator){watched_resize, memory};
}

void refuse_each_allocation(bool (*attempt)(goral_allocator allocator)) {
    for (size_t refused = 1;; refused++) {
        test_memory memory = {.refuse_at = refused};
        bool succeeded = attempt(test_allocator(&memory));
        assert_int_equal(memory.live_bytes, 0);
        if (memory.requests < refused) {
            assert_true(succeeded);
            assert_true(refused > 1);
            return;
        }
    }
}

static void collect(const goral_log_message *message, void *context) {
    test_log *log = context;
    size_t used = strlen(log->text);
    (void)snprintf(log->text + used, sizeof log->text - used, "%s\n", message->text);
    log->count++;
}

goral_log test_log_sink(test_log *log) {
    return (goral_log){collect, log};
}

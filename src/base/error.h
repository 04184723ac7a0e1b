// Filling in errors and writing to a log.
#ifndef GR_BASE_ERROR_H
#define GR_BASE_ERROR_H

#include <goral/base.h>

#include <stdarg.h>

#define GR_PRINTF GORAL_PRINTF

GR_PRINTF(3, 4)
void gr_error_set(goral_error *error, goral_error_code code, const char *format, ...);
GR_PRINTF(3, 0)
void gr_error_set_list(goral_error *error, goral_error_code code, const char *format,
                       va_list values);

// Puts "<text>: " in front of the message, to say where a lower call failed.
GR_PRINTF(2, 3) void gr_error_prefix(goral_error *error, const char *format, ...);
GR_PRINTF(2, 3) void gr_error_append(goral_error *error, const char *format, ...);

// For `return gr_fail(...)`. A macro, so that static analysis sees the false.
#define gr_fail(...) (gr_error_set(__VA_ARGS__), false)

static inline bool gr_out_of_memory(goral_error *error) {
    return gr_fail(error, GORAL_ERROR_MEMORY, "out of memory");
}

// For an array in a descriptor. `name` is a plural.
bool gr_check_array(const char *name, const void *items, int32_t count, int32_t most,
                    goral_error *error);

GR_PRINTF(2, 3) void gr_warn(const goral_log *log, const char *format, ...);
// A failure is told once: through `error` if the caller gave one, and else to the log.
void gr_error_deliver(const goral_error *cause, goral_error *error, const goral_log *log);
void gr_log_error(const goral_log *log, const goral_error *error);

#endif

// Filling in errors and writing to a log.
#include "base/error.h"

#include <stdio.h>
#include <string.h>

// A message that is too long is cut between characters, so that it stays valid UTF-8.
GR_PRINTF(3, 0)
static void write_at(goral_error *error, size_t at, const char *format, va_list values) {
    char *text = error->message;
    size_t room = sizeof error->message - at;
    int length = vsnprintf(text + at, room, format, values);
    if (length < 0 || (size_t)length < room)
        return;
    size_t end = sizeof error->message - sizeof "...";
    while (end > 0 && ((unsigned char)text[end] & 0xC0) == 0x80)
        end--;
    memcpy(text + end, "...", sizeof "...");
}

void gr_error_set_list(goral_error *error, goral_error_code code, const char *format,
                       va_list values) {
    if (!error)
        return;
    error->code = code;
    write_at(error, 0, format, values);
}

void gr_error_set(goral_error *error, goral_error_code code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    gr_error_set_list(error, code, format, values);
    va_end(values);
}

void gr_error_append(goral_error *error, const char *format, ...) {
    if (!error)
        return;
    va_list values;
    va_start(values, format);
    write_at(error, strlen(error->message), format, values);
    va_end(values);
}

void gr_error_prefix(goral_error *error, const char *format, ...) {
    if (!error)
        return;
    goral_error cause = *error;
    va_list values;
    va_start(values, format);
    write_at(error, 0, format, values);
    va_end(values);
    gr_error_append(error, ": %s", cause.message);
}

void gr_warn(const goral_log *log, const char *format, ...) {
    if (!log->write)
        return;
    goral_error warning;
    va_list values;
    va_start(values, format);
    write_at(&warning, 0, format, values);
    va_end(values);
    log->write(&(goral_log_message){GORAL_LOG_WARNING, warning.message}, log->context);
}

void gr_log_error(const goral_log *log, const goral_error *error) {
    if (log->write)
        log->write(&(goral_log_message){GORAL_LOG_ERROR, error->message}, log->context);
}

void gr_error_deliver(const goral_error *cause, goral_error *error, const goral_log *log) {
    if (error)
        *error = *cause;
    else
        gr_log_error(log, cause);
}

void goral_log_to_stderr(const goral_log_message *message, void *context) {
    (void)context;
    const char *level = message->level == GORAL_LOG_WARNING ? "warning" : "error";
    (void)fprintf(stderr, "%s: %s\n", level, message->text);
}

bool gr_check_array(const char *name, const void *items, int32_t count, int32_t most,
                    goral_error *error) {
    if (count > most)
        return gr_fail(error, GORAL_ERROR_LIMIT, "%d %s are past the limit of %d", count, name,
                       most);
    if (count < 0 || (count > 0 && !items))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s has no array to go with its count of %d",
                       name, count);
    return true;
}

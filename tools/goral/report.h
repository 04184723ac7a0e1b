// Builds error messages, and prints warnings and names.
#ifndef REPORT_H
#define REPORT_H

#include <goral/base.h>

#define PRINTF_LIKE(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// Adds to the message as much as fits.
PRINTF_LIKE(2) void append(goral_error *error, const char *format, ...);

// Replaces the message, and is false: `return fail(error, ...)`.
#define fail(error, ...) (*(error) = (goral_error){0}, append(error, __VA_ARGS__), false)

// Ends a message with the names that there are, or with as many as a person would read.
typedef struct name_list {
    goral_error *error;
    int shown, left_out;
} name_list;

void name_list_add(name_list *list, const char *name);
void name_list_end(const name_list *list);

// Prints the engine's warnings. Its errors are left to whoever made the call that failed.
goral_log warning_log(void);

// To standard output, with its control characters spelled out so that a terminal obeys none.
void print_name(const char *name);

typedef struct number_text {
    char text[16];
} number_text;

// After a prefix of a letter or two, as "#3".
number_text spell_number(const char *prefix, int32_t number);

// The ending for a noun that follows this count.
static inline const char *plural(int64_t count) {
    return count == 1 ? "" : "s";
}

#endif

// Memory, text and JSON values, as all of the editor uses them.
#ifndef ED_EDITS_VALUES_H
#define ED_EDITS_VALUES_H

#include <goral/base.h>

#include <jansson.h>

#define ED_COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof *(array)))
#define ED_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define ED_MIN(a, b) ((a) < (b) ? (a) : (b))
#define ED_MAX(a, b) ((a) > (b) ? (a) : (b))
#define ED_CLAMP(value, least, most) ED_MAX(ED_MIN(value, most), least)

// With no memory left these end the program, and the recovery file has the work.
void *ed_need(void *allocated);
void *ed_resize(void *block, size_t count, size_t size);
void *ed_allocate(size_t count, size_t size); // zeroed
ED_PRINTF(1) char *ed_print(const char *format, ...);

// For a label; cut short if need be.
typedef struct ed_words {
    char text[256];
} ed_words;

ED_PRINTF(1) ed_words ed_say(const char *format, ...);

ED_PRINTF(2) void ed_set_error(goral_error *error, const char *format, ...);
#define ed_fail(...) (ed_set_error(__VA_ARGS__), false)

// What follows the last slash.
const char *ed_file_name(const char *path);

// Rounded to a ten-thousandth, or to four digits if it is small, and written whole if it is whole.
json_t *ed_number(double value);
json_t *ed_numbers(const double *values, int32_t count);

// "" if it is not text.
const char *ed_text(const json_t *value);

// The object or array under a key, which is made if there is none.
json_t *ed_object_in(json_t *owner, const char *key);
json_t *ed_array_in(json_t *owner, const char *key);
void ed_drop_if_empty(json_t *owner, const char *key);

// Of that very value, or -1.
int32_t ed_index_in(const json_t *array, const json_t *item);

#endif

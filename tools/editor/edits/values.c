// Memory, text and JSON values.
#include "edits/values.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *ed_need(void *allocated) {
    if (!allocated) {
        fputs("The editor is out of memory. Open the file again to recover your work.\n", stderr);
        exit(EXIT_FAILURE);
    }
    return allocated;
}

void *ed_resize(void *block, size_t count, size_t size) {
    return ed_need(count < SIZE_MAX / size ? realloc(block, count * size + 1) : NULL);
}

void *ed_allocate(size_t count, size_t size) {
    return memset(ed_resize(NULL, count, size), 0, count * size);
}

char *ed_print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);
    char *text = ed_resize(NULL, size, 1);
    va_start(values, format);
    (void)vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

ed_words ed_say(const char *format, ...) {
    ed_words words;
    va_list values;
    va_start(values, format);
    (void)vsnprintf(words.text, sizeof words.text, format, values);
    va_end(values);
    return words;
}

void ed_set_error(goral_error *error, const char *format, ...) {
    va_list values;
    va_start(values, format);
    error->code = GORAL_ERROR_ARGUMENT;
    (void)vsnprintf(error->message, sizeof error->message, format, values);
    va_end(values);
}

const char *ed_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

json_t *ed_number(double value) {
    value = fabs(value) < 1e-6 ? 0 : value; // what a turn there and back leaves
    value = strtod((fabs(value) < 0.1 ? ed_say("%.4g", value) : ed_say("%.4f", value)).text, NULL);
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

json_t *ed_numbers(const double *values, int32_t count) {
    json_t *array = json_array();
    for (int32_t i = 0; i < count; i++)
        json_array_append_new(array, ed_number(values[i]));
    return array;
}

const char *ed_text(const json_t *value) {
    return json_is_string(value) ? json_string_value(value) : "";
}

json_t *ed_object_in(json_t *owner, const char *key) {
    if (!json_is_object(json_object_get(owner, key)))
        json_object_set_new(owner, key, json_object());
    return json_object_get(owner, key);
}

json_t *ed_array_in(json_t *owner, const char *key) {
    if (!json_is_array(json_object_get(owner, key)))
        json_object_set_new(owner, key, json_array());
    return json_object_get(owner, key);
}

void ed_drop_if_empty(json_t *owner, const char *key) {
    const json_t *value = json_object_get(owner, key);
    if (!json_object_size(value) && !json_array_size(value))
        json_object_del(owner, key);
}

int32_t ed_index_in(const json_t *array, const json_t *item) {
    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_array_get(array, i) == item)
            return (int32_t)i;
    return -1;
}

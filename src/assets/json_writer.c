// Lays JSON out in lines. Jansson spells each string and number.
#include "assets/json_writer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_WIDTH = 100,
    INDENT = 2
};

typedef struct writer {
    const goral_allocator *allocator;
    gr_byte_array *text;
    size_t line_start;
    bool failed;
} writer;

double gr_round_to_digits(double number, int digits) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.*e", digits - 1, number);
    return strtod(text, NULL);
}

static int append(const char *bytes, size_t size, void *context) {
    writer *w = context;
    w->failed |= !gr_array_reserve(w->allocator, w->text, w->text->count + size);
    if (w->failed)
        return -1;
    if (size)
        memcpy(w->text->items + w->text->count, bytes, size);
    w->text->count += (uint32_t)size;
    return 0;
}

static void put(writer *w, const char *text) {
    append(text, strlen(text), w);
}

static void break_line(writer *w, int depth) {
    put(w, "\n");
    w->line_start = w->text->count;
    for (int i = 0; i < depth * INDENT; i++)
        put(w, " ");
}

// No fewer than its whole digits, or 100 would be written as 1e2.
static int digits_for(double number) {
    int digits = 1;
    while (digits < DBL_DECIMAL_DIG &&
           (gr_round_to_digits(number, digits) != number ||
            (fabs(number) >= pow(10, digits) && fabs(number) < pow(10, DBL_DIG))))
        digits++;
    return digits;
}

static void put_scalar(writer *w, const json_t *value) {
    size_t flags =
        JSON_ENCODE_ANY |
        (json_is_real(value) ? (size_t)JSON_REAL_PRECISION(digits_for(json_real_value(value))) : 0);
    w->failed |= json_dump_callback(value, append, w, flags) != 0;
}

static bool is_past_the_margin(const writer *w) {
    return w->text->count - w->line_start >= LINE_WIDTH;
}

static void put_value(writer *w, json_t *value, int depth, bool on_one_line);

// On one line, it gives up once it is past the margin.
static void put_container(writer *w, json_t *value, int depth, bool on_one_line) {
    bool is_object = json_is_object(value);
    size_t count = is_object ? json_object_size(value) : json_array_size(value);
    void *member = json_object_iter(value);
    put(w, is_object ? "{" : "[");
    for (size_t i = 0; i < count && !(on_one_line && is_past_the_margin(w)); i++) {
        put(w, !i ? "" : on_one_line ? ", " : ",");
        if (!on_one_line)
            break_line(w, depth + 1);
        if (is_object) {
            json_t *key = json_string(json_object_iter_key(member));
            put_scalar(w, key);
            json_decref(key);
            put(w, ": ");
        }
        put_value(w, is_object ? json_object_iter_value(member) : json_array_get(value, i),
                  depth + 1, on_one_line);
        member = json_object_iter_next(value, member);
    }
    if (!on_one_line && count)
        break_line(w, depth);
    put(w, is_object ? "}" : "]");
}

static void put_value(writer *w, json_t *value, int depth, bool on_one_line) {
    if (!json_is_object(value) && !json_is_array(value)) {
        put_scalar(w, value);
        return;
    }
    uint32_t start = w->text->count;
    put_container(w, value, depth, true);
    if (!on_one_line && (depth == 0 || is_past_the_margin(w))) {
        w->text->count = start;
        put_container(w, value, depth, false);
    }
}

bool gr_json_write(json_t *value, const goral_allocator *allocator, gr_byte_array *text) {
    writer w = {allocator, text, text->count, false};
    put_value(&w, value, 0, false);
    put(&w, "\n");
    return !w.failed;
}

// Parsing JSON, and typed access that names the key.
#include "assets/json.h"

#include "base/spelling.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum {
    MOST_VALUES = 1 << 25 // parsed, each takes up to 230 bytes, and in a file as few as three
};

size_t gr_utf8_mark_length(const uint8_t *bytes, size_t size) {
    return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static bool is_utf16(const uint8_t *bytes, size_t size) {
    return size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0 ||
                         memcmp(bytes, "{\0", 2) == 0 || memcmp(bytes, "\0{", 2) == 0);
}

bool gr_json_looks_like_object(const uint8_t *bytes, size_t size) {
    size_t at = gr_utf8_mark_length(bytes, size);
    while (at < size && bytes[at] && strchr(" \t\r\n", bytes[at]))
        at++;
    // A comment or an array counts too, so that the parser can say what is wrong with it.
    return is_utf16(bytes, size) || (at < size && bytes[at] && strchr("{[/", bytes[at]));
}

// Each value but the first of its array or object follows a comma.
bool gr_json_is_too_large(const uint8_t *bytes, size_t size) {
    size_t values = 0;
    bool in_text = false;
    for (size_t at = 0; size > MOST_VALUES && at < size; at++) {
        uint8_t c = bytes[at];
        in_text ^= c == '"';
        at += c == '\\';
        values += !in_text && (c == ',' || c == '[' || c == '{');
    }
    return values > MOST_VALUES;
}

static void explain(const char *path, const json_error_t *cause, goral_error *error) {
    gr_error_set(error, GORAL_ERROR_FORMAT, "%s:%d:%d: %s", path, cause->line, cause->column,
                 cause->text);
    if (json_error_code(cause) == json_error_invalid_utf8)
        gr_error_append(error, "; save the file as UTF-8");
    if (strstr(cause->text, "near '/'"))
        gr_error_append(error, "; JSON has no comments");
    if (strstr(cause->text, "invalid escape"))
        gr_error_append(error, "; in a path, write / or \\\\");
    if (json_error_code(cause) == json_error_duplicate_key)
        gr_error_append(error, "; one of the two would be lost");
}

json_t *gr_json_parse(const char *path, const uint8_t *bytes, size_t size, goral_error *error) {
    if (is_utf16(bytes, size)) {
        gr_error_set(error, GORAL_ERROR_FORMAT, "%s: the file is UTF-16; save it as UTF-8", path);
        return NULL;
    }
    if (gr_json_is_too_large(bytes, size)) {
        gr_error_set(error, GORAL_ERROR_LIMIT, "%s: JSON may have %d values", path, MOST_VALUES);
        return NULL;
    }
    size_t mark = gr_utf8_mark_length(bytes, size);
    json_error_t cause;
    json_t *json =
        json_loadb((const char *)bytes + mark, size - mark, JSON_REJECT_DUPLICATES, &cause);
    if (json)
        return json;
    if (!*cause.text) // Jansson says nothing when it is refused memory
        gr_error_set(error, GORAL_ERROR_MEMORY, "%s: out of memory", path);
    else if (json_error_code(&cause) == json_error_stack_overflow)
        gr_error_set(error, GORAL_ERROR_LIMIT, "%s:%d:%d: JSON may be %d deep", path, cause.line,
                     cause.column, JSON_PARSER_MAX_DEPTH);
    else
        explain(path, &cause, error);
    return NULL;
}

static json_t *unless_null(json_t *value) {
    return json_is_null(value) ? NULL : value;
}

gr_json gr_json_key(const gr_json *object, const char *key) {
    return (gr_json){unless_null(json_object_get(object->value, key)), object->file, object, key,
                     0};
}

gr_json gr_json_item(const gr_json *array, size_t index) {
    return (gr_json){unless_null(json_array_get(array->value, index)), array->file, array, NULL,
                     index};
}

void gr_json_append_place(const gr_json *at, goral_error *text) {
    if (!at->parent) {
        gr_error_append(text, "%s", at->file->path);
        return;
    }
    gr_json_append_place(at->parent, text);
    const char *joint = !at->parent->parent ? ": " : at->key ? "." : "";
    if (at->key)
        gr_error_append(text, "%s%s", joint, at->key);
    else
        gr_error_append(text, "%s[%zu]", joint, at->index);
}

bool gr_json_blame(gr_json at) {
    goral_error place = {0};
    gr_json_append_place(&at, &place);
    gr_error_prefix(at.file->error, "%s", place.message);
    return false;
}

void gr_json_set_error(gr_json at, const char *format, ...) {
    va_list values;
    va_start(values, format);
    gr_error_set_list(at.file->error, GORAL_ERROR_FORMAT, format, values);
    va_end(values);
    gr_json_blame(at);
}

void gr_json_warn(gr_json at, const char *format, ...) {
    goral_error place = {0}, warning;
    gr_json_append_place(&at, &place);
    va_list values;
    va_start(values, format);
    gr_error_set_list(&warning, GORAL_OK, format, values);
    va_end(values);
    gr_warn(at.file->log, "%s: %s", place.message, warning.message);
}

bool gr_json_require(gr_json at) {
    return at.value || gr_json_fail(at, "it is missing");
}

static bool expect(gr_json at, bool is_right, const char *wanted) {
    static const char *const found[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null"};
    return !at.value || is_right ||
           gr_json_fail(at, "it must be %s, not %s", wanted, found[json_typeof(at.value)]);
}

bool gr_json_object(gr_json at) {
    return expect(at, json_is_object(at.value), "an object");
}

bool gr_json_array(gr_json at, size_t most_items) {
    if (json_array_size(at.value) <= most_items)
        return expect(at, json_is_array(at.value), "an array");
    gr_error_set(at.file->error, GORAL_ERROR_LIMIT, "%zu items are past the limit of %zu",
                 json_array_size(at.value), most_items);
    return gr_json_blame(at);
}

bool gr_json_bool(gr_json at, bool *out) {
    if (json_is_boolean(at.value))
        *out = json_is_true(at.value);
    return expect(at, json_is_boolean(at.value), "true or false");
}

bool gr_json_text(gr_json at, const char **out) {
    if (json_is_string(at.value))
        *out = json_string_value(at.value);
    return expect(at, json_is_string(at.value), "text");
}

bool gr_json_number(gr_json at, double least, double most, double *out) {
    if (!json_is_number(at.value))
        return expect(at, false, "a number");
    double number = json_number_value(at.value);
    if (number < least || number > most)
        return gr_json_fail(at, "it is %.10g, and must be from %.10g to %.10g", number, least,
                            most);
    *out = number;
    return true;
}

bool gr_json_int(gr_json at, int32_t least, int32_t most, int32_t *out) {
    double number = *out;
    if (!gr_json_number(at, least, most, &number))
        return false;
    if (number != floor(number))
        return gr_json_fail(at, "it is %.10g, and must be a whole number", number);
    *out = (int32_t)number;
    return true;
}

static bool expect_numbers(gr_json at, size_t count) {
    return !at.value || json_array_size(at.value) == count ||
           gr_json_fail(at, "it must be an array of %zu numbers", count);
}

bool gr_json_ints(gr_json at, size_t count, int32_t least, int32_t most, int32_t *out) {
    bool read = expect_numbers(at, count);
    for (size_t i = 0; read && at.value && i < count; i++) {
        gr_json item = gr_json_item(&at, i);
        read = gr_json_require(item) && gr_json_int(item, least, most, &out[i]);
    }
    return read;
}

bool gr_json_floats(gr_json at, size_t count, float *out) {
    bool read = expect_numbers(at, count);
    for (size_t i = 0; read && at.value && i < count; i++) {
        gr_json item = gr_json_item(&at, i);
        double number = out[i];
        read = gr_json_require(item) && gr_json_number(item, -FLT_MAX, FLT_MAX, &number);
        out[i] = (float)number;
    }
    return read;
}

bool gr_choose(const char *name, const char *const *names, int32_t *out, goral_error *error) {
    for (int32_t i = 0; names[i]; i++) {
        if (strcmp(names[i], name) == 0) {
            *out = i;
            return true;
        }
    }
    gr_error_set(error, GORAL_ERROR_FORMAT, "it is \"%s\", and must be", name);
    for (size_t i = 0; names[i]; i++)
        gr_error_append(error, "%s \"%s\"", !i ? "" : names[i + 1] ? "," : " or", names[i]);
    return false;
}

bool gr_json_choice(gr_json at, const char *const *names, int32_t *out) {
    if (!json_is_string(at.value))
        return expect(at, false, "text");
    return gr_choose(json_string_value(at.value), names, out, at.file->error) || gr_json_blame(at);
}

void gr_json_warn_of_unknown_keys(gr_json object, const char *const *known) {
    const char *key;
    json_t *value;
    json_object_foreach (object.value, key, value) {
        gr_nearest nearest = {.word = key};
        size_t i = 0;
        while (known[i] && strcmp(known[i], key) != 0)
            i++;
        if (known[i])
            continue;
        for (i = 0; known[i]; i++)
            gr_nearest_offer(&nearest, known[i]);
        gr_json_warn(gr_json_key(&object, key), "unknown key; the nearest is \"%s\"", nearest.best);
    }
}

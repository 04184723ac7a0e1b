// Reading JSON so that every error says where: "hero.json: frames[3].frame.w: cause".
#ifndef GR_ASSETS_JSON_H
#define GR_ASSETS_JSON_H

#include "base/error.h"

#include <jansson.h>

// Of the byte order mark that the bytes begin with; zero if there is none.
size_t gr_utf8_mark_length(const uint8_t *bytes, size_t size);

// Whether the bytes begin as a JSON object does, even in an encoding that is refused.
bool gr_json_looks_like_object(const uint8_t *bytes, size_t size);

// Whether it has more values than gr_json_parse takes.
bool gr_json_is_too_large(const uint8_t *bytes, size_t size);

// UTF-8, with or without a byte order mark. A key given twice is an error.
json_t *gr_json_parse(const char *path, const uint8_t *bytes, size_t size, goral_error *error);

typedef struct gr_json_file {
    const char *path;
    const goral_log *log;
    goral_error *error;
} gr_json_file;

// A value and the way to it. Start with `gr_json root = {.value = json, .file = &file}`.
typedef struct gr_json {
    json_t *value; // null if it is absent
    const gr_json_file *file;
    const struct gr_json *parent;
    const char *key; // null in an array
    size_t index;
} gr_json;

// The parent must outlive the result. Whatever is not there, or is JSON's null, is absent.
gr_json gr_json_key(const gr_json *object, const char *key);
gr_json gr_json_item(const gr_json *array, size_t index);

GR_PRINTF(2, 3) void gr_json_set_error(gr_json at, const char *format, ...);
GR_PRINTF(2, 3) void gr_json_warn(gr_json at, const char *format, ...);
#define gr_json_fail(...) (gr_json_set_error(__VA_ARGS__), false)

// Appends the file and the way to the key.
void gr_json_append_place(const gr_json *at, goral_error *text);

// Puts the file and key in front of the error of a call that was made for this value. Always false.
bool gr_json_blame(gr_json at);

bool gr_json_require(gr_json at);

// These fail on a value of the wrong type or out of range. An absent value passes, and leaves the
// default that `out` holds.
bool gr_json_object(gr_json at);
bool gr_json_array(gr_json at, size_t most_items);
bool gr_json_bool(gr_json at, bool *out);
bool gr_json_text(gr_json at, const char **out);
bool gr_json_number(gr_json at, double least, double most, double *out);
bool gr_json_int(gr_json at, int32_t least, int32_t most, int32_t *out); // 3.0 is 3

// An array of exactly `count`.
bool gr_json_ints(gr_json at, size_t count, int32_t least, int32_t most, int32_t *out);
bool gr_json_floats(gr_json at, size_t count, float *out);

// Lists of names end with null. A choice gives the position of the name.
bool gr_choose(const char *name, const char *const *names, int32_t *out, goral_error *error);
bool gr_json_choice(gr_json at, const char *const *names, int32_t *out);
void gr_json_warn_of_unknown_keys(gr_json object, const char *const *known);

#endif

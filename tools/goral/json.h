// Streams JSON, one document to a line. Write errors are left in the stream, for ferror.
#ifndef JSON_H
#define JSON_H

#include <goral/math.h>

#include <stdint.h>
#include <stdio.h>

typedef struct json {
    FILE *out;
    int depth;
    bool after_value; // so the next one needs a comma
} json;

// `key` is null for an item of an array, and for the document itself.
void json_begin_object(json *writer, const char *key);
void json_end_object(json *writer);
void json_begin_array(json *writer, const char *key);
void json_end_array(json *writer);

void json_text(json *writer, const char *key, const char *text);
void json_bool(json *writer, const char *key, bool value);
void json_int(json *writer, const char *key, int32_t value);
void json_ints(json *writer, const char *key, const int32_t *values, int32_t count);

// With the fewest digits that read back as the same number; null if it is not finite.
void json_double(json *writer, const char *key, double value);
void json_float(json *writer, const char *key, float value);
void json_floats(json *writer, const char *key, const float *values, int32_t count);
void json_vec3(json *writer, const char *key, goral_vec3 v);
void json_quat(json *writer, const char *key, goral_quat q);

#endif

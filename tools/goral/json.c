// Streams JSON, one document to a line.
#include "json.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>

static void quote(FILE *out, const char *text) {
    putc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c == '"' || *c == '\\')
            putc('\\', out);
        if (*c < ' ')
            fprintf(out, "\\u%04x", *c);
        else
            putc(*c, out);
    }
    putc('"', out);
}

static void begin_value(json *writer, const char *key) {
    if (writer->after_value)
        fputs(", ", writer->out);
    if (key) {
        quote(writer->out, key);
        fputs(": ", writer->out);
    }
    writer->after_value = true;
}

static void open_bracket(json *writer, const char *key, char bracket) {
    begin_value(writer, key);
    putc(bracket, writer->out);
    writer->depth++;
    writer->after_value = false;
}

static void close_bracket(json *writer, char bracket) {
    putc(bracket, writer->out);
    writer->after_value = --writer->depth > 0;
    if (!writer->depth)
        putc('\n', writer->out);
}

void json_begin_object(json *writer, const char *key) {
    open_bracket(writer, key, '{');
}

void json_end_object(json *writer) {
    close_bracket(writer, '}');
}

void json_begin_array(json *writer, const char *key) {
    open_bracket(writer, key, '[');
}

void json_end_array(json *writer) {
    close_bracket(writer, ']');
}

void json_text(json *writer, const char *key, const char *text) {
    begin_value(writer, key);
    quote(writer->out, text);
}

void json_bool(json *writer, const char *key, bool value) {
    begin_value(writer, key);
    fputs(value ? "true" : "false", writer->out);
}

void json_int(json *writer, const char *key, int32_t value) {
    begin_value(writer, key);
    fprintf(writer->out, "%" PRId32, value);
}

void json_ints(json *writer, const char *key, const int32_t *values, int32_t count) {
    json_begin_array(writer, key);
    for (int32_t i = 0; i < count; i++)
        json_int(writer, NULL, values[i]);
    json_end_array(writer);
}

// Any decimal of FLT_DIG or DBL_DIG digits survives the trip and %g drops its trailing zeros, so
// the search can start there.
static void write_number(json *writer, const char *key, double value, bool is_float) {
    if (value == floor(value) && fabs(value) <= 1 << FLT_MANT_DIG) {
        json_int(writer, key, (int32_t)value);
        return;
    }
    char text[32] = "null";
    for (int digits = is_float ? FLT_DIG : DBL_DIG; isfinite(value) && digits <= DBL_DECIMAL_DIG;
         digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (value == (is_float ? strtof(text, NULL) : strtod(text, NULL)))
            break;
    }
    begin_value(writer, key);
    fputs(text, writer->out);
}

void json_double(json *writer, const char *key, double value) {
    write_number(writer, key, value, false);
}

void json_float(json *writer, const char *key, float value) {
    write_number(writer, key, value, true);
}

void json_floats(json *writer, const char *key, const float *values, int32_t count) {
    json_begin_array(writer, key);
    for (int32_t i = 0; i < count; i++)
        json_float(writer, NULL, values[i]);
    json_end_array(writer);
}

void json_vec3(json *writer, const char *key, goral_vec3 v) {
    json_floats(writer, key, (float[]){v.x, v.y, v.z}, 3);
}

void json_quat(json *writer, const char *key, goral_quat q) {
    json_floats(writer, key, (float[]){q.x, q.y, q.z, q.w}, 4);
}

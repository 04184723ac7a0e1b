// Turns a struct into JSON by its field table, with each number as short as will read back the
// same.
#ifndef GR_ASSETS_SCENE_WRITE_FIELDS_H
#define GR_ASSETS_SCENE_WRITE_FIELDS_H

#include "scene/finder.h"

#include <goral/assets.h>

#include <jansson.h>

typedef struct gr_field_writer {
    const goral_scene *scene;
    goral_assets *assets;
    const char *path; // resolved
    gr_arena arena;
    goral_error *error;
    gr_finder finder; // of the whole scene
} gr_field_writer;

// These give a new reference, or null with the error filled in. What is unset or empty is JSON's
// null.
json_t *gr_field_write(gr_field_writer *writer, const goral_field *field, const void *owner);
json_t *gr_text_write(gr_field_writer *writer, const char *text);
json_t *gr_bits_write(gr_field_writer *writer, uint64_t mask);
json_t *gr_floats_write(gr_field_writer *writer, const float *values, size_t count); // one is bare

// Adds a value that one of the above gave, and takes its reference. With no key, `into` is an
// array. An error gains the key.
bool gr_json_put(gr_field_writer *writer, json_t *into, const char *key, json_t *value);

// Adds a text to the array under a key, which it makes if need be.
bool gr_json_append(gr_field_writer *writer, json_t *into, const char *key, const char *text);

// What turns `base`, which may be null, into `owner`: the whole value, but for a material's
// parameters.
json_t *gr_field_write_change(gr_field_writer *writer, const goral_field *field, const void *owner,
                              const void *base);

#endif

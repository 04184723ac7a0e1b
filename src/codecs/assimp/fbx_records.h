// An FBX file, binary or text, as a tree of records. Values are read only when asked for.
#ifndef GR_CODECS_ASSIMP_FBX_RECORDS_H
#define GR_CODECS_ASSIMP_FBX_RECORDS_H

#include "assets/files.h"
#include "base/arena.h"

#include <string.h>

// Part of the file, with no zero after it.
typedef struct gr_fbx_text {
    const char *bytes;
    size_t length;
} gr_fbx_text;

static inline bool gr_fbx_is(gr_fbx_text text, const char *word) {
    return text.length == strlen(word) && (!text.length || !memcmp(text.bytes, word, text.length));
}

typedef struct gr_fbx_record {
    gr_fbx_text name, values;
    bool is_binary;
    struct gr_fbx_record *first, *next; // within it, and after it
} gr_fbx_record;

// Checks the file, and gives the record that holds all the others. Errors name the file.
const gr_fbx_record *gr_fbx_parse(gr_file *file, gr_arena *arena, goral_error *error);

// These take null for a record, and give null or zero for what is not there.

const gr_fbx_record *gr_fbx_child(const gr_fbx_record *record, const char *name);

typedef struct gr_fbx_value {
    gr_fbx_text text;
    double number; // finite
    int64_t whole;
} gr_fbx_value;

gr_fbx_value gr_fbx_value_at(const gr_fbx_record *record, int place);

// The numbers of one of an object's properties; those that it lacks are left alone.
void gr_fbx_property(const gr_fbx_record *object, const char *name, double *numbers, int count);

typedef struct gr_fbx_array {
    double *items; // finite
    size_t count;
} gr_fbx_array;

// That of the object's child of this name.
bool gr_fbx_read_array(const gr_fbx_record *object, const char *name, gr_arena *arena,
                       gr_fbx_array *array, goral_error *error);

#endif

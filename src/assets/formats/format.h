// What a reader of sheets is given. A new format is a file in this folder that defines a
// gr_sheet_format, and a row in the table in assets/sheets.c.
#ifndef GR_ASSETS_FORMATS_FORMAT_H
#define GR_ASSETS_FORMATS_FORMAT_H

#include "assets/files.h"
#include "assets/json.h"
#include "assets/xml.h"

// What a path holds: one of the two, and the cache's.
typedef struct gr_sheet_source {
    const goral_image *image;
    const goral_sheet *sheet;
    bool is_repacked; // see gr_sheet_format
} gr_sheet_source;

typedef struct gr_reading {
    goral_assets *assets;
    gr_file file;
    gr_json json;      // absent unless the file is JSON
    const gr_xml *xml; // null unless it is XML
    gr_arena *arena;   // freed when the reading ends
    goral_error *error;
    const struct gr_reading *outer; // the reading that has this file as its source
    bool (*load_source)(const struct gr_reading *reading, const char *path,
                        gr_sheet_source *source);
} gr_reading;

typedef struct gr_sheet_format {
    bool (*recognises)(const gr_reading *reading);
    goral_sheet *(*read)(const gr_reading *reading); // errors name the file
    bool is_not_json; // it is offered the file before any attempt to parse that as JSON or XML
    bool is_repacked; // the reader lays out the pages, so nobody can give rectangles on them
} gr_sheet_format;

// As gr_arena_new, but filling in the error.
void *gr_reading_allocate(const gr_reading *reading, size_t count, size_t item_size);
#define gr_reading_new(reading, type, count) \
    ((type *)gr_reading_allocate(reading, count, sizeof(type)))

bool gr_reading_out_of_memory(const gr_reading *reading);

// Makes the sheet, and lays what is wrong with the descriptor at the file's door.
goral_sheet *gr_reading_finish(const gr_reading *reading, goral_sheet_desc desc);

// The key "direction" of a clip or a tag.
bool gr_read_direction(const gr_json *clip, goral_direction *direction);

// Two numbers of an object such as {"x": 0.5, "y": 1}. An absent object gives zeros.
bool gr_read_pair(gr_json at, const char *x, const char *y, goral_vec2 *pair);

#endif

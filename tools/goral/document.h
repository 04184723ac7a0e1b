// The FILE that every command takes: its options, and what it loads as.
#ifndef DOCUMENT_H
#define DOCUMENT_H

#include "command.h"

#include <goral/assets.h>

enum {
    LONGEST_SIDE = 16384 // pixels, of an image
};

typedef struct source {
    const char *path;
    goral_size grid;
    goral_optional_double fps;
    const char *clips; // another file, whose clips a model is to play
} source;

// Entries for the table of a command whose arguments hold a `source source`.
// clang-format off
#define FILE_OPERAND(owner)                                                         \
    {.value = "FILE", STORE(owner, source.path, WORD), .required = true,            \
     .help = "A sprite sheet, an image, a Tiled map, a model or a scene"}
#define GRID_OPTION(owner)                                                          \
    {"--grid", .value = "WxH", STORE(owner, source.grid, SIZE), .least = 1,         \
     .most = LONGEST_SIDE, .help = "Cut an image into frames of this size"}
#define FPS_OPTION(owner, text)                                                     \
    {"--fps", .value = "N", STORE(owner, source.fps, NUMBER), .least = 0.01,        \
     .most = 1000, .help = (text)}
#define CLIPS_OPTION(owner)                                                         \
    {"--clips", .value = "FILE", STORE(owner, source.clips, WORD),                  \
     .help = "Play this file's clips on the model, retargeted if need be"}
// clang-format on
#define GRID_OPTIONS(owner) \
    GRID_OPTION(owner), FPS_OPTION(owner, "Frames a second for --grid (default 10)")

// A command's `check`, for arguments that begin with a source.
const char *source_check(const void *arguments);

typedef struct document {
    const char *path, *clips_path;
    goral_assets *assets;
    goral_scene *scene; // the file's; for a sheet it is empty
    goral_sheet *sheet; // null for a scene
    goral_map *map;     // null for all but a map
    goral_model *model; // likewise
    goral_model *clips; // that of --clips, if any
} document;

// `files` and `jobs` may be all zero. Close the document whether or not it opened.
bool document_open(document *opened, const source *from, goral_files files, goral_jobs jobs,
                   goral_error *error);
void document_close(document *opened);

// With another document's assets. Set them to null in whichever of the two is closed first.
bool document_open_again(document *opened, const source *from, goral_assets *assets,
                         goral_error *error);

// Whose clips its model plays.
static inline const goral_model *document_donor(const document *opened) {
    return opened->clips ? opened->clips : opened->model;
}

// Passes on the result of a call on the document's scene, with the cause if it failed.
bool document_check(const document *opened, bool succeeded, goral_error *error);

// These fail with the names that there are. A null clip is the first, or -1 if there is none. A
// frame is given by its number or its name.
bool document_find_clip(const document *opened, const char *name, int32_t *clip,
                        goral_error *error);
bool document_find_frame(const document *opened, const char *name, int32_t *frame,
                         goral_error *error);
// A clip for a model, from the file of --clips if there is one. With no name it is the first of
// that file's or, if `must_move`, of the model's; else -1.
bool document_find_motion(const document *opened, const char *name, bool must_move, int32_t *clip,
                          goral_error *error);
bool document_find_object(const document *opened, const char *name, goral_object *object,
                          goral_error *error);

#endif

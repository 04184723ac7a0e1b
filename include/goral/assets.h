// Loading from files or memory, with a cache by name; and the scene file.
//
// Paths are UTF-8, with either kind of slash. A file's content decides its format, never its
// extension. What is loaded belongs to the cache: it lasts until it is forgotten or the cache is
// destroyed, and beyond that while a scene shows it or the caller has retained it.
#ifndef GORAL_ASSETS_H
#define GORAL_ASSETS_H

#include <goral/scene.h>

GORAL_BEGIN_DECLARATIONS

// ---- File access

typedef struct goral_file_sink goral_file_sink;

typedef struct goral_file_read {
    const char *path;
    goral_file_sink *sink; // takes the content, by goral_file_sink_append
    goral_error *error;    // never null; on failure give the cause, and the engine adds the path
} goral_file_read;

typedef struct goral_file_write {
    const char *path;
    const void *bytes;
    size_t size;
    goral_error *error;
} goral_file_write;

// A null function is the disk's. Fill them in to read from an archive.
typedef struct goral_files {
    bool (*read)(const goral_file_read *request, void *context);
    bool (*write)(const goral_file_write *request, void *context);
    void *context;
} goral_files;

// False, with the request's error filled in, if memory runs out or the file is past the limit.
bool goral_file_sink_append(goral_file_sink *sink, const void *bytes, size_t size);

// The defaults, for a hook to fall back on. A write replaces the file whole or not at all.
bool goral_files_read_disk(const goral_file_read *request, void *context);
bool goral_files_write_disk(const goral_file_write *request, void *context);

// ---- Decoders

typedef struct goral_animation_sink goral_animation_sink;

typedef struct goral_decode {
    const void *bytes;
    size_t size;
    goral_allocator allocator;
    goral_error *error; // never null; on failure give the cause, and the engine adds the path
    goral_animation_sink *sink; // for an animation, takes its frames
} goral_decode;

// One whole picture of an animation.
typedef struct goral_animation_frame {
    goral_size size;
    const uint8_t *pixels; // as an image's, with no gap between rows; copied
    double duration;       // seconds
    int32_t repeat; // passes of the whole animation; zero is for ever, and the last frame's counts
} goral_animation_frame;

// False, with the request's error filled in, if memory runs out or the animation is past a limit.
bool goral_animation_sink_add(goral_animation_sink *sink, const goral_animation_frame *frame);

// Readers that need a third-party library: see goral_codecs_all. Without them, .aseprite files and
// scenes still load.
typedef struct goral_codecs {
    goral_image *(*decode_image)(const goral_decode *request, void *context);
    bool (*decode_animation)(const goral_decode *request, void *context); // a GIF
    void *context;
} goral_codecs;

// ---- The cache

typedef struct goral_assets goral_assets;

typedef struct goral_assets_desc {
    const char *root; // the folder that relative paths start from; null is the working directory
    goral_files files;
    goral_codecs codecs;
    goral_allocator allocator;
    goral_log log; // hears warnings about files
} goral_assets_desc;

goral_assets *goral_assets_create(const goral_assets_desc *desc, goral_error *error);
void goral_assets_destroy(goral_assets *assets);

// A file in memory, copied. Every loader finds it under this path, ahead of the file hook. What
// was loaded under the path before is forgotten, here and when a name is added.
bool goral_assets_add_file(goral_assets *assets, const char *path, const void *bytes, size_t size,
                           goral_error *error);

// Names something built in code, and retains it. Loaders find it by that name, and a scene that
// uses it can be saved. Register it again before loading that scene.
bool goral_assets_add_image(goral_assets *assets, const char *name, const goral_image *image,
                            goral_error *error);
bool goral_assets_add_sheet(goral_assets *assets, const char *name, const goral_sheet *sheet,
                            goral_error *error);

// Drops all that was loaded or added under a path or name, so that the next load reads it again.
// An atlas and its image are two paths: forget both to read both again.
void goral_assets_forget(goral_assets *assets, const char *path);

typedef enum goral_file_kind {
    GORAL_FILE_UNKNOWN, // it could not be read, or is of no format below: see the error
    GORAL_FILE_IMAGE,
    GORAL_FILE_SHEET,
    GORAL_FILE_SCENE,
} goral_file_kind;

goral_file_kind goral_assets_identify(goral_assets *assets, const char *path, goral_error *error);

// ---- Images and sheets

// PNG, BMP or JPEG, as stored: no gamma or colour profile is applied.
const goral_image *goral_image_load(goral_assets *assets, const char *path, goral_error *error);

// An .ase or .aseprite file, a GIF, an Aseprite or TexturePacker JSON atlas, a Starling or libGDX
// atlas, Goral's own sheet file, or an image as one frame. Tags and animations become clips; in an
// atlas with none, numbered frames do. A GIF, or an Aseprite sprite with no tag, has one clip,
// "default", if it has several frames.
const goral_sheet *goral_sheet_load(goral_assets *assets, const char *path, goral_error *error);

// An image cut into cells, with one clip, "default", of them all. Zero fps is 10.
const goral_sheet *goral_sheet_load_grid(goral_assets *assets, const char *path,
                                         const goral_grid *grid, double fps, goral_error *error);

// ---- Scenes

// Replaces the scene's objects and settings with a file's, which is how a game changes level. It
// may be called from a behaviour. On failure the scene is as it was. Register types first: an
// unknown key is a warning, and survives a save.
bool goral_scene_load(goral_scene *scene, goral_assets *assets, const char *path,
                      goral_error *error);

// Creates an object with another scene file's objects beneath it: a prefab. The file is read once.
goral_object goral_scene_place(goral_scene *scene, goral_assets *assets, const char *path,
                               const goral_object_desc *desc, goral_error *error);

// A prefab is saved as its path and what has changed in it. Saving fails, and writes nothing,
// rather than leave out a sheet, image or behaviour that has no name, or data with no field table.
bool goral_scene_save(const goral_scene *scene, goral_assets *assets, const char *path,
                      goral_error *error);

GORAL_END_DECLARATIONS

#endif

// Loading from files or memory, with a cache by name; and the scene file.
//
// A path in a file is relative to that file, and any other to the assets' root. One that begins
// "root:" is always from the root, and one that begins "user:" is in the player's folder.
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

typedef struct goral_file_removal {
    const char *path;
    goral_error *error;
} goral_file_removal;

typedef struct goral_file_query {
    const char *path;
} goral_file_query;

// A null function is the disk's. Fill them in to read from an archive.
typedef struct goral_files {
    bool (*read)(const goral_file_read *request, void *context);
    bool (*write)(const goral_file_write *request, void *context);
    // For reloading: a number that changes whenever the file does, and zero if there is no file.
    // With a `read` of one's own and none of this, files are not watched.
    uint64_t (*stamp)(const goral_file_query *request, void *context);
    // With a `write` of one's own and none of this, no file can be deleted.
    bool (*remove)(const goral_file_removal *request, void *context);
    void *context;
} goral_files;

// False, with the request's error filled in, if memory runs out or the file is past the limit.
bool goral_file_sink_append(goral_file_sink *sink, const void *bytes, size_t size);

// The defaults, for a hook to fall back on. A write replaces the file whole or not at all.
bool goral_files_read_disk(const goral_file_read *request, void *context);
bool goral_files_write_disk(const goral_file_write *request, void *context);
uint64_t goral_files_stamp_disk(const goral_file_query *request, void *context);
bool goral_files_remove_disk(const goral_file_removal *request, void *context);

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

typedef struct goral_assets goral_assets;

typedef enum goral_model_format {
    GORAL_MODEL_OBJ,
    GORAL_MODEL_FBX,
    GORAL_MODEL_COLLADA,
    GORAL_MODEL_BVH,
} goral_model_format;

typedef struct goral_model_decode {
    const void *bytes;
    size_t size;
    goral_model_format format;
    const char *path;     // from the assets' root, unless it is absolute
    goral_assets *assets; // what is loaded from it meanwhile is watched along with the model
    goral_allocator allocator;
    goral_error *error; // never null; on failure give the path and the cause
} goral_model_decode;

// Readers that need a third-party library: see goral_codecs_all. Without them, .aseprite files and
// scenes still load.
typedef struct goral_codecs {
    goral_image *(*decode_image)(const goral_decode *request, void *context);
    bool (*decode_animation)(const goral_decode *request, void *context); // a GIF
    goral_font *(*decode_font)(const goral_decode *request, void *context);
    goral_model *(*decode_model)(const goral_model_decode *request, void *context); // not glTF
    void *context;
} goral_codecs;

// ---- The cache

typedef struct goral_assets_desc {
    const char *root; // the folder that relative paths start from; null is the working directory
    goral_files files;
    goral_codecs codecs;
    goral_allocator allocator;
    goral_log log; // hears warnings about files
    // Where a path that begins "user:" lies; it must exist. With null, such a path is an error.
    const char *user_folder;
} goral_assets_desc;

goral_assets *goral_assets_create(const goral_assets_desc *desc, goral_error *error);
void goral_assets_destroy(goral_assets *assets);

// A file in memory, copied. Every loader finds it under this path, ahead of the file hook. Over a
// file that is loaded it is a change, which a load sees at once and scenes after the next reload.
bool goral_assets_add_file(goral_assets *assets, const char *path, const void *bytes, size_t size,
                           goral_error *error);

// Names something built in code, and retains it. Loaders find it by that name, and a scene that
// uses it can be saved. Register it again before loading that scene. What was loaded under the
// name before is forgotten.
bool goral_assets_add_image(goral_assets *assets, const char *name, const goral_image *image,
                            goral_error *error);
bool goral_assets_add_sheet(goral_assets *assets, const char *name, const goral_sheet *sheet,
                            goral_error *error);
bool goral_assets_add_font(goral_assets *assets, const char *name, const goral_font *font,
                           goral_error *error);
bool goral_assets_add_map(goral_assets *assets, const char *name, const goral_map *map,
                          goral_error *error);
bool goral_assets_add_shader(goral_assets *assets, const char *name, const goral_shader *shader,
                             goral_error *error);
bool goral_assets_add_model(goral_assets *assets, const char *name, const goral_model *model,
                            goral_error *error);
bool goral_assets_add_geometry(goral_assets *assets, const char *name,
                               const goral_geometry *geometry, goral_error *error);
bool goral_assets_add_sound(goral_assets *assets, const char *name, const goral_sound *sound,
                            goral_error *error);

// Drops all that was loaded or added under a path or name, so that the next load reads it again.
// An atlas and its image are two paths: forget both to read both again.
void goral_assets_forget(goral_assets *assets, const char *path);

// Whether there is one, in memory or through the hook, whatever its content. It logs nothing.
bool goral_assets_has_file(goral_assets *assets, const char *path);

// Deletes one of the player's files, and forgets it: the path must begin "user:". It is no failure
// if there is none.
bool goral_assets_delete_file(goral_assets *assets, const char *path, goral_error *error);

typedef enum goral_file_kind {
    GORAL_FILE_UNKNOWN, // it could not be read, or is of no format below: see the error
    GORAL_FILE_IMAGE,
    GORAL_FILE_SHEET,
    GORAL_FILE_SCENE,
    GORAL_FILE_MAP,
    GORAL_FILE_MODEL,
} goral_file_kind;

goral_file_kind goral_assets_identify(goral_assets *assets, const char *path, goral_error *error);

// ---- Reloading
//
// An app with a window does all this by itself. A changed file is read again with all that was
// built on it, and if any of that fails, all stays as it was, with one warning. Pointers to old
// versions stay valid, and a scene that is given one takes the new. An image that keeps its size
// takes the new pixels in place, so no other thread may use these assets during a call.

typedef enum goral_change_type {
    GORAL_CHANGE_RELOADED, // it, or something that it is built on, has a new version
    GORAL_CHANGE_FAILED,   // the old version stays
    GORAL_CHANGE_NOTICED,  // a scene, a prefab or a file that never loaded: load it again at will
} goral_change_type;

typedef struct goral_change {
    goral_change_type type;
    const char *path;
} goral_change;

// Good until the next call that reloads or forgets.
typedef struct goral_changes {
    const goral_change *items;
    int32_t count;
} goral_changes;

// Looks at every file, and reloads now. An app's scenes follow; for others, goral_scene_refresh.
goral_changes goral_assets_reload(goral_assets *assets);

// The same for a frame loop, given the seconds since the last call. It looks at a few files each
// time, and leaves one that is being written until it has been quiet for a moment.
goral_changes goral_assets_watch(goral_assets *assets, double seconds);

// ---- Images and sheets

// PNG, BMP or JPEG, as stored: no gamma or colour profile is applied. The name
// "blank:mirror:64x48" is no file: it gives a transparent image of that size, for a camera's
// target.
const goral_image *goral_image_load(goral_assets *assets, const char *path, goral_error *error);

// An .ase or .aseprite file, a GIF, an Aseprite or TexturePacker JSON atlas, a Starling or libGDX
// atlas, a Tiled tileset, Goral's own sheet file, or an image as one frame. Tags and animations
// become clips; in an atlas with none, numbered frames do. A GIF, or an Aseprite sprite with no
// tag, has one clip, "default", if it has several frames.
const goral_sheet *goral_sheet_load(goral_assets *assets, const char *path, goral_error *error);

// An image cut into cells, with one clip, "default", of them all. Zero fps is 10.
const goral_sheet *goral_sheet_load_grid(goral_assets *assets, const char *path,
                                         const goral_grid *grid, double fps, goral_error *error);

// ---- Tile maps

// A Tiled map, TMX or JSON, with the tilesets, templates and images that it names.
const goral_map *goral_map_load(goral_assets *assets, const char *path, goral_error *error);

// ---- Models

// glTF 2.0, as .gltf, .glb or .vrm, with the buffers and images that it names.
const goral_model *goral_model_load(goral_assets *assets, const char *path, goral_error *error);

// The geometry of a model that has exactly one part, as it is stored: its node is not applied.
const goral_geometry *goral_geometry_load(goral_assets *assets, const char *path,
                                          goral_error *error);

// ---- Fonts

// TTF, OTF, or the first face of a TTC. For another face, see goral_font_create.
const goral_font *goral_font_load(goral_assets *assets, const char *path, goral_error *error);

// ---- Shaders

// GLSL text, as in goral_shader_desc.
const goral_shader *goral_shader_load(goral_assets *assets, const char *path, goral_error *error);

// ---- Sounds

// WAV, Ogg Vorbis or Ogg Opus. It needs no audio device and no codec.
const goral_sound *goral_sound_load(goral_assets *assets, const char *path, goral_error *error);

// ---- Scenes

// Replaces the scene's objects and settings with a file's, which is how a game changes level. It
// may be called from a behaviour. On failure the scene is as it was. Register types first: an
// unknown key is a warning, and survives a save.
bool goral_scene_load(goral_scene *scene, goral_assets *assets, const char *path,
                      goral_error *error);

// Creates an object from another scene file: a prefab. If the file has one object at its top, it is
// a copy of that, at the descriptor's position, and with the file's name, rotation and scale where
// the descriptor has none. If the file has several, they are its children. The file is read once.
goral_object goral_scene_place(goral_scene *scene, goral_assets *assets, const char *path,
                               const goral_object_desc *desc, goral_error *error);

// A prefab is saved as its path and what has changed in it. Saving fails, and writes nothing,
// rather than leave out an asset or behaviour that has no name, or data with no field table.
bool goral_scene_save(const goral_scene *scene, goral_assets *assets, const char *path,
                      goral_error *error);

// ---- The player's controls: see goral_scene_rebind

// It is a scene file that has only "actions". Loading replaces all the player's choices, and on
// failure leaves them; until the first save, that is GORAL_ERROR_NOT_FOUND.
bool goral_controls_load(goral_scene *scene, goral_assets *assets, const char *path,
                         goral_error *error);
bool goral_controls_save(const goral_scene *scene, goral_assets *assets, const char *path,
                         goral_error *error);

// ---- Other JSON

// Writes JSON text laid out as Goral's own files are: for a tool that makes sheet or scene files.
bool goral_assets_save_json(goral_assets *assets, const char *path, const char *text,
                            goral_error *error);

// ---- Recordings of input, as JSON

// The caller destroys it.
goral_recording *goral_recording_load(goral_assets *assets, const char *path, goral_error *error);
bool goral_recording_save(const goral_recording *recording, goral_assets *assets, const char *path,
                          goral_error *error);

GORAL_END_DECLARATIONS

#endif

// Runs Assimp on one file, which it reads from memory, and then the steps that make a model.
#include "assets/beside.h"
#include "base/shared.h"
#include "codecs/assimp/fbx.h"
#include "codecs/assimp/screen.h"
#include "codecs/decoders.h"
#include "font/unicode.h"

#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

// Assimp chooses its importer by the extension, so these names keep all the others from running.
static const char *const names[] = {
    [GORAL_MODEL_OBJ] = "$model.obj",
    [GORAL_MODEL_FBX] = "$model.fbx",
    [GORAL_MODEL_COLLADA] = "$model.dae",
    [GORAL_MODEL_BVH] = "$model.bvh",
};

typedef struct source {
    struct aiFileIO io; // first, as Assimp hands it back
    gr_import *import;
    gr_file model;
    gr_byte_array materials; // the MTL text that it has just asked for
    bool has_failed;         // for want of memory
} source;

typedef struct stream {
    struct aiFile file; // likewise
    const uint8_t *bytes;
    size_t size, at;
} stream;

static size_t read_stream(struct aiFile *file, char *to, size_t size, size_t count) {
    stream *s = (stream *)file;
    count = size ? GR_MIN(count, (s->size - s->at) / size) : 0;
    if (count)
        memcpy(to, s->bytes + s->at, size * count);
    s->at += size * count;
    return count;
}

static size_t tell_stream(struct aiFile *file) {
    return ((stream *)file)->at;
}

static size_t measure_stream(struct aiFile *file) {
    return ((stream *)file)->size;
}

static enum aiReturn seek_stream(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    stream *s = (stream *)file;
    size_t at =
        origin == aiOrigin_END ? s->size - offset : offset + (origin == aiOrigin_CUR ? s->at : 0);
    if (at > s->size)
        return aiReturn_FAILURE;
    s->at = at;
    return aiReturn_SUCCESS;
}

static bool take_materials(const char *path, void *context, goral_error *error) {
    source *from = context;
    gr_import *import = from->import;
    gr_file file;
    if (!gr_file_open(import->request->assets, path, &file, error))
        return false;
    gr_arena scratch = {.allocator = *import->allocator};
    gr_file tidy = file;
    gr_byte_array *all = &from->materials;
    bool is_taken = gr_screen_materials(&tidy, &scratch) &&
                    gr_array_reserve(import->allocator, all, all->count + tidy.size);
    if (is_taken) {
        memcpy(all->items + all->count, tidy.bytes, tidy.size);
        all->count += (uint32_t)tidy.size;
    }
    gr_arena_free(&scratch);
    gr_file_close(import->request->assets, &file);
    return is_taken || gr_out_of_memory(error);
}

// If it is not there, the two files may have been renamed together.
static void add_materials(source *from, const char *written, size_t length) {
    gr_import *import = from->import;
    const goral_model_decode *r = import->request;
    const char *dot = strrchr(gr_path_file_name(r->path), '.');
    const char *name = gr_arena_text(&import->arena, written, length);
    const char *twin = gr_arena_format(&import->arena, "%.*s.mtl",
                                       dot ? (int)(dot - r->path) : INT32_MAX, r->path);
    goral_error cause = {.code = GORAL_ERROR_MEMORY}, second = {0};
    if (name && twin &&
        (gr_find_beside(r->assets, &import->arena, r->path, name, take_materials, from, &cause) ||
         (cause.code == GORAL_ERROR_NOT_FOUND && take_materials(twin, from, &second))))
        return;
    if (cause.code == GORAL_ERROR_MEMORY || second.code == GORAL_ERROR_MEMORY)
        from->has_failed = true;
    else
        gr_import_warn(import, "its materials are left out: %s", cause.message);
}

// One line may name several files, and a name may have spaces in it.
static void load_materials(source *from, const char *line) {
    from->materials.count = 0;
    while (*(line += strspn(line, " "))) {
        const char *end = strstr(line, ".mtl ");
        size_t length = end ? (size_t)(end - line) + strlen(".mtl") : strlen(line);
        add_materials(from, line, length);
        line += length;
    }
}

static struct aiFile *open_stream(struct aiFileIO *io, const char *path, const char *mode) {
    (void)mode;
    static const uint8_t blank[] = "# no materials\n"; // so that Assimp does not go looking
    source *from = (source *)io;
    stream s = {
        .file = {.ReadProc = read_stream,
                 .TellProc = tell_stream,
                 .FileSizeProc = measure_stream,
                 .SeekProc = seek_stream},
        .bytes = from->model.bytes,
        .size = from->model.size,
    };
    goral_model_format format = from->import->request->format;
    if (strcmp(path, names[format]) != 0) {
        if (format != GORAL_MODEL_OBJ)
            return NULL;
        load_materials(from, path);
        s.bytes = from->materials.count ? from->materials.items : blank;
        s.size = from->materials.count ? from->materials.count : sizeof blank - 1;
    }
    stream *opened = gr_arena_new(&from->import->arena, stream, 1);
    from->has_failed |= !opened;
    return opened ? memcpy(opened, &s, sizeof s) : NULL;
}

static void close_stream(struct aiFileIO *io, struct aiFile *file) {
    (void)io, (void)file;
}

static bool screen(gr_file *file, gr_import *import) {
    goral_model_format format = import->request->format;
    if (format == GORAL_MODEL_COLLADA)
        return gr_screen_collada(file, &import->arena, import->error);
    if (import->fbx)
        return (import->fbx->root = gr_fbx_parse(file, &import->arena, import->error)) != NULL;
    return gr_screen_text(file, format, &import->arena, import->error);
}

static bool run_assimp(source *from) {
    gr_import *import = from->import;
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Without the helpers, a geometric transform would move a node's children too.
    aiSetImportPropertyInteger(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, true);
    import->scene = aiImportFileExWithProperties(names[import->request->format],
                                                 aiProcess_Triangulate, &from->io, settings);
    aiReleasePropertyStore(settings);
    gr_array_free(import->allocator, &from->materials);
    if (from->has_failed)
        return gr_out_of_memory(import->error);
    if (import->scene)
        return true;
    char cause[sizeof import->error->message] = {0}, mended[3 * sizeof cause] = {0};
    gr_utf8_mend(strncpy(cause, aiGetErrorString(), sizeof cause - 1), mended);
    mended[strcspn(mended, "\r\n")] = 0;
    return gr_fail(import->error, GORAL_ERROR_FORMAT, "Assimp cannot read it: %s", mended);
}

static goral_model *convert(source *from) {
    gr_import *import = from->import;
    goral_model *model = NULL;
    if (run_assimp(from) && gr_import_nodes(import) &&
        (!import->fbx || gr_fbx_link_objects(import)) && gr_import_surfaces(import) &&
        gr_import_meshes(import) && gr_import_cameras_and_lights(import) &&
        (import->fbx ? gr_fbx_import_clips : gr_import_clips)(import)) {
        import->data.nodes = import->nodes.items;
        import->data.node_count = (int32_t)import->nodes.count;
        model = goral_model_create(&import->data, import->error);
    }
    if (model)
        return model;
    if (import->error->code == GORAL_ERROR_ARGUMENT) // the file's fault here, not the caller's
        import->error->code = GORAL_ERROR_FORMAT;
    gr_error_prefix(import->error, "%s", import->request->path);
    return NULL;
}

goral_model *gr_assimp_decode(const goral_model_decode *request, void *context) {
    (void)context;
    const goral_allocator *allocator = &request->allocator;
    gr_import import = {request, allocator, request->error, .arena.allocator = *allocator,
                        .data.allocator = *allocator};
    gr_fbx fbx = {0};
    import.fbx = request->format == GORAL_MODEL_FBX ? &fbx : NULL;
    source from = {{.OpenProc = open_stream, .CloseProc = close_stream},
                   &import,
                   .model = {request->path, request->bytes, .size = request->size}};
    goral_model *model = screen(&from.model, &import) ? convert(&from) : NULL;
    aiReleaseImport(import.scene);
    for (uint32_t i = 0; i < import.owned.count; i++)
        gr_shared_release(import.owned.items[i]);
    gr_array_free(allocator, &import.owned);
    gr_array_free(allocator, &import.named_nodes);
    gr_array_free(allocator, &import.origins);
    gr_array_free(allocator, &import.nodes);
    gr_interner_free(&import.names, allocator);
    gr_arena_free(&import.arena);
    return model;
}

// Recognises glTF, and takes a GLB apart.
#include "assets/formats/gltf/container.h"

#include "assets/cursor.h"
#include "assets/json.h"

#include <string.h>

enum {
    JSON_CHUNK = 0x4E4F534A,
    BINARY_CHUNK = 0x004E4942,
    CHUNK_HEADER_BYTES = 8
};

bool gr_gltf_is_binary(const gr_file *file) {
    return file->size >= 4 && memcmp(file->bytes, "glTF", 4) == 0;
}

bool gr_gltf_is_root(const json_t *json) {
    return json_is_object(json_object_get(json, "asset"));
}

// glTF lets the later of two keys win, and has one kind of number, of any size.
static json_t *parse_loosely(gr_gltf_bytes text) {
    if (gr_json_is_too_large(text.bytes, text.size))
        return NULL;
    size_t mark = gr_utf8_mark_length(text.bytes, text.size);
    return json_loadb((const char *)text.bytes + mark, text.size - mark,
                      JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, NULL);
}

bool gr_gltf_is_loose_json(const gr_file *file) {
    json_t *json = parse_loosely((gr_gltf_bytes){file->bytes, file->size});
    bool is_gltf = gr_gltf_is_root(json);
    json_decref(json);
    return is_gltf;
}

static bool read_chunks(const gr_file *file, gr_gltf_bytes *text, gr_gltf_bytes *buffer,
                        goral_error *error) {
    gr_cursor in = {file->bytes, 4, file->size, false};
    uint32_t version = gr_read_u32(&in), length = gr_read_u32(&in);
    if (!in.overran && version != 2)
        return gr_fail(error, GORAL_ERROR_UNSUPPORTED,
                       "%s: byte 4: it is glTF %u.0; export it again as glTF 2.0", file->path,
                       version);
    // Some writers get the length wrong, so the chunks decide whether the file is whole.
    for (bool first = true; first || (!buffer->bytes && in.at < length); first = false) {
        size_t start = in.at;
        if (!first && in.end - in.at < CHUNK_HEADER_BYTES && length <= file->size)
            break;
        uint32_t size = gr_read_u32(&in), type = gr_read_u32(&in);
        gr_gltf_bytes chunk = {gr_skip(&in, size), size};
        if (in.overran)
            return gr_fail(error, GORAL_ERROR_FORMAT,
                           "%s: byte %zu: the file is cut short, in the middle of a chunk",
                           file->path, start);
        if (first && type != JSON_CHUNK)
            return gr_fail(error, GORAL_ERROR_FORMAT, "%s: byte %zu: the first chunk is not JSON",
                           file->path, start);
        if (first)
            *text = chunk;
        else if (type == BINARY_CHUNK)
            *buffer = chunk;
    }
    while (text->size && !text->bytes[text->size - 1]) // padding, which ought to be spaces
        text->size--;
    return true;
}

json_t *gr_gltf_unpack(const gr_file *file, gr_gltf_bytes *chunk, goral_error *error) {
    gr_gltf_bytes text = {file->bytes, file->size};
    *chunk = (gr_gltf_bytes){0};
    if (gr_gltf_is_binary(file) && !read_chunks(file, &text, chunk, error))
        return NULL;
    json_t *json = parse_loosely(text);
    // The strict parser refuses all that the loose one does, and says why.
    return json ? json : gr_json_parse(file->path, text.bytes, text.size, error);
}

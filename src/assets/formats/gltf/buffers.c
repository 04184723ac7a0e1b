// Follows URIs, and reads buffers when they are first needed.
#include "assets/formats/gltf/buffers.h"

#include "assets/base64.h"
#include "assets/paths.h"

#include <strings.h>

enum {
    LONGEST_STRIDE = 1 << 16 // glTF's is 252, and a longer one does no harm
};

static int hex_digit(char c) {
    int lower = c | 0x20;
    return c >= '0' && c <= '9' ? c - '0' : lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// A % that begins no escape stands for itself, as in the names that some exporters leave raw.
static size_t unescape(const char *text, uint8_t *out) {
    size_t size = 0;
    while (*text) {
        int high = *text == '%' ? hex_digit(text[1]) : -1;
        int low = high >= 0 ? hex_digit(text[2]) : -1;
        out[size++] = (uint8_t)(low >= 0 ? 16 * high + low : *text);
        text += low >= 0 ? 3 : 1;
    }
    out[size] = 0;
    return size;
}

// One letter before the colon is a drive.
static bool has_scheme(const char *uri) {
    size_t length =
        strspn(uri, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    return length > 1 && uri[length] == ':';
}

static bool read_data(gr_json at, const char *uri, uint8_t *room, gr_gltf_bytes *data) {
    static const char mark[] = ";base64";
    const size_t length = sizeof mark - 1;
    const char *comma = strchr(uri, ',');
    if (!comma)
        return gr_json_fail(at, "a data URI must have a comma before its data");
    *data = (gr_gltf_bytes){room, unescape(comma + 1, room)};
    if ((size_t)(comma - uri) < length || strncasecmp(comma - length, mark, length) != 0)
        return true;
    return gr_base64_decode((const char *)room, room, &data->size) ||
           gr_json_fail(at, "it is not base64");
}

bool gr_gltf_read_uri(gr_gltf *g, gr_json at, gr_gltf_source *source) {
    const char *uri = "";
    *source = (gr_gltf_source){0};
    if (!gr_json_require(at) || !gr_json_text(at, &uri))
        return false;
    uri += strspn(uri, " \t\r\n");
    char *text = gr_gltf_new(g, char, strlen(uri) + 1);
    if (!text)
        return false;
    if (strncasecmp(uri, "data:", 5) == 0)
        return read_data(at, uri, (uint8_t *)text, &source->data);
    size_t size = unescape(uri, (uint8_t *)text);
    if (has_scheme(uri) || strspn(text, "/\\") > 1) {
        gr_error_set(g->error, GORAL_ERROR_UNSUPPORTED,
                     "\"%.200s\" is not fetched; save it beside the model and give its path", uri);
        return gr_json_blame(at);
    }
    while (size && text[size - 1] && strchr(" \t\r\n", text[size - 1]))
        text[--size] = 0;
    if (!size || strlen(text) != size)
        return gr_json_fail(at, "\"%.200s\" is not a path", uri);
    source->path = gr_path_resolve(&g->arena, g->file->path, text);
    return source->path || gr_gltf_out_of_memory(g);
}

// Once, however many buffers name it.
static bool open_file(gr_gltf *g, gr_json at, const char *path, gr_gltf_bytes *bytes) {
    uint32_t number = gr_interner_add_text(&g->paths, &g->arena.allocator, path);
    if (!number || !gr_array_reserve(&g->arena.allocator, &g->files, number))
        return gr_gltf_out_of_memory(g);
    gr_file *file = &g->files.items[number - 1];
    if (number > g->files.count) {
        if (!gr_file_open(g->assets, path, file, g->error)) {
            gr_interner_drop(&g->paths, &g->arena.allocator, number);
            return gr_json_blame(at);
        }
        g->files.count++;
        g->bytes_read += file->size;
    }
    *bytes = (gr_gltf_bytes){file->bytes, file->size};
    return true;
}

static bool read_buffer(gr_gltf *g, const gr_json *buffer) {
    gr_json uri = gr_json_key(buffer, "uri"), length = gr_json_key(buffer, "byteLength");
    gr_gltf_source source = {.data = g->chunk};
    int32_t size = 0;
    bool is_chunk = !uri.value && buffer->index == 0 && g->chunk.bytes;
    if (!gr_json_int(length, 0, INT32_MAX, &size) ||
        (!is_chunk && !gr_gltf_read_uri(g, uri, &source)) ||
        (source.path && !open_file(g, uri, source.path, &source.data)))
        return false;
    // Views are held to the bytes that there are, so one that is cut short is still found out.
    if ((size_t)size > source.data.size)
        gr_gltf_warn(g, length, "it is %d, but there are only %zu bytes", size, source.data.size);
    g->buffers[buffer->index] = source.data;
    return true;
}

bool gr_gltf_read_view(gr_gltf *g, const gr_json *owner, gr_gltf_bytes *view, int32_t *stride) {
    gr_json reference = gr_json_key(owner, "bufferView"), at, buffer;
    if (!gr_json_require(reference) || !gr_gltf_follow(g, reference, GR_GLTF_VIEWS, &at))
        return false;
    gr_json number = gr_json_key(&at, "buffer"), length = gr_json_key(&at, "byteLength");
    int32_t offset = 0, size = 0;
    *stride = 0;
    if (!gr_json_require(number) || !gr_gltf_follow(g, number, GR_GLTF_BUFFERS, &buffer) ||
        !gr_json_require(length) || !gr_json_int(length, 0, INT32_MAX, &size) ||
        !gr_json_int(gr_json_key(&at, "byteOffset"), 0, INT32_MAX, &offset) ||
        !gr_json_int(gr_json_key(&at, "byteStride"), 0, LONGEST_STRIDE, stride))
        return false;
    const gr_gltf_bytes *whole = &g->buffers[buffer.index];
    if (!whole->bytes && !read_buffer(g, &buffer))
        return false;
    uint64_t end = (uint64_t)offset + (uint64_t)size;
    if (end > whole->size)
        return gr_json_fail(at, "it ends at byte %llu, but buffer %zu has only %zu",
                            (unsigned long long)end, buffer.index, whole->size);
    *view = (gr_gltf_bytes){whole->bytes + offset, (size_t)size};
    return true;
}

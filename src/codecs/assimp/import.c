// Memory, names and warnings for the steps of an import.
#include "codecs/assimp/import.h"

#include "assets/paths.h"
#include "base/shared.h"
#include "font/unicode.h"

void gr_import_warn(const gr_import *import, const char *format, ...) {
    goral_error note;
    va_list values;
    va_start(values, format);
    gr_error_set_list(&note, GORAL_OK, format, values);
    va_end(values);
    char mended[3 * sizeof note.message];
    mended[gr_utf8_mend(note.message, mended)] = 0;
    gr_warn(&import->request->assets->log, "%s: %s", import->request->path, mended);
}

void *gr_import_allocate(gr_import *import, size_t count, size_t item_size) {
    void *memory = gr_arena_allocate(&import->arena, count, item_size);
    if (!memory)
        gr_out_of_memory(import->error);
    return memory;
}

const char *gr_import_name(gr_import *import, const struct aiString *name) {
    char *mended = gr_import_new(import, char, 3 * strlen(name->data) + 1);
    if (mended)
        gr_utf8_mend(name->data, mended);
    return mended;
}

const char *gr_import_file_name(gr_import *import) {
    struct aiString name = {0};
    strncpy(name.data, gr_path_file_name(import->request->path), sizeof name.data - 1);
    char *dot = strrchr(name.data, '.');
    if (dot && dot > name.data)
        *dot = 0;
    return gr_import_name(import, &name);
}

bool gr_import_own(gr_import *import, void *block) {
    if (!block || gr_array_push(import->allocator, &import->owned, block))
        return block != NULL;
    gr_shared_release(block);
    return gr_out_of_memory(import->error);
}

bool gr_import_add_node(gr_import *import, goral_model_node node, goral_mat4 transform) {
    goral_transform parts = goral_mat4_to_transform(transform);
    node.position = parts.position;
    node.rotation = parts.rotation;
    node.scale = (goral_optional_vec3)GORAL_SET(parts.scale);
    return gr_array_push(import->allocator, &import->nodes, node) ||
           gr_out_of_memory(import->error);
}

int32_t gr_import_find(const gr_import *import, const char *name) {
    uint32_t number = gr_interner_find_text(&import->names, name);
    return number ? (int32_t)import->named_nodes.items[number] : -1;
}

size_t gr_import_locate(const void *keys, size_t key_size, size_t count, double time) {
    size_t low = 0;
    for (size_t high = count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(gr_import_time_of(keys, key_size, middle) <= time ? &low : &high) = middle;
    }
    return low;
}

goral_mat4 gr_import_matrix(const struct aiMatrix4x4 *rows) {
    return (goral_mat4){{rows->a1, rows->b1, rows->c1, 0, rows->a2, rows->b2, rows->c2, 0, rows->a3,
                         rows->b3, rows->c3, 0, rows->a4, rows->b4, rows->c4, 1}};
}

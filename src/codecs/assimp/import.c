// Memory, names and warnings for the steps of an import.
#include "codecs/assimp/import.h"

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

const gr_link *gr_import_find(const gr_import *import, const char *name) {
    uint32_t number = gr_interner_find_text(&import->names, name);
    return number ? &import->links.items[import->named_links.items[number]] : NULL;
}

goral_mat4 gr_import_matrix(const struct aiMatrix4x4 *rows) {
    return (goral_mat4){{rows->a1, rows->b1, rows->c1, 0, rows->a2, rows->b2, rows->c2, 0, rows->a3,
                         rows->b3, rows->c3, 0, rows->a4, rows->b4, rows->c4, 1}};
}

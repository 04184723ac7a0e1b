// Joins an FBX file's objects as its connections say, and pairs its models with Assimp's nodes.
#include "codecs/assimp/fbx.h"

gr_fbx_text gr_fbx_name(const gr_fbx_object *object) {
    gr_fbx_text name = gr_fbx_value_at(object->record, 1).text;
    // "hips\0\1Model" in a binary file, and "Model::hips" in text.
    for (size_t i = 0; i + 1 < name.length; i++)
        if (memcmp(name.bytes + i, object->record->is_binary ? "\0\1" : "::", 2) == 0)
            return object->record->is_binary
                       ? (gr_fbx_text){name.bytes, i}
                       : (gr_fbx_text){name.bytes + i + 2, name.length - i - 2};
    return name;
}

struct aiString gr_fbx_string(gr_fbx_text text) {
    struct aiString string = {0};
    string.length = (ai_uint32)GR_MIN(text.length, sizeof string.data - 1);
    if (string.length)
        memcpy(string.data, text.bytes, string.length);
    return string;
}

const gr_fbx_link *gr_fbx_find(const gr_fbx_link *link, const char *kind, const char *type) {
    for (; link; link = link->next) {
        const gr_fbx_record *record = link->from->record;
        if (gr_fbx_is(record->name, kind) &&
            (!type || gr_fbx_is(gr_fbx_value_at(record, 2).text, type)))
            break;
    }
    return link;
}

static const gr_fbx_record *first_in(const gr_fbx *fbx, const char *section) {
    const gr_fbx_record *record = gr_fbx_child(fbx->root, section);
    return record ? record->first : NULL;
}

// An object's number among the ids is one more than its place.
static bool list_objects(gr_import *import, gr_interner *ids) {
    gr_fbx *fbx = import->fbx;
    size_t count = 1;
    for (const gr_fbx_record *r = first_in(fbx, "Objects"); r; r = r->next)
        count++;
    if (!(fbx->objects = gr_import_new(import, gr_fbx_object, count)))
        return false;
    for (const gr_fbx_record *r = fbx->root; r;
         r = r == fbx->root ? first_in(fbx, "Objects") : r->next) {
        int64_t id = r == fbx->root ? 0 : gr_fbx_value_at(r, 0).whole;
        uint32_t number = gr_interner_add(ids, import->allocator, &id, sizeof id);
        if (!number)
            return gr_out_of_memory(import->error);
        if (number > fbx->object_count)
            fbx->objects[fbx->object_count++].record = r;
    }
    return true;
}

static gr_fbx_object *object_at(const gr_fbx *fbx, const gr_interner *ids,
                                const gr_fbx_record *connection, int place) {
    int64_t id = gr_fbx_value_at(connection, place).whole;
    uint32_t number = gr_interner_find(ids, &id, sizeof id);
    return number ? &fbx->objects[number - 1] : NULL;
}

static bool connect(gr_import *import, const gr_interner *ids) {
    gr_fbx *fbx = import->fbx;
    gr_fbx_link **lasts = gr_import_new(import, gr_fbx_link *, fbx->object_count);
    for (const gr_fbx_record *r = first_in(fbx, "Connections"); lasts && r; r = r->next) {
        gr_fbx_object *from = object_at(fbx, ids, r, 1), *to = object_at(fbx, ids, r, 2);
        if (!from || !to)
            continue;
        gr_fbx_link *link = gr_import_new(import, gr_fbx_link, 1);
        if (!link)
            return false;
        *link = (gr_fbx_link){from, to, .property = gr_fbx_value_at(r, 3).text};
        gr_fbx_link **last = &lasts[to - fbx->objects];
        *(*last ? &(*last)->next : &to->inputs) = link;
        *last = link;
        if (link->property.length && !from->target)
            from->target = link;
    }
    return lasts != NULL;
}

// Assimp keeps children in the order of their connections, which tells namesakes apart.
static bool pair_models(gr_import *import) {
    gr_fbx *fbx = import->fbx;
    uint32_t count = import->origins.count;
    const gr_fbx_link **unpaired = gr_import_new(import, const gr_fbx_link *, count);
    if (!unpaired || !(fbx->models = gr_import_new(import, const gr_fbx_object *, count)))
        return false;
    unpaired[0] = fbx->objects[0].inputs;
    for (uint32_t i = 1; i < count; i++) {
        const char *name = import->origins.items[i].source->mName.data;
        const gr_fbx_link **next = &unpaired[import->nodes.items[i].parent.value], *link = *next;
        while ((link = gr_fbx_find(link, "Model", NULL)) &&
               (link->property.length || !gr_fbx_is(gr_fbx_name(link->from), name)))
            link = link->next;
        if (!link)
            continue;
        *next = link->next;
        fbx->models[i] = link->from;
        unpaired[i] = link->from->inputs;
        // A skin finds its bones by name, and in Blender a mesh may have the name of one.
        if (gr_fbx_is(gr_fbx_value_at(link->from->record, 2).text, "LimbNode")) {
            uint32_t *named =
                &import->named_nodes.items[gr_interner_find_text(&import->names, name)];
            const gr_fbx_object *first = fbx->models[*named];
            if (!first || !gr_fbx_is(gr_fbx_value_at(first->record, 2).text, "LimbNode"))
                *named = i;
        }
    }
    return true;
}

bool gr_fbx_link_objects(gr_import *import) {
    gr_interner ids = {0};
    bool is_linked = list_objects(import, &ids) && connect(import, &ids) && pair_models(import);
    gr_interner_free(&ids, import->allocator);
    return is_linked;
}

// Opens Tiled's files, and tells them from each other and from other files.
#include "assets/formats/tiled/files.h"

#include "assets/images.h"

enum {
    MOST_BYTES = 1 << 29,
    TREE_BYTES = 16 // the most that a byte of a file comes to once parsed, near enough
};

// As a root element's name, and as the "type" of a JSON file.
static const char *const kinds[] = {
    [GR_TILED_MAP] = "map", [GR_TILED_TILESET] = "tileset", [GR_TILED_TEMPLATE] = "template"};

gr_tiled_kind gr_tiled_kind_of(json_t *json, const gr_xml *xml) {
    const char *name = xml ? xml->name : json_string_value(json_object_get(json, "type"));
    for (size_t kind = GR_TILED_MAP; name && kind < GR_COUNT_OF(kinds); kind++)
        if (strcmp(name, kinds[kind]) == 0)
            return (gr_tiled_kind)kind;
    // Old versions, and other tools, write no type.
    if (name || !json_object_get(json, "tilewidth"))
        return GR_TILED_NONE;
    return json_object_get(json, "layers") ? GR_TILED_MAP : GR_TILED_TILESET;
}

void gr_tiled_free(gr_tiled *tiled) {
    const goral_allocator *allocator = &tiled->reading->arena->allocator;
    for (uint32_t i = 0; i < tiled->documents.count; i++)
        json_decref(tiled->documents.items[i]);
    for (uint32_t i = 0; i < tiled->sheets.count; i++)
        goral_sheet_release(tiled->sheets.items[i]);
    gr_array_free(allocator, &tiled->documents);
    gr_array_free(allocator, &tiled->sheets);
    gr_array_free(allocator, &tiled->templates);
    gr_interner_free(&tiled->template_paths, allocator);
}

static void say_what_it_is(const gr_file *file, const gr_node *root, goral_error *error) {
    json_t *json = root->json.value;
    gr_tiled_kind kind = gr_tiled_kind_of(json, root->xml);
    gr_error_set(error, GORAL_ERROR_FORMAT, "%s: it is ", file->path);
    if (kind)
        gr_error_append(error, "a Tiled %s, ", kinds[kind]);
    else if (json_object_get(json, "goral"))
        gr_error_append(error, "a scene, ");
    else if (json_object_get(json, "goral_sheet") || json_object_get(json, "frames") ||
             json_object_get(json, "textures") ||
             (root->xml && strcmp(root->xml->name, "TextureAtlas") == 0))
        gr_error_append(error, "a sprite sheet, ");
    else if (root->xml)
        gr_error_append(error, "a <%s>, ", root->xml->name);
    else if (gr_image_format_of(file->bytes, file->size))
        gr_error_append(error, "an image, ");
}

typedef struct document {
    gr_json_file file;
    gr_node root;
} document;

const gr_node *gr_tiled_parse(gr_tiled *tiled, const gr_file *file, gr_tiled_kind kind) {
    const gr_reading *reading = tiled->reading;
    document *d = gr_reading_new(reading, document, 1);
    if (!d)
        return NULL;
    d->file = (gr_json_file){file->path, reading->json.file->log, reading->error};
    d->root.json.file = &d->file;
    if (gr_xml_looks_like(file->bytes, file->size)) {
        if (!(d->root.xml = gr_xml_parse(file, reading->arena, reading->error)))
            return NULL;
    } else if (gr_json_looks_like_object(file->bytes, file->size)) {
        json_t *json = gr_json_parse(file->path, file->bytes, file->size, reading->error);
        if (!json)
            return NULL;
        if (!gr_array_push(&reading->arena->allocator, &tiled->documents, json)) {
            json_decref(json);
            gr_reading_out_of_memory(reading);
            return NULL;
        }
        d->root.json.value = json;
    }
    if (gr_tiled_kind_of(d->root.json.value, d->root.xml) == kind)
        return &d->root;
    say_what_it_is(file, &d->root, reading->error);
    gr_error_append(reading->error, "not a Tiled %s", kinds[kind]);
    return NULL;
}

const gr_node *gr_tiled_open(gr_tiled *tiled, const char *path, gr_tiled_kind kind) {
    const gr_reading *reading = tiled->reading;
    gr_file file;
    if (!gr_file_open(reading->assets, path, &file, reading->error))
        return NULL;
    const gr_node *root = gr_tiled_parse(tiled, &file, kind);
    gr_file_close(reading->assets, &file);
    return root && gr_tiled_spend(tiled, root, (uint64_t)file.size * TREE_BYTES) ? root : NULL;
}

bool gr_tiled_spend(gr_tiled *tiled, const gr_node *node, uint64_t bytes) {
    tiled->spent += bytes;
    if (tiled->spent > MOST_BYTES)
        gr_node_set_error(node, NULL, GORAL_ERROR_LIMIT,
                          "unpacked, the map would be past the limit of %d MiB", MOST_BYTES >> 20);
    return tiled->spent <= MOST_BYTES;
}

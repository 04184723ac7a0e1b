// Reads a Tiled map, TMX or JSON, and its layers.
#include "sprite/map/map.h"
#include "assets/cache.h"
#include "assets/formats/tiled/cells.h"
#include "assets/formats/tiled/properties.h"
#include "assets/formats/tiled/tilesets.h"
#include "assets/formats/tiled/values.h"

enum {
    DEEPEST_GROUP = 64
};

typedef struct reader {
    gr_tiled tiled;
    gr_tiled_tilesets tilesets;
    goral_map_desc desc;
    GR_ARRAY(goral_map_layer) layers;
} reader;

// In the order of goral_map_layer_kind. XML differs in the first.
static const char *const layer_types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};

// -1 for an element that is no layer.
static bool read_kind(const gr_node *node, int32_t *kind) {
    if (!node->xml)
        return gr_node_require(node, "type") && gr_node_choice(node, "type", layer_types, kind);
    *kind = strcmp(node->xml->name, "layer") == 0 ? GORAL_MAP_LAYER_TILES : -1;
    gr_choose(node->xml->name, layer_types, kind, NULL);
    return true;
}

static bool read_look(const gr_node *node, goral_map_layer *layer) {
    bool visible = true;
    double opacity = 1;
    const char *mode = "normal";
    goral_vec2 parallax = {1, 1};
    // Before there were offsets, an image layer had a position.
    if ((layer->kind == GORAL_MAP_LAYER_IMAGE && !gr_tiled_pair(node, "x", "y", &layer->offset)) ||
        !gr_tiled_pair(node, "offsetx", "offsety", &layer->offset) ||
        !gr_node_bool(node, "visible", &visible) ||
        !gr_node_number(node, "opacity", 0, 1, &opacity) ||
        !gr_tiled_color(node, "tintcolor", &layer->tint) || !gr_node_text(node, "mode", &mode) ||
        !gr_tiled_pair(node, "parallaxx", "parallaxy", &parallax))
        return false;
    layer->hidden = !visible;
    layer->opacity = (goral_optional_float){opacity != 1, (float)opacity};
    layer->parallax = (goral_optional_vec2){parallax.x != 1 || parallax.y != 1, parallax};
    if (strcmp(mode, "normal") != 0)
        gr_node_warn(node, "mode", "the blend mode \"%s\" is drawn as \"normal\"", mode);
    return true;
}

static bool read_objects(reader *r, const gr_node *node, goral_map_layer *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};
    int32_t order = 0;
    gr_nodes list;
    if (!gr_node_choice(node, "draworder", orders, &order) ||
        !gr_tiled_list_objects(&r->tiled, node, &list))
        return false;
    goral_map_object *objects =
        gr_reading_new(r->tiled.reading, goral_map_object, (size_t)list.count);
    layer->in_list_order = order == 1;
    layer->objects = objects;
    layer->object_count = list.count;
    for (int32_t i = 0; objects && i < list.count; i++)
        if (!gr_tiled_place_object(&r->tilesets, &list.items[i], &objects[i]))
            return false;
    return objects != NULL;
}

static bool read_layer(reader *r, const gr_node *node, goral_map_layer *layer) {
    if (!gr_node_text(node, "name", &layer->name) ||
        !gr_node_text(node, "class", &layer->class_name) ||
        !gr_node_int(node, "id", 0, INT32_MAX, &layer->id) || !read_look(node, layer) ||
        !gr_tiled_properties(&r->tiled, node, &layer->properties))
        return false;
    if (layer->kind == GORAL_MAP_LAYER_TILES)
        return gr_tiled_cells(&r->tiled, node, &r->desc, layer);
    if (layer->kind == GORAL_MAP_LAYER_OBJECTS)
        return read_objects(r, node, layer);
    return layer->kind == GORAL_MAP_LAYER_GROUP ||
           (gr_tiled_image(&r->tiled, node, &layer->image, &layer->color_key) &&
            gr_node_bool(node, "repeatx", &layer->repeat_x) &&
            gr_node_bool(node, "repeaty", &layer->repeat_y));
}

static bool read_layers(reader *r, const gr_node *parent, goral_optional_int group, int32_t depth) {
    gr_arena *arena = r->tiled.reading->arena;
    gr_nodes list;
    if (!gr_node_list(parent, "layers", NULL, GR_MAP_MOST_ITEMS, arena, &list))
        return false;
    for (const gr_node *node = list.items; list.count > 0; list.count--, node++) {
        int32_t kind = 0;
        if (!read_kind(node, &kind))
            return false;
        if (kind < 0)
            continue;
        if (depth > DEEPEST_GROUP || r->layers.count == GR_MAP_MOST_LAYERS) {
            gr_node_set_error(node, NULL, GORAL_ERROR_LIMIT,
                              "a map may have %d layers, in groups %d deep", GR_MAP_MOST_LAYERS,
                              DEEPEST_GROUP);
            return false;
        }
        goral_map_layer layer = {.kind = (goral_map_layer_kind)kind, .group = group};
        goral_optional_int number = GORAL_SET((int32_t)r->layers.count);
        if (!read_layer(r, node, &layer))
            return false;
        if (!gr_array_push(&arena->allocator, &r->layers, layer))
            return gr_node_out_of_memory(node);
        if (kind == GORAL_MAP_LAYER_GROUP && !read_layers(r, node, number, depth + 1))
            return false;
    }
    return true;
}

static bool read_orientation(const gr_node *node, goral_map_desc *desc) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                               NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indices[] = {"odd", "even", NULL};
    int32_t orientation = 0, order = 0, axis = 0, index = 0;
    if (!gr_node_choice(node, "orientation", orientations, &orientation) ||
        !gr_node_choice(node, "renderorder", orders, &order) ||
        !gr_node_choice(node, "staggeraxis", axes, &axis) ||
        !gr_node_choice(node, "staggerindex", indices, &index))
        return false;
    desc->orientation = (goral_map_orientation)orientation;
    desc->right_to_left = order % 2 == 1;
    desc->bottom_to_top = order >= 2;
    desc->stagger_columns = axis == 1;
    desc->stagger_even = index == 1;
    return gr_node_int(node, "hexsidelength", 0, INT32_MAX, &desc->hex_side);
}

static bool read_size(const gr_node *node, const char *width, const char *height, bool required,
                      goral_size *size) {
    return (!required || (gr_node_require(node, width) && gr_node_require(node, height))) &&
           gr_node_int(node, width, required, INT32_MAX, &size->width) &&
           gr_node_int(node, height, required, INT32_MAX, &size->height);
}

static bool read_root(reader *r, const gr_node *node) {
    goral_map_desc *d = &r->desc;
    if (!gr_node_text(node, "class", &d->class_name) || !read_orientation(node, d) ||
        !gr_node_bool(node, "infinite", &d->infinite) ||
        !read_size(node, "width", "height", !d->infinite, &d->size) ||
        !read_size(node, "tilewidth", "tileheight", true, &d->cell) ||
        !gr_tiled_pair(node, "parallaxoriginx", "parallaxoriginy", &d->parallax_origin) ||
        !gr_tiled_color(node, "backgroundcolor", &d->background) ||
        !gr_tiled_properties(&r->tiled, node, &d->properties) ||
        !gr_tiled_read_tilesets(&r->tilesets, node) ||
        !read_layers(r, node, (goral_optional_int){0}, 0))
        return false;
    d->tilesets = r->tilesets.list.items;
    d->tileset_count = (int32_t)r->tilesets.list.count;
    d->layers = r->layers.items;
    d->layer_count = (int32_t)r->layers.count;
    return true;
}

static void *read_map(goral_assets *assets, const gr_file *file, goral_error *error) {
    goral_error cause;
    gr_arena arena = {.allocator = assets->allocator};
    gr_json_file place = {file->path, &assets->log, &cause};
    gr_reading reading = {
        .assets = assets, .file = *file, .json.file = &place, .arena = &arena, .error = &cause};
    reader r = {.tiled.reading = &reading, .desc.allocator = assets->allocator};
    r.tilesets.tiled = &r.tiled;
    const gr_node *root = gr_tiled_parse(&r.tiled, file, GR_TILED_MAP);
    goral_map *map = NULL;
    if (root && read_root(&r, root) && !(map = goral_map_create(&r.desc, &cause))) {
        cause.code = cause.code == GORAL_ERROR_ARGUMENT ? GORAL_ERROR_FORMAT : cause.code;
        gr_error_prefix(&cause, "%s", file->path);
    }
    gr_array_free(&arena.allocator, &r.layers);
    gr_tiled_free_tilesets(&r.tilesets);
    gr_tiled_free(&r.tiled);
    gr_arena_free(&arena);
    if (!map && error)
        *error = cause;
    return map;
}

const gr_asset_reader gr_map_reader = {"map", GORAL_FIELD_MAP, read_map};

const goral_map *goral_map_load(goral_assets *assets, const char *path, goral_error *error) {
    return gr_asset_load(assets, GR_ASSET_MAP, path, error);
}

bool goral_assets_add_map(goral_assets *assets, const char *name, const goral_map *map,
                          goral_error *error) {
    return gr_asset_add(assets, GR_ASSET_MAP, name, map, error);
}

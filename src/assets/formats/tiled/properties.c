// Reads custom properties of every type, and merges those that are inherited.
#include "assets/formats/tiled/properties.h"

#include "assets/formats/tiled/values.h"

#include <float.h>
#include <stdlib.h>

enum {
    MOST_PROPERTIES = 1 << 16, // of one owner, class or list
    DEEPEST = 32
};

// In the order of goral_property_type.
static const char *const types[] = {"string", "int",    "float", "bool", "color",
                                    "file",   "object", "class", "list", NULL};

static bool read_members(gr_tiled *tiled, const gr_node *node, const char *key, bool is_list,
                         int32_t depth, goral_properties *out);

static bool read_value(gr_tiled *tiled, const gr_node *node, const char *key, int32_t depth,
                       goral_property *property) {
    bool read = true, flag = false;
    goral_optional_color color = {0};
    switch (property->type) {
    case GORAL_PROPERTY_TEXT:
        // Text of several lines is the element's content.
        property->text = node->xml ? node->xml->text : "";
        return gr_node_text(node, key, &property->text);
    case GORAL_PROPERTY_INT:
    case GORAL_PROPERTY_OBJECT:
        return gr_node_whole(node, key, -DBL_MAX, DBL_MAX, &property->number);
    case GORAL_PROPERTY_FLOAT:
        return gr_node_number(node, key, -DBL_MAX, DBL_MAX, &property->number);
    case GORAL_PROPERTY_BOOL:
        read = gr_node_bool(node, key, &flag);
        property->number = flag;
        break;
    case GORAL_PROPERTY_COLOR:
        read = gr_tiled_color(node, key, &color);
        property->color = color.value;
        break;
    case GORAL_PROPERTY_FILE:
        return gr_tiled_path(tiled, node, key, &property->text);
    case GORAL_PROPERTY_CLASS:
        return read_members(tiled, node, node->xml ? "properties" : key, false, depth + 1,
                            &property->members);
    case GORAL_PROPERTY_LIST:
        return read_members(tiled, node, key, true, depth + 1, &property->members);
    }
    return read;
}

// A <property> or an <item>, or the JSON object that stands for one.
static bool read_typed(gr_tiled *tiled, const gr_node *node, bool is_item, int32_t depth,
                       goral_property *property) {
    int32_t type = GORAL_PROPERTY_TEXT;
    if (!gr_node_choice(node, "type", types, &type))
        return false;
    *property = (goral_property){.name = "", .type = (goral_property_type)type, .text = ""};
    return (is_item || gr_node_text(node, "name", &property->name)) &&
           gr_node_text(node, "propertytype", &property->class_name) &&
           read_value(tiled, node, "value", depth, property);
}

// In JSON a class's members have no type but that of their value: the rest is in Tiled's project.
static goral_property_type type_of(const json_t *value) {
    return json_is_object(value)    ? GORAL_PROPERTY_CLASS
           : json_is_array(value)   ? GORAL_PROPERTY_LIST
           : json_is_boolean(value) ? GORAL_PROPERTY_BOOL
           : json_is_integer(value) ? GORAL_PROPERTY_INT
           : json_is_real(value)    ? GORAL_PROPERTY_FLOAT
                                    : GORAL_PROPERTY_TEXT;
}

// `stated` gives the types, by name, in a file from before Tiled 1.2.
static bool read_bare(gr_tiled *tiled, const gr_node *object, const gr_node *stated, int32_t depth,
                      goral_property *items) {
    const char *name;
    json_t *value;
    json_object_foreach (object->json.value, name, value) {
        int32_t type = (int32_t)type_of(value);
        if (!gr_node_choice(stated, name, types, &type))
            return false;
        *items = (goral_property){.name = name, .type = (goral_property_type)type, .text = ""};
        if (!read_value(tiled, object, name, depth, items++))
            return false;
    }
    return true;
}

static int by_name(const void *left, const void *right) {
    return strcmp(((const goral_property *)left)->name, ((const goral_property *)right)->name);
}

static bool sort(const gr_node *node, goral_property *items, size_t count) {
    qsort(items, count, sizeof *items, by_name);
    for (size_t i = 1; i < count; i++)
        if (by_name(&items[i - 1], &items[i]) == 0)
            return gr_node_fail(node, NULL, "two properties are named \"%s\"", items[i].name);
    return true;
}

static bool read_members(gr_tiled *tiled, const gr_node *node, const char *key, bool is_list,
                         int32_t depth, goral_properties *out) {
    gr_arena *arena = tiled->reading->arena;
    gr_node holder = gr_node_child(node, key), stated = gr_node_child(node, "propertytypes");
    bool is_bare = !is_list && json_is_object(holder.json.value);
    gr_nodes list = {0};
    if (!is_bare &&
        !gr_node_list(node, key, is_list ? "item" : "property", MOST_PROPERTIES, arena, &list))
        return false;
    size_t count = is_bare ? json_object_size(holder.json.value) : (size_t)list.count;
    if (count == 0)
        return true;
    if (depth > DEEPEST || count > MOST_PROPERTIES) {
        gr_node_set_error(node, NULL, GORAL_ERROR_LIMIT,
                          "properties may be %d deep, and %d in one place", DEEPEST,
                          MOST_PROPERTIES);
        return false;
    }
    goral_property *items = gr_reading_new(tiled->reading, goral_property, count);
    if (!items || (is_bare && !read_bare(tiled, &holder, &stated, depth, items)))
        return false;
    for (int32_t i = 0; i < list.count; i++)
        if (!read_typed(tiled, &list.items[i], is_list, depth, &items[i]))
            return false;
    *out = (goral_properties){items, (int32_t)count};
    return is_list || sort(node, items, count);
}

bool gr_tiled_properties(gr_tiled *tiled, const gr_node *owner, goral_properties *out) {
    return read_members(tiled, owner, "properties", false, 1, out);
}

static uint64_t bytes_of(goral_properties properties) {
    uint64_t bytes = 0;
    for (int32_t i = 0; i < properties.count; i++) {
        const goral_property *p = &properties.items[i];
        bytes += sizeof *p + strlen(p->name) + strlen(p->text) +
                 (p->class_name ? strlen(p->class_name) : 0) + bytes_of(p->members);
    }
    return bytes;
}

bool gr_tiled_inherit(gr_tiled *tiled, const gr_node *owner, goral_properties inherited,
                      goral_properties *own) {
    if (!gr_tiled_spend(tiled, owner, bytes_of(inherited)))
        return false;
    if (!inherited.count || !own->count) {
        *own = own->count ? *own : inherited;
        return true;
    }
    goral_property *merged = gr_reading_new(tiled->reading, goral_property,
                                            (size_t)inherited.count + (size_t)own->count);
    if (!merged)
        return false;
    int32_t count = 0;
    for (int32_t a = 0, b = 0; a < own->count || b < inherited.count;) {
        int order = a == own->count        ? 1
                    : b == inherited.count ? -1
                                           : by_name(&own->items[a], &inherited.items[b]);
        merged[count++] = order <= 0 ? own->items[a] : inherited.items[b];
        a += order <= 0;
        b += order >= 0;
    }
    *own = (goral_properties){merged, count};
    return true;
}

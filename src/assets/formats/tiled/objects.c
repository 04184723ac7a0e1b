// Reads an object over its template.
#include "assets/formats/tiled/objects.h"

#include "assets/formats/tiled/properties.h"
#include "assets/formats/tiled/values.h"
#include "assets/scene/units.h"

#include <math.h>

enum {
    MOST_OBJECTS = 1 << 20,
    MOST_POINTS = 1 << 20
};

bool gr_tiled_list_objects(gr_tiled *tiled, const gr_node *group, gr_nodes *list) {
    return gr_json_object(group->json) &&
           gr_node_list(group, "objects", "object", MOST_OBJECTS, tiled->reading->arena, list);
}

static bool read_coordinate(const char *text, size_t length, float *out) {
    double number;
    if (!gr_xml_decimal(text, length, &number) || fabs(number) > GR_TILED_FURTHEST)
        return false;
    *out = (float)number;
    return true;
}

// As "0,0 8,-1.5".
static bool parse_points(gr_tiled *tiled, const gr_node *node, goral_map_object *object) {
    const char *text = "";
    gr_node_text(node, "points", &text);
    size_t commas = 0;
    for (const char *at = text; *at; at++)
        commas += *at == ',';
    if (commas > MOST_POINTS) {
        gr_node_set_error(node, "points", GORAL_ERROR_LIMIT, "there may be %d", MOST_POINTS);
        return false;
    }
    goral_vec2 *points = gr_reading_new(tiled->reading, goral_vec2, commas);
    object->points = points;
    while (points && *(text += strspn(text, " "))) {
        size_t length = strcspn(text, " "), x = strcspn(text, ", ");
        goral_vec2 point;
        if (x == length || !read_coordinate(text, x, &point.x) ||
            !read_coordinate(text + x + 1, length - x - 1, &point.y))
            return gr_node_fail(node, "points", "point %d is not two numbers, as 8,-1.5",
                                object->point_count);
        points[object->point_count++] = point;
        text += length;
    }
    return points != NULL;
}

static bool read_points(gr_tiled *tiled, const gr_node *node, const char *key,
                        goral_map_object *object) {
    gr_node child = gr_node_child(node, key);
    if (child.xml)
        return parse_points(tiled, &child, object);
    gr_nodes list;
    if (!gr_node_list(node, key, NULL, MOST_POINTS, tiled->reading->arena, &list))
        return false;
    goral_vec2 *points = gr_reading_new(tiled->reading, goral_vec2, (size_t)list.count);
    object->points = points;
    object->point_count = list.count;
    for (int32_t i = 0; points && i < list.count; i++)
        if (!gr_tiled_pair(&list.items[i], "x", "y", &points[i]))
            return false;
    return points != NULL;
}

static bool read_shape(gr_tiled *tiled, const gr_node *node, goral_map_object *object) {
    static const char *const marks[] = {
        [GORAL_MAP_SHAPE_ELLIPSE] = "ellipse",   [GORAL_MAP_SHAPE_POINT] = "point",
        [GORAL_MAP_SHAPE_POLYGON] = "polygon",   [GORAL_MAP_SHAPE_TEXT] = "text",
        [GORAL_MAP_SHAPE_POLYLINE] = "polyline", [GORAL_MAP_SHAPE_CAPSULE] = "capsule"};
    for (size_t shape = 0; shape < GR_COUNT_OF(marks); shape++) {
        gr_node mark = marks[shape] ? gr_node_child(node, marks[shape]) : (gr_node){0};
        if (!gr_node_exists(&mark) || json_is_false(mark.json.value))
            continue;
        object->shape = (goral_map_shape)shape;
        object->point_count = 0;
        object->text = shape == GORAL_MAP_SHAPE_TEXT && mark.xml ? mark.xml->text : "";
        if (shape == GORAL_MAP_SHAPE_POLYGON || shape == GORAL_MAP_SHAPE_POLYLINE)
            return read_points(tiled, node, marks[shape], object);
        return shape != GORAL_MAP_SHAPE_TEXT ||
               (gr_json_object(mark.json) && gr_node_text(&mark, "text", &object->text));
    }
    return true;
}

// Changes in `out` what the node gives. As in Tiled, an empty name or size changes nothing.
static bool read_over(gr_tiled *tiled, const gr_node *node, gr_tiled_object *out) {
    goral_map_object *object = &out->object;
    const char *name = "";
    goral_vec2 size = {0};
    goral_tile tile = 0;
    goral_properties own = {0};
    float degrees = 0, opacity = 1;
    bool visible = !object->hidden;
    object->id = 0;
    object->position = (goral_vec2){0};
    if (!gr_node_int(node, "id", 0, INT32_MAX, &object->id) || !gr_node_text(node, "name", &name) ||
        !gr_tiled_class(node, &object->class_name) ||
        !gr_tiled_pair(node, "x", "y", &object->position) ||
        !gr_tiled_pair(node, "width", "height", &size) ||
        !gr_tiled_float(node, "rotation", &degrees) || !gr_node_bool(node, "visible", &visible) ||
        !gr_tiled_float(node, "opacity", &opacity) || !gr_tiled_gid(node, &tile) ||
        !read_shape(tiled, node, object) || !gr_tiled_properties(tiled, node, &own) ||
        !gr_tiled_inherit(tiled, node, object->properties, &own))
        return false;
    if (opacity != 1)
        gr_node_warn(node, "opacity", "an object's own is not read; give it to the layer");
    object->properties = own;
    object->hidden = !visible;
    if (*name)
        object->name = name;
    if (size.x != 0 || size.y != 0)
        object->size = size;
    if (gr_node_has(node, "rotation"))
        object->rotation = gr_radians(degrees);
    if (tile & GORAL_TILE_NUMBER) {
        object->shape = GORAL_MAP_SHAPE_TILE;
        object->tile = tile;
        out->tileset = NULL;
    }
    return true;
}

static const gr_tiled_object blank = {.object = {.name = "", .text = ""}};

static bool read_template(gr_tiled *tiled, const gr_node *root, gr_tiled_object *out) {
    gr_node object = gr_node_child(root, "object"), tileset = gr_node_child(root, "tileset");
    if (!gr_node_exists(&object))
        return gr_node_fail(root, NULL, "the template has no object");
    *out = blank;
    if (!gr_json_object(object.json) || !read_over(tiled, &object, out))
        return false;
    if (out->object.shape != GORAL_MAP_SHAPE_TILE)
        return true;
    int32_t first = 1;
    if (!gr_tiled_path(tiled, &tileset, "source", &out->tileset) ||
        !gr_node_int(&tileset, "firstgid", 1, GORAL_TILE_NUMBER, &first))
        return false;
    if (!out->tileset || (out->object.tile & GORAL_TILE_NUMBER) < (goral_tile)first)
        return gr_node_fail(&object, "gid", "the template names no tileset file for this tile");
    out->object.tile -= (goral_tile)first;
    return true;
}

static const gr_tiled_object *template_at(gr_tiled *tiled, const char *path) {
    uint32_t known = gr_interner_find_text(&tiled->template_paths, path);
    if (known)
        return tiled->templates.items[known - 1];
    const goral_allocator *allocator = &tiled->reading->arena->allocator;
    const gr_node *root = gr_tiled_open(tiled, path, GR_TILED_TEMPLATE);
    gr_tiled_object *object = root ? gr_reading_new(tiled->reading, gr_tiled_object, 1) : NULL;
    if (!object || !read_template(tiled, root, object))
        return NULL;
    if (gr_interner_add_text(&tiled->template_paths, allocator, path) &&
        gr_array_push(allocator, &tiled->templates, object))
        return object;
    gr_node_out_of_memory(root);
    return NULL;
}

bool gr_tiled_read_object(gr_tiled *tiled, const gr_node *node, gr_tiled_object *out) {
    const char *path = NULL;
    if (!gr_tiled_path(tiled, node, "template", &path))
        return false;
    const gr_tiled_object *base = path ? template_at(tiled, path) : &blank;
    if (!base)
        return gr_node_blame(node, "template");
    *out = *base;
    const goral_map_object *o = &out->object;
    return read_over(tiled, node, out) &&
           gr_tiled_spend(tiled, node,
                          sizeof *o + strlen(o->name) + strlen(o->text) +
                              (o->class_name ? strlen(o->class_name) : 0) +
                              (size_t)o->point_count * sizeof *o->points);
}

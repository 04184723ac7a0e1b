// Copies a map's texts, properties and objects.
#include "sprite/map/copy.h"

#include <string.h>

void *gr_map_copy_array(gr_map_builder *b, const char *name, const void *items, int32_t count,
                        int32_t most, size_t size) {
    if (!gr_check_array(name, items, count, most, b->error))
        return NULL;
    void *copy = gr_arena_allocate(&b->map->arena, (size_t)count, size);
    if (!copy)
        gr_out_of_memory(b->error);
    return copy && count ? memcpy(copy, items, (size_t)count * size) : copy;
}

bool gr_map_keep_text(gr_map_builder *b, const char **text) {
    const char *copy = *text && **text ? gr_arena_text(&b->map->arena, *text, strlen(*text)) : "";
    if (copy)
        *text = copy;
    return copy || gr_out_of_memory(b->error);
}

bool gr_map_check_vec2(gr_map_builder *b, const char *name, goral_vec2 value) {
    return (fabsf(value.x) <= GR_MAP_FURTHEST_PIXEL && fabsf(value.y) <= GR_MAP_FURTHEST_PIXEL) ||
           gr_fail(b->error, GORAL_ERROR_ARGUMENT, "%s is (%g, %g); it must be within %d of zero",
                   name, (double)value.x, (double)value.y, GR_MAP_FURTHEST_PIXEL);
}

bool gr_map_check_color(gr_map_builder *b, const char *name, goral_optional_color color) {
    goral_color c = color.value;
    return !color.set || isfinite(c.r + c.g + c.b + c.a) ||
           gr_fail(b->error, GORAL_ERROR_ARGUMENT, "%s is not finite", name);
}

static bool keep_members(gr_map_builder *b, goral_properties *properties, int depth) {
    if (depth >= GR_MAP_DEEPEST_PROPERTY && properties->count)
        return gr_fail(b->error, GORAL_ERROR_LIMIT, "properties may nest %d deep",
                       GR_MAP_DEEPEST_PROPERTY);
    goral_property *items = gr_map_copy_array(b, "properties", properties->items, properties->count,
                                              GR_MAP_MOST_ITEMS, sizeof *items);
    if (!items)
        return false;
    b->properties += (uint32_t)properties->count;
    if (b->properties > GR_MAP_MOST_PROPERTIES)
        return gr_fail(b->error, GORAL_ERROR_LIMIT, "a map may have %d properties in all",
                       GR_MAP_MOST_PROPERTIES);
    properties->items = items;
    for (goral_property *p = items; p < items + properties->count; p++) {
        if (!gr_map_keep_text(b, &p->name) || !gr_map_keep_text(b, &p->text) ||
            !gr_map_keep_text(b, &p->class_name) || !keep_members(b, &p->members, depth + 1))
            return false;
        if ((unsigned)p->type > GORAL_PROPERTY_LIST)
            return gr_fail(b->error, GORAL_ERROR_ARGUMENT,
                           "property \"%s\": type is not a goral_property_type", p->name);
    }
    return true;
}

bool gr_map_keep_properties(gr_map_builder *b, goral_properties *properties) {
    return keep_members(b, properties, 0);
}

static bool keep_object(gr_map_builder *b, goral_map_object *object) {
    if ((unsigned)object->shape > GORAL_MAP_SHAPE_CAPSULE)
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "shape is not a goral_map_shape");
    if (!isfinite(object->rotation))
        return gr_fail(b->error, GORAL_ERROR_ARGUMENT, "rotation is not finite");
    if (object->tile & GORAL_TILE_NUMBER)
        object->shape = GORAL_MAP_SHAPE_TILE;
    object->points = gr_map_copy_array(b, "points", object->points, object->point_count,
                                       GR_MAP_MOST_ITEMS, sizeof *object->points);
    if (!object->points)
        return false;
    for (int32_t i = 0; i < object->point_count; i++)
        if (!gr_map_check_vec2(b, "a point", object->points[i]))
            return false;
    return gr_map_check_vec2(b, "position", object->position) &&
           gr_map_check_vec2(b, "size", object->size) && gr_map_keep_text(b, &object->name) &&
           gr_map_keep_text(b, &object->class_name) && gr_map_keep_text(b, &object->text) &&
           gr_map_keep_properties(b, &object->properties);
}

bool gr_map_keep_objects(gr_map_builder *b, const goral_map_object **objects, int32_t count) {
    goral_map_object *kept =
        gr_map_copy_array(b, "objects", *objects, count, GR_MAP_MOST_ITEMS, sizeof *kept);
    for (int32_t i = 0; kept && i < count; i++)
        if (!keep_object(b, &kept[i])) {
            gr_error_prefix(b->error, "object %d", kept[i].id);
            return false;
        }
    *objects = kept;
    return kept != NULL;
}

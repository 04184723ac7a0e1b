// Describes a tile map on standard output.
#include "info_map.h"

#include "json.h"
#include "report.h"

#include <math.h>

static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
static const char *const kinds[] = {"tiles", "objects", "image", "group"};
static const char *const shapes[] = {"rectangle", "ellipse", "point", "polygon",
                                     "polyline",  "tile",    "text",  "capsule"};
static const char *const types[] = {"string", "int",    "float", "bool", "color",
                                    "file",   "object", "class", "list"};

typedef struct color_text {
    char text[sizeof "#rrggbbaa"];
} color_text;

// As a scene file has it.
static color_text spell(goral_color color) {
    color_text spelled;
    snprintf(spelled.text, sizeof spelled.text, "#%02x%02x%02x%02x",
             (uint8_t)lroundf(255 * color.r), (uint8_t)lroundf(255 * color.g),
             (uint8_t)lroundf(255 * color.b), (uint8_t)lroundf(255 * color.a));
    return spelled;
}

// To four places, which hides the trip through radians in a float.
static double degrees(float radians) {
    return round(radians * (180 / (double)GORAL_PI) * 1e4) / 1e4;
}

static int32_t filled_cells(const goral_map_layer *layer) {
    int32_t count = 0;
    for (int32_t i = 0; i < layer->block_count; i++)
        for (int32_t k = 0; k < layer->blocks[i].area.width * layer->blocks[i].area.height; k++)
            count += layer->blocks[i].tiles[k] != 0;
    return count;
}

static int32_t tile_total(const goral_tileset *tileset) {
    return tileset->sparse ? tileset->tile_count : tileset->frame_count;
}

// ---- For a person

static void print_quoted(const char *before, const char *text) {
    printf("%s\"", before);
    print_name(text);
    putchar('"');
}

static void print_title(const char *name, const char *class_name) {
    if (*name)
        print_quoted(" ", name);
    if (*class_name)
        print_quoted(" of class ", class_name);
}

static void print_properties(goral_properties properties, int depth) {
    for (int32_t i = 0; i < properties.count; i++) {
        const goral_property *p = &properties.items[i];
        printf("%*s", 2 * depth, "");
        if (*p->name)
            print_name(p->name);
        else
            printf("[%d]", i);
        printf(" = ");
        if (p->type == GORAL_PROPERTY_TEXT || p->type == GORAL_PROPERTY_FILE)
            print_quoted(p->type == GORAL_PROPERTY_FILE ? "file " : "", p->text);
        else if (p->type == GORAL_PROPERTY_BOOL)
            printf("%s", p->number != 0 ? "true" : "false");
        else if (p->type == GORAL_PROPERTY_COLOR)
            printf("%s", spell(p->color).text);
        else if (p->type == GORAL_PROPERTY_CLASS || p->type == GORAL_PROPERTY_LIST)
            printf("%s", types[p->type]);
        else
            printf("%s%.15g", p->type == GORAL_PROPERTY_OBJECT ? "object " : "", p->number);
        if (*p->class_name)
            print_quoted(" of type ", p->class_name);
        putchar('\n');
        print_properties(p->members, depth + 1);
    }
}

static void print_object(const goral_map_object *object, int depth) {
    printf("%*sobject %d", 2 * depth, "", object->id);
    print_title(object->name, object->class_name);
    printf(": %s", shapes[object->shape]);
    if (object->shape == GORAL_MAP_SHAPE_TILE)
        printf(" %u%s", object->tile & GORAL_TILE_NUMBER,
               object->tile > GORAL_TILE_NUMBER ? " flipped" : "");
    if (object->shape == GORAL_MAP_SHAPE_TEXT)
        print_quoted(" ", object->text);
    if (object->point_count)
        printf(" of %d point%s", object->point_count, plural(object->point_count));
    printf(" at %g,%g", object->position.x, object->position.y);
    if (object->size.x != 0 || object->size.y != 0)
        printf("; %gx%g", object->size.x, object->size.y);
    if (object->rotation != 0)
        printf("; turned %g degrees", degrees(object->rotation));
    printf("%s\n", object->hidden ? "; hidden" : "");
    print_properties(object->properties, depth + 1);
}

static void print_tileset(const goral_tileset *tileset, int32_t number) {
    int32_t total = tile_total(tileset), animated = goral_sheet_clip_count(tileset->sheet);
    goral_size cell = goral_sheet_frame(tileset->sheet, 0)->canvas;
    printf("  %d", number);
    print_title(tileset->name, tileset->class_name);
    if (tileset->sparse)
        printf(": %d image%s", total, plural(total));
    else
        printf(": %d tile%s of %dx%d", total, plural(total), cell.width, cell.height);
    printf(", numbered from %u", tileset->first_tile);
    if (animated)
        printf("; %d animated", animated);
    printf("%s\n", tileset->normals ? "; with normals" : "");
    print_properties(tileset->properties, 2);
    for (int32_t i = 0; i < tileset->tile_count; i++) {
        const goral_tile_info *tile = &tileset->tiles[i];
        if (!*tile->class_name && !tile->properties.count && !tile->shape_count)
            continue;
        printf("    id %d", tile->id);
        print_title("", tile->class_name);
        if (tile->shape_count)
            printf(": %d collision shape%s", tile->shape_count, plural(tile->shape_count));
        putchar('\n');
        print_properties(tile->properties, 3);
    }
}

static void print_layer(const goral_map_desc *map, int32_t number) {
    const goral_map_layer *layer = &map->layers[number];
    int depth = 1;
    for (const goral_map_layer *in = layer; in->group.set; in = &map->layers[in->group.value])
        depth++;
    printf("%*s%d", 2 * depth, "", number);
    print_title(layer->name, layer->class_name);
    int32_t count =
        layer->kind == GORAL_MAP_LAYER_TILES ? filled_cells(layer) : layer->object_count;
    if (layer->kind == GORAL_MAP_LAYER_TILES || layer->kind == GORAL_MAP_LAYER_OBJECTS)
        printf(": %d %s%s", count, layer->kind == GORAL_MAP_LAYER_TILES ? "tile" : "object",
               plural(count));
    else if (layer->image)
        printf(": an image of %dx%d", goral_image_size(layer->image).width,
               goral_image_size(layer->image).height);
    else
        printf(": %s", layer->kind == GORAL_MAP_LAYER_GROUP ? "a group" : "no image");
    if (layer->repeat_x || layer->repeat_y)
        printf("; repeats in %s%s", layer->repeat_x ? "x" : "", layer->repeat_y ? "y" : "");
    if (layer->opacity.set)
        printf("; opacity %g", layer->opacity.value);
    if (layer->tint.set)
        printf("; tint %s", spell(layer->tint.value).text);
    if (layer->offset.x != 0 || layer->offset.y != 0)
        printf("; offset %g,%g", layer->offset.x, layer->offset.y);
    if (layer->parallax.set)
        printf("; parallax %g,%g", layer->parallax.value.x, layer->parallax.value.y);
    printf("%s\n", layer->hidden ? "; hidden" : "");
    print_properties(layer->properties, depth + 1);
    for (int32_t i = 0; i < layer->object_count; i++)
        print_object(&layer->objects[i], depth + 1);
}

void info_map_text(const document *file) {
    const goral_map_desc *map = goral_map_describe(file->map);
    goral_rect bounds = goral_map_bounds(file->map);
    printf("%s: a tile map", file->path);
    print_title("", map->class_name);
    printf(", %s, of ", orientations[map->orientation]);
    if (map->infinite)
        printf("unbounded");
    else
        printf("%dx%d", map->size.width, map->size.height);
    printf(" cells of %dx%d; %dx%d pixels from %d,%d\n", map->cell.width, map->cell.height,
           bounds.width, bounds.height, bounds.x, bounds.y);
    print_properties(map->properties, 1);
    for (int32_t i = 0; i < map->tileset_count; i++) {
        printf("%s", i ? "" : "\nTilesets\n");
        print_tileset(&map->tilesets[i], i);
    }
    for (int32_t i = 0; i < map->layer_count; i++) {
        printf("%s", i ? "" : "\nLayers, from the bottom up\n");
        print_layer(map, i);
    }
}

// ---- For a program

static void write_vec2(json *out, const char *key, goral_vec2 v) {
    json_floats(out, key, (float[]){v.x, v.y}, 2);
}

static void write_color(json *out, const char *key, goral_optional_color color) {
    if (color.set)
        json_text(out, key, spell(color.value).text);
}

static void write_properties(json *out, const char *key, goral_properties properties) {
    json_begin_array(out, key);
    for (int32_t i = 0; i < properties.count; i++) {
        const goral_property *p = &properties.items[i];
        json_begin_object(out, NULL);
        json_text(out, "name", p->name);
        json_text(out, "type", types[p->type]);
        if (*p->class_name)
            json_text(out, "class", p->class_name);
        if (p->type == GORAL_PROPERTY_TEXT || p->type == GORAL_PROPERTY_FILE)
            json_text(out, "value", p->text);
        else if (p->type == GORAL_PROPERTY_BOOL)
            json_bool(out, "value", p->number != 0);
        else if (p->type == GORAL_PROPERTY_COLOR)
            json_text(out, "value", spell(p->color).text);
        else if (p->type == GORAL_PROPERTY_CLASS || p->type == GORAL_PROPERTY_LIST)
            write_properties(out, "value", p->members);
        else
            json_double(out, "value", p->number);
        json_end_object(out);
    }
    json_end_array(out);
}

// Leaves the object open.
static void begin_item(json *out, const char *name, const char *class_name,
                       goral_properties properties) {
    json_begin_object(out, NULL);
    if (name)
        json_text(out, "name", name);
    json_text(out, "class", class_name);
    write_properties(out, "properties", properties);
}

static void write_objects(json *out, const char *key, const goral_map_object *objects,
                          int32_t count) {
    json_begin_array(out, key);
    for (int32_t i = 0; i < count; i++) {
        const goral_map_object *object = &objects[i];
        begin_item(out, object->name, object->class_name, object->properties);
        json_int(out, "id", object->id);
        json_text(out, "shape", shapes[object->shape]);
        write_vec2(out, "position", object->position);
        write_vec2(out, "size", object->size);
        json_double(out, "rotation", degrees(object->rotation));
        json_bool(out, "hidden", object->hidden);
        if (object->shape == GORAL_MAP_SHAPE_TILE) {
            json_int(out, "tile", (int32_t)(object->tile & GORAL_TILE_NUMBER));
            json_bool(out, "flip_x", object->tile & GORAL_TILE_FLIP_X);
            json_bool(out, "flip_y", object->tile & GORAL_TILE_FLIP_Y);
        } else if (object->shape == GORAL_MAP_SHAPE_TEXT) {
            json_text(out, "text", object->text);
        } else if (object->point_count) {
            json_begin_array(out, "points");
            for (int32_t k = 0; k < object->point_count; k++)
                write_vec2(out, NULL, object->points[k]);
            json_end_array(out);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

static void write_tileset(json *out, const goral_tileset *tileset) {
    begin_item(out, tileset->name, tileset->class_name, tileset->properties);
    json_int(out, "first_tile", (int32_t)tileset->first_tile);
    json_int(out, "tile_count", tile_total(tileset));
    json_bool(out, "collection", tileset->sparse);
    json_bool(out, "normals", tileset->normals != NULL);
    write_vec2(out, "offset", tileset->offset);
    write_color(out, "color_key", tileset->color_key);
    json_begin_array(out, "tiles");
    for (int32_t i = 0; i < tileset->tile_count; i++) {
        const goral_tile_info *tile = &tileset->tiles[i];
        begin_item(out, NULL, tile->class_name, tile->properties);
        json_int(out, "id", tile->id);
        json_bool(out, "animated", *tile->clip);
        write_objects(out, "shapes", tile->shapes, tile->shape_count);
        json_end_object(out);
    }
    json_end_array(out);
    json_end_object(out);
}

// Those in one group, or with -1 those in none.
static void write_layers(json *out, const goral_map_desc *map, int32_t group) {
    json_begin_array(out, "layers");
    for (int32_t i = group + 1; i < map->layer_count; i++) {
        const goral_map_layer *layer = &map->layers[i];
        if ((layer->group.set ? layer->group.value : -1) != group)
            continue;
        begin_item(out, layer->name, layer->class_name, layer->properties);
        json_int(out, "number", i);
        json_int(out, "id", layer->id);
        json_text(out, "kind", kinds[layer->kind]);
        json_bool(out, "hidden", layer->hidden);
        json_float(out, "opacity", layer->opacity.set ? layer->opacity.value : 1);
        write_color(out, "tint", layer->tint);
        write_vec2(out, "offset", layer->offset);
        write_vec2(out, "parallax",
                   layer->parallax.set ? layer->parallax.value : (goral_vec2){1, 1});
        if (layer->kind == GORAL_MAP_LAYER_TILES) {
            json_int(out, "tile_count", filled_cells(layer));
        } else if (layer->kind == GORAL_MAP_LAYER_OBJECTS) {
            write_objects(out, "objects", layer->objects, layer->object_count);
        } else if (layer->kind == GORAL_MAP_LAYER_GROUP) {
            write_layers(out, map, i);
        } else if (layer->image) {
            goral_size size = goral_image_size(layer->image);
            json_ints(out, "image_size", (int32_t[]){size.width, size.height}, 2);
            json_bool(out, "repeat_x", layer->repeat_x);
            json_bool(out, "repeat_y", layer->repeat_y);
        }
        json_end_object(out);
    }
    json_end_array(out);
}

void info_map_json(const document *file) {
    const goral_map_desc *map = goral_map_describe(file->map);
    goral_rect r = goral_map_bounds(file->map);
    json out = {.out = stdout};
    begin_item(&out, NULL, map->class_name, map->properties);
    json_text(&out, "kind", "map");
    json_text(&out, "orientation", orientations[map->orientation]);
    json_bool(&out, "infinite", map->infinite);
    json_ints(&out, "size", (int32_t[]){map->size.width, map->size.height}, 2);
    json_ints(&out, "cell", (int32_t[]){map->cell.width, map->cell.height}, 2);
    json_ints(&out, "bounds", (int32_t[]){r.x, r.y, r.width, r.height}, 4);
    write_vec2(&out, "parallax_origin", map->parallax_origin);
    write_color(&out, "background", map->background);
    json_begin_array(&out, "tilesets");
    for (int32_t i = 0; i < map->tileset_count; i++)
        write_tileset(&out, &map->tilesets[i]);
    json_end_array(&out);
    write_layers(&out, map, -1);
    json_end_object(&out);
}

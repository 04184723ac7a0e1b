// Tile maps as plain data, in Tiled's terms: lengths are pixels with y down, and cells count from
// the top left. To show one, see <goral/scene/tilemap.h>; to load one, <goral/assets.h>.
#ifndef GORAL_MAP_H
#define GORAL_MAP_H

#include <goral/sprite.h>

GORAL_BEGIN_DECLARATIONS

// ---- Custom properties

typedef enum goral_property_type {
    GORAL_PROPERTY_TEXT,   // `text`
    GORAL_PROPERTY_INT,    // `number`
    GORAL_PROPERTY_FLOAT,  // `number`
    GORAL_PROPERTY_BOOL,   // `number`, 0 or 1
    GORAL_PROPERTY_COLOR,  // `color`
    GORAL_PROPERTY_FILE,   // `text`: a path that the loaders take as it is, or empty
    GORAL_PROPERTY_OBJECT, // `number`: the id of an object of the map, or 0
    GORAL_PROPERTY_CLASS,  // `members`
    GORAL_PROPERTY_LIST,   // `members`, with empty names
} goral_property_type;

typedef struct goral_properties {
    const struct goral_property *items;
    int32_t count;
} goral_properties;

typedef struct goral_property {
    const char *name;
    goral_property_type type;
    const char *text;
    double number;
    goral_color color;
    goral_properties members;
    const char *class_name; // of the custom class or enum, if it is one
} goral_property;

// Null if there is none of that name.
const goral_property *goral_property_find(goral_properties properties, const char *name);

// These give the fallback if the property is absent or of another kind.
const char *goral_property_text(goral_properties properties, const char *name,
                                const char *fallback);
double goral_property_number(goral_properties properties, const char *name, double fallback);
bool goral_property_bool(goral_properties properties, const char *name, bool fallback);
goral_color goral_property_color(goral_properties properties, const char *name,
                                 goral_color fallback);

// ---- Tiles and objects

// What a cell holds: zero for nothing, or a tileset's `first_tile` plus the tile's id, with any of
// the flags below.
typedef uint32_t goral_tile;

#define GORAL_TILE_FLIP_X 0x80000000u
#define GORAL_TILE_FLIP_Y 0x40000000u
#define GORAL_TILE_FLIP_DIAGONAL 0x20000000u // swaps x and y, before the other two
#define GORAL_TILE_TURN_60 0x20000000u       // clockwise; on a hexagonal map only
#define GORAL_TILE_TURN_120 0x10000000u      // likewise
#define GORAL_TILE_NUMBER 0x0FFFFFFFu        // all but the flags

typedef enum goral_map_shape {
    GORAL_MAP_SHAPE_RECTANGLE,
    GORAL_MAP_SHAPE_ELLIPSE,
    GORAL_MAP_SHAPE_POINT,
    GORAL_MAP_SHAPE_POLYGON,
    GORAL_MAP_SHAPE_POLYLINE,
    GORAL_MAP_SHAPE_TILE,
    GORAL_MAP_SHAPE_TEXT,
    GORAL_MAP_SHAPE_CAPSULE,
} goral_map_shape;

// A loaded object has all that its template and its tile give it, properties included.
typedef struct goral_map_object {
    int32_t id; // in a layer, one that is not above zero or is taken is replaced by a new one
    const char *name, *class_name;
    goral_map_shape shape;
    goral_vec2 position; // as Tiled shows it: on an isometric map, along the grid's axes
    goral_vec2 size;     // for a tile, zero is its own
    float rotation;      // radians clockwise about the position
    bool hidden;
    goral_tile tile;
    const goral_vec2 *points; // of a polygon or polyline, from the position
    int32_t point_count;
    const char *text;
    goral_properties properties;
} goral_map_object;

// What few tiles have. A tile that has none of it shows the sheet's frame of the same number.
typedef struct goral_tile_info {
    int32_t id; // in its tileset, from 0
    const char *class_name;
    goral_optional_int frame;       // of the tileset's sheet; unset is `id`
    const char *clip;               // of the sheet, which it plays for ever in place of the frame
    const goral_map_object *shapes; // for collisions, from the tile's top left
    int32_t shape_count;
    goral_properties properties;
} goral_tile_info;

typedef struct goral_tileset {
    const char *name, *class_name;
    const goral_sheet *sheet;   // required
    const goral_sheet *normals; // as a sprite's
    goral_optional_color color_key;
    goral_tile first_tile; // zero follows the tileset before, and is 1 for the first
    const goral_tile_info *tiles;
    int32_t tile_count;
    // How many of the sheet's frames, from the first, are tiles without being listed. Zero is all.
    int32_t frame_count;
    bool sparse;       // it has no tiles but those listed: a collection of images
    goral_vec2 offset; // moves every tile
    // The point of a tile object that lies at its position, in fractions from the top left. Unset
    // is the bottom left or, on an isometric map, the bottom centre.
    goral_optional_vec2 object_pivot;
    bool fit_to_grid; // tiles are scaled to the map's cell
    bool keep_aspect; // a tile that is scaled keeps its proportions, and is centred
    goral_properties properties;
} goral_tileset;

// ---- Layers

typedef enum goral_map_layer_kind {
    GORAL_MAP_LAYER_TILES,
    GORAL_MAP_LAYER_OBJECTS,
    GORAL_MAP_LAYER_IMAGE,
    GORAL_MAP_LAYER_GROUP,
} goral_map_layer_kind;

// A rectangle of cells, row by row.
typedef struct goral_tile_block {
    goral_rect area;
    const goral_tile *tiles;
} goral_tile_block;

// A group's visibility, opacity, tint, offset and parallax combine with those of the layers in it.
typedef struct goral_map_layer {
    const char *name, *class_name;
    int32_t id;
    goral_map_layer_kind kind;
    goral_optional_int group; // the number of an earlier layer that holds this one
    bool hidden;
    goral_optional_float opacity; // unset is 1
    goral_optional_color tint;
    goral_vec2 offset;
    goral_optional_vec2 parallax; // the share of the camera's motion that it shows; unset is 1
    goral_properties properties;

    // Tiles. A later block replaces the cells of an earlier one; with no block the layer is empty.
    const goral_tile_block *blocks;
    int32_t block_count;

    // Objects.
    const goral_map_object *objects;
    int32_t object_count;
    bool in_list_order; // they are drawn as listed, and not from the top down

    // An image; with none, the layer shows nothing.
    const goral_image *image;
    goral_optional_color color_key;
    bool repeat_x, repeat_y;
} goral_map_layer;

// ---- Maps

typedef enum goral_map_orientation {
    GORAL_MAP_ORTHOGONAL,
    GORAL_MAP_ISOMETRIC,
    GORAL_MAP_STAGGERED,
    GORAL_MAP_HEXAGONAL,
} goral_map_orientation;

typedef struct goral_map_desc {
    const char *class_name;
    goral_map_orientation orientation;
    goral_size size; // cells; required unless it is infinite
    goral_size cell; // pixels; required
    bool infinite;   // cells may lie anywhere, below zero too

    bool right_to_left, bottom_to_top; // the order in which an orthogonal map's tiles are drawn
    bool stagger_columns;              // every other column is shifted, and not every other row
    bool stagger_even;                 // the even ones are, and not the odd
    int32_t hex_side;                  // pixels

    goral_vec2 parallax_origin;
    goral_optional_color background;
    goral_properties properties;

    const goral_tileset *tilesets; // in the order of `first_tile`
    int32_t tileset_count;
    const goral_map_layer *layers; // from the bottom up, each group before what it holds
    int32_t layer_count;
    goral_allocator allocator;
} goral_map_desc;

// Never changes, and is owned as an image is. Each object that shows one keeps its own edits.
typedef struct goral_map goral_map;

// Everything is copied, or retained. A cell or object whose tile is in no tileset is refused.
goral_map *goral_map_create(const goral_map_desc *desc, goral_error *error);
goral_map *goral_map_retain(const goral_map *map);
void goral_map_release(goral_map *map);

// All that the map holds, for as long as it lasts. No name or text in it is null, each tileset has
// its `first_tile`, its `frame_count` and its tiles in the order of ids, and a layer's blocks are
// the chunks that have a tile in them.
const goral_map_desc *goral_map_describe(const goral_map *map);

// The number of the first layer with this name, or at this path through groups, as "town/roofs".
// A layer is also found by its number, as "#3". -1 if there is none.
int32_t goral_map_find_layer(const goral_map *map, const char *name);

typedef struct goral_map_objects {
    const goral_map_object *items;
    int32_t count;
} goral_map_objects;

// A layer's own, as they are listed. There are none if the map has no such layer.
goral_map_objects goral_map_layer_objects(const goral_map *map, const char *layer);

// The first of that name, or the one of that id, in any layer. Null if there is none.
const goral_map_object *goral_map_find_object(const goral_map *map, const char *name);
const goral_map_object *goral_map_object_with_id(const goral_map *map, int32_t id);

// Zero outside the map, and for a layer that has no cells.
goral_tile goral_map_tile(const goral_map *map, int32_t layer, goral_point cell);

// Null if the tile is in no tileset, or has no entry in its tileset's `tiles`.
const goral_tileset *goral_map_tileset_of(const goral_map *map, goral_tile tile);
const goral_tile_info *goral_map_tile_info(const goral_map *map, goral_tile tile);

// The pixels that Tiled's picture of the map covers, with room for the layers' offsets. For an
// infinite map, that spans the blocks of 16x16 cells that have a tile in them.
goral_rect goral_map_bounds(const goral_map *map);

GORAL_END_DECLARATIONS

#endif

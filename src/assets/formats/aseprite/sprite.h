// An .aseprite file as parsed: its structure is checked, and its pixels still lie in the file.
#ifndef GR_ASSETS_FORMATS_ASEPRITE_SPRITE_H
#define GR_ASSETS_FORMATS_ASEPRITE_SPRITE_H

#include "assets/cursor.h"
#include "assets/formats/aseprite/blend.h"
#include "assets/formats/marks.h"

enum {
    GR_ASE_DEEPEST_GROUP = 64,
    GR_ASE_NO_LAYER = -1
};

typedef struct gr_ase_palette {
    gr_ase_pixel colors[256];
} gr_ase_palette;

// Rows of pixels or of tiles.
typedef struct gr_ase_block {
    gr_cursor stored;
    bool is_compressed;
    uint32_t width, height;
    uint32_t item_bytes;
} gr_ase_block;

typedef struct gr_ase_tileset {
    uint32_t id, tile_count;
    goral_size tile;
    bool first_is_empty;
    bool is_external;
    uint32_t external_file;
    gr_ase_block block;    // one tile below another
    const uint8_t *pixels; // null until it is drawn
} gr_ase_tileset;

typedef struct gr_ase_layer {
    const char *name;
    int32_t parent;
    int32_t level;       // the number of groups around it
    int32_t position;    // among its siblings
    int32_t child_count; // so far
    bool is_shown;       // it and its groups are visible, and none is for reference
    bool is_background, is_group, is_tilemap;
    gr_ase_blend blend;
    uint8_t opacity;
    uint32_t tileset_id;
    gr_ase_tileset *tileset; // of a tilemap that is shown
} gr_ase_layer;

typedef struct gr_ase_tile_bits {
    uint32_t id, flip_x, flip_y, flip_diagonal;
} gr_ase_tile_bits;

typedef struct gr_ase_cel {
    int32_t layer;
    goral_point position;
    int32_t z_index;
    uint8_t opacity;
    const char *text;
    gr_ase_block block;
    gr_ase_tile_bits tile_bits;
} gr_ase_cel;

typedef struct gr_ase_frame {
    uint32_t milliseconds;
    uint32_t first_cel, cel_count; // in order of layer
    const gr_ase_palette *palette;
} gr_ase_frame;

typedef struct gr_ase_sprite {
    const gr_reading *reading;
    goral_size size;
    uint32_t pixel_bytes; // 4 for RGBA, 2 for grey with alpha, 1 for an index
    uint8_t transparent_index;
    bool composes_groups; // a group is drawn apart, and then blended as one layer
    gr_ase_frame *frames;
    uint32_t frame_count;
    GR_ARRAY(gr_ase_layer) layers;
    GR_ARRAY(gr_ase_cel) cels;
    GR_ARRAY(gr_ase_tileset) tilesets;
    gr_marks marks;
} gr_ase_sprite;

// Free the sprite whether or not this succeeds.
bool gr_ase_parse(const gr_reading *reading, gr_ase_sprite *sprite);
void gr_ase_free(gr_ase_sprite *sprite);

#endif

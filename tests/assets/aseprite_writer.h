// Writes .aseprite files by the format's specification. Colours are 0xRRGGBBAA.
#ifndef TESTS_ASSETS_ASEPRITE_WRITER_H
#define TESTS_ASSETS_ASEPRITE_WRITER_H

#include "assets/loading.h"

enum {
    ASE_GROUPS_COMPOSED = 2,
    ASE_LAYER_UUIDS = 4
};

typedef struct ase_header {
    int width, height;
    int depth; // zero is 32
    int flags; // besides "layer opacity is valid"
    int transparent_index;
    int milliseconds;
} ase_header;

typedef struct ase_file {
    ase_header header;
    uint8_t bytes[1 << 16];
    size_t size, frame_at, chunk_at;
    int frames, chunks;
} ase_file;

typedef struct ase_layer {
    bool hidden, background, reference, group, tilemap;
    int level, blend, tileset;
    int opacity; // zero is 255
} ase_layer;

typedef struct ase_cel {
    int layer, x, y, z;
    int opacity;            // zero is 255
    int width, height;      // zero is 1
    const uint32_t *pixels; // colours, 0xVVAA or indices; null fills it with `fill`
    uint32_t fill;
    bool raw;
    bool tiles; // the pixels are tiles, with the flips below
    bool linked;
    int link;
} ase_cel;

#define ASE_FLIP_X 0x80000000u
#define ASE_FLIP_Y 0x40000000u
#define ASE_FLIP_DIAGONAL 0x20000000u

// Starts the first frame too. There is one file, good until the next call.
ase_file *ase_begin(ase_header header);
void ase_next_frame(ase_file *file, int milliseconds);

// Any chunk, from a layout with a letter a field: b, w and d for numbers of 1, 2 and 4 bytes, s for
// a string, and 0 for a zero byte. The second adds to the latest chunk.
void ase_chunk(ase_file *file, int type, const char *layout, ...);
void ase_more(ase_file *file, const char *layout, ...);

void ase_add_layer(ase_file *file, ase_layer layer);
void ase_add_cel(ase_file *file, ase_cel cel);
void ase_add_text(ase_file *file, const char *text);
void ase_add_palette(ase_file *file, int first, int count, const uint32_t *colors);
void ase_add_tileset(ase_file *file, int id, goral_size tile, int count, const uint32_t *pixels);

// Tags follow one call of the first.
void ase_begin_tags(ase_file *file, int count);
void ase_add_tag(ase_file *file, const char *name, int from, int to, int direction, int repeat);

// Each key is frame, x, y, width, height, pivot x, pivot y.
void ase_add_slice(ase_file *file, const char *name, int flags, int count, const int keys[][7]);

// The sheet is the caller's.
goral_sheet *ase_load(const ase_file *file);
void ase_assert_refused(const ase_file *file, goral_error_code code, const char *part);

#endif

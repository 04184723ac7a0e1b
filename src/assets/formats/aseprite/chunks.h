// The chunks that the frames of an .aseprite file are made of.
#ifndef GR_ASSETS_FORMATS_ASEPRITE_CHUNKS_H
#define GR_ASSETS_FORMATS_ASEPRITE_CHUNKS_H

#include "assets/formats/aseprite/sprite.h"

typedef struct gr_ase_parser {
    gr_ase_sprite *sprite;
    const gr_reading *reading;
    const goral_allocator *allocator;
    size_t place; // the byte at which the header, frame or chunk in hand starts
    bool layers_have_opacity;
    int32_t top_layer_count;
    uint32_t frame;
    gr_ase_palette *own_palette; // once this frame has changed it
    bool has_new_palette;        // in this frame
    bool follows_cel;            // user data belongs to what came before it
    gr_cursor external_files;    // the chunk, if there is one
} gr_ase_parser;

// "file: byte N: cause". Always false.
GR_PRINTF(3, 4)
bool gr_ase_refuse(const gr_ase_parser *parser, goral_error_code code, const char *format, ...);

bool gr_ase_read_chunk(gr_ase_parser *parser, uint16_t type, gr_cursor *in);

// The name of an external file, or null with an error.
const char *gr_ase_external_file(const gr_ase_parser *parser, uint32_t id);

#endif

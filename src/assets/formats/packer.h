// Makes atlas pages from whole pictures, for formats that have no atlas of their own.
#ifndef GR_ASSETS_FORMATS_PACKER_H
#define GR_ASSETS_FORMATS_PACKER_H

#include "assets/formats/format.h"
#include "base/interner.h"

// Start one as `gr_packer packer = {.reading = reading}`.
typedef struct gr_packer {
    const gr_reading *reading;
    GR_ARRAY(goral_frame) frames;
    GR_ARRAY(goral_image *) pages;
    gr_interner pictures;       // each is a goral_size and then its pixels
    gr_index_array frame_shows; // the number of each frame's picture; zero if it is empty
    gr_byte_array scratch;
} gr_packer;

// `pixels` covers `area` of the frame's canvas, and the rest is transparent. The picture is trimmed
// and, if it has been seen before, shared.
bool gr_packer_add(gr_packer *packer, goral_frame frame, goral_rect area, const uint8_t *pixels);

// Draws the pages, and gives each frame its page and rectangle.
bool gr_packer_finish(gr_packer *packer);

// Makes the sheet, once it is finished.
goral_sheet *gr_packer_sheet(const gr_packer *packer, const goral_sprite_clip *clips,
                             int32_t clip_count);

void gr_packer_free(gr_packer *packer);

#endif

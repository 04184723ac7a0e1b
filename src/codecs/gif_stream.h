// The bytes of a GIF, encoded by giflib as its images come.
#ifndef GR_CODECS_GIF_STREAM_H
#define GR_CODECS_GIF_STREAM_H

#include "codecs/palette.h"

#include <goral/image.h>

// Start one with its allocator. It must not move once it is begun.
typedef struct gr_gif_stream {
    goral_allocator allocator;
    gr_byte_array output; // may be cut back to where any call below began
    struct GifFileType *encoder;
    bool is_short_of_memory;
} gr_gif_stream;

typedef struct gr_gif_image {
    goral_rect rect;
    gr_palette palette;
    uint8_t *indices;
    bool is_cleared; // its rectangle becomes transparent once it has been shown
} gr_gif_image;

// These are false if out of memory.
bool gr_gif_stream_begin(gr_gif_stream *stream, goral_size size);
bool gr_gif_stream_add(gr_gif_stream *stream, const gr_gif_image *image, int64_t hundredths);
bool gr_gif_stream_end(gr_gif_stream *stream);

void gr_gif_stream_free(gr_gif_stream *stream);

#endif

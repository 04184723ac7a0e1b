// Drives giflib's encoder.
#include "codecs/gif_stream.h"

#include "codecs/output.h"

#include <gif_lib.h>

enum {
    LONGEST_DELAY = UINT16_MAX, // hundredths of a second
    PART_OF_A_LONG_DELAY = 60000
};

// giflib is never told of a failure, since it cannot go on after one in the middle of an image.
static int write_bytes(GifFileType *encoder, const GifByteType *bytes, int size) {
    gr_gif_stream *stream = encoder->UserData;
    if (!gr_output_append(&stream->allocator, &stream->output, bytes, (size_t)size))
        stream->is_short_of_memory = true;
    return size;
}

bool gr_gif_stream_begin(gr_gif_stream *stream, goral_size size) {
    static const char application[] = "NETSCAPE2.0";
    static const uint8_t loop_for_ever[] = {1, 0, 0};
    gr_gif_stream_free(stream);
    stream->is_short_of_memory = false;
    GifFileType *encoder = stream->encoder = EGifOpen(stream, write_bytes, NULL);
    if (!encoder)
        return false;
    EGifSetGifVersion(encoder, true);
    return EGifPutScreenDesc(encoder, size.width, size.height, 8, 0, NULL) &&
           EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(encoder, sizeof application - 1, application) &&
           EGifPutExtensionBlock(encoder, sizeof loop_for_ever, loop_for_ever) &&
           EGifPutExtensionTrailer(encoder) && !stream->is_short_of_memory;
}

static bool put_image(GifFileType *encoder, const gr_gif_image *image, int delay, bool cleared) {
    GraphicsControlBlock control = {.DisposalMode = cleared ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
                                    .DelayTime = delay,
                                    .TransparentColor = 0};
    GifByteType extension[4];
    int length = (int)EGifGCBToExtension(&control, extension);
    GifColorType colors[GR_COUNT_OF(image->palette.colors)];
    for (size_t i = 0; i < GR_COUNT_OF(colors); i++) {
        uint32_t color = image->palette.colors[i];
        colors[i] = (GifColorType){(uint8_t)color, (uint8_t)(color >> 8), (uint8_t)(color >> 16)};
    }
    int bits = GifBitSize(image->palette.count);
    ColorMapObject map = {.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
    goral_rect r = image->rect;
    return EGifPutExtension(encoder, GRAPHICS_EXT_FUNC_CODE, length, extension) &&
           EGifPutImageDesc(encoder, r.x, r.y, r.width, r.height, false, &map) &&
           EGifPutLine(encoder, image->indices, r.width * r.height);
}

bool gr_gif_stream_add(gr_gif_stream *stream, const gr_gif_image *image, int64_t hundredths) {
    stream->is_short_of_memory = false;
    for (; hundredths > LONGEST_DELAY; hundredths -= PART_OF_A_LONG_DELAY)
        if (!put_image(stream->encoder, image, PART_OF_A_LONG_DELAY, false))
            return false;
    return put_image(stream->encoder, image, (int)hundredths, image->is_cleared) &&
           !stream->is_short_of_memory;
}

// Closing the encoder would write this trailer too, but would leave no way to add more.
bool gr_gif_stream_end(gr_gif_stream *stream) {
    return gr_output_append(&stream->allocator, &stream->output, ";", 1);
}

void gr_gif_stream_free(gr_gif_stream *stream) {
    if (stream->encoder)
        EGifCloseFile(stream->encoder, NULL);
    stream->encoder = NULL;
    gr_array_free(&stream->allocator, &stream->output);
}

// Decodes a GIF with giflib, and draws each frame over what the ones before have left.
#include "codecs/decoders.h"

#include "assets/formats/gif.h"
#include "base/error.h"
#include "image/image.h"

#include <gif_lib.h>

#include <string.h>

// Hundredths of a second. Browsers show a frame of less than the first for the second, and artists
// time their GIFs by what browsers do.
enum {
    SHORTEST_DELAY = 2,
    DELAY_IN_ITS_PLACE = 10
};

typedef struct decoder {
    const goral_decode *request;
    size_t at; // bytes read
    bool ran_out;
    GifFileType *gif;
    GraphicsControlBlock control; // for the next picture
    goral_animation_frame frame;
    uint8_t *canvas, *kept; // the second is what a frame that restores goes back to
    uint8_t *line;
} decoder;

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    decoder *d = gif->UserData;
    d->ran_out |= (size_t)size > d->request->size - d->at;
    if (d->ran_out)
        return 0;
    memcpy(bytes, (const uint8_t *)d->request->bytes + d->at, (size_t)size);
    d->at += (size_t)size;
    return size;
}

static bool refuse(const decoder *d, const char *cause) {
    return gr_fail(d->request->error, GORAL_ERROR_FORMAT, "byte %zu: %s", d->at,
                   d->ran_out ? "the file is cut short"
                   : cause    ? cause
                              : "the GIF is damaged");
}

static bool giflib_failed(const decoder *d) {
    return refuse(d, GifErrorString(d->gif->Error));
}

// Blocks start with their length.
static bool read_extension(decoder *d) {
    int code;
    GifByteType *block;
    if (!DGifGetExtension(d->gif, &code, &block))
        return giflib_failed(d);
    if (block && code == GRAPHICS_EXT_FUNC_CODE &&
        !DGifExtensionToGCB(block[0], block + 1, &d->control))
        return refuse(d, "a frame's control block has the wrong length");
    bool loops = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                 memcmp(block + 1, "NETSCAPE2.0", 11) == 0;
    while (block) {
        if (!DGifGetExtensionNext(d->gif, &block))
            return giflib_failed(d);
        // It counts the plays after the first.
        int again = loops && block && block[0] >= 3 && block[1] == 1 ? block[2] | block[3] << 8 : 0;
        if (again)
            d->frame.repeat = GR_MIN(again + 1, UINT16_MAX);
    }
    return true;
}

static uint8_t *pixel_at(const decoder *d, int x, int y) {
    return d->canvas + 4 * ((size_t)y * (size_t)d->frame.size.width + (size_t)x);
}

static void draw_line(const decoder *d, const ColorMapObject *palette, int y) {
    const GifImageDesc *area = &d->gif->Image;
    for (int x = 0; x < area->Width; x++) {
        if (d->line[x] == d->control.TransparentColor)
            continue;
        GifColorType color =
            d->line[x] < palette->ColorCount ? palette->Colors[d->line[x]] : (GifColorType){0};
        memcpy(pixel_at(d, area->Left + x, area->Top + y),
               (uint8_t[]){color.Red, color.Green, color.Blue, UINT8_MAX}, 4);
    }
}

static bool draw_picture(decoder *d) {
    // The first row and the stride of each pass; the last is for a picture that is not interlaced.
    static const int passes[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0, 1}};
    const GifImageDesc *area = &d->gif->Image;
    const ColorMapObject *palette = area->ColorMap ? area->ColorMap : d->gif->SColorMap;
    if (!palette)
        return refuse(d, "a frame has no palette");
    for (int pass = area->Interlace ? 0 : 4; pass < (area->Interlace ? 4 : 5); pass++) {
        for (int y = passes[pass][0]; y < area->Height; y += passes[pass][1]) {
            if (!DGifGetLine(d->gif, d->line, area->Width))
                return giflib_failed(d);
            draw_line(d, palette, y);
        }
    }
    return true;
}

static size_t canvas_bytes(const decoder *d) {
    return 4 * (size_t)d->frame.size.width * (size_t)d->frame.size.height;
}

static bool read_picture(decoder *d) {
    if (!DGifGetImageDesc(d->gif))
        return giflib_failed(d);
    const GifImageDesc *area = &d->gif->Image;
    if (area->Width < 1 || area->Height < 1 || area->Left + area->Width > d->frame.size.width ||
        area->Top + area->Height > d->frame.size.height)
        return refuse(d, "a frame is empty, or does not lie within the canvas");
    if (d->control.DisposalMode == DISPOSE_PREVIOUS)
        memcpy(d->kept, d->canvas, canvas_bytes(d));
    d->frame.duration =
        (d->control.DelayTime < SHORTEST_DELAY ? DELAY_IN_ITS_PLACE : d->control.DelayTime) / 100.0;
    if (!draw_picture(d) || !goral_animation_sink_add(d->request->sink, &d->frame))
        return false;

    if (d->control.DisposalMode == DISPOSE_PREVIOUS)
        memcpy(d->canvas, d->kept, canvas_bytes(d));
    for (int y = 0; d->control.DisposalMode == DISPOSE_BACKGROUND && y < area->Height; y++)
        memset(pixel_at(d, area->Left, area->Top + y), 0, 4 * (size_t)area->Width);
    d->control = no_control;
    return true;
}

static bool skip_picture(decoder *d) {
    int code_size;
    GifByteType *block;
    if (!DGifGetImageDesc(d->gif) || !DGifGetCode(d->gif, &code_size, &block))
        return giflib_failed(d);
    while (block)
        if (!DGifGetCodeNext(d->gif, &block))
            return giflib_failed(d);
    return gr_animation_check_size(d->frame.size, (uint64_t)d->gif->ImageCount, d->request->error);
}

static bool read_records(decoder *d, bool (*on_picture)(decoder *d)) {
    for (;;) {
        GifRecordType type;
        if (!DGifGetRecordType(d->gif, &type))
            return giflib_failed(d);
        if (type == TERMINATE_RECORD_TYPE)
            return true;
        if (!(type == IMAGE_DESC_RECORD_TYPE ? on_picture(d) : read_extension(d)))
            return false;
    }
}

static bool survey(decoder *d) {
    return d->frame.size.width > 0 && d->frame.size.height > 0
               ? read_records(d, skip_picture)
               : refuse(d, "the canvas has no pixels");
}

static bool draw_all(decoder *d) {
    const goral_decode *request = d->request;
    if (!gr_animation_check_size(d->frame.size, 1, request->error))
        return false;
    size_t size = 2 * canvas_bytes(d) + (size_t)d->frame.size.width;
    d->frame.pixels = d->canvas = gr_allocate(&request->allocator, size);
    if (!d->canvas)
        return gr_out_of_memory(request->error);
    d->kept = d->canvas + canvas_bytes(d);
    d->line = d->kept + canvas_bytes(d);
    bool read = read_records(d, read_picture);
    gr_free(&request->allocator, d->canvas, size);
    return read;
}

static bool go_through(const goral_decode *request, bool (*pass)(decoder *d)) {
    decoder d = {.request = request, .control = no_control};
    int code = 0;
    d.gif = DGifOpen(&d, read_bytes, &code);
    if (!d.gif)
        return refuse(&d, GifErrorString(code));
    d.frame.size = (goral_size){d.gif->SWidth, d.gif->SHeight};
    bool done = pass(&d);
    DGifCloseFile(d.gif, NULL);
    return done;
}

// A GIF does not declare how many frames it has, so a first pass counts them without decoding any.
bool gr_gif_decode(const goral_decode *request) {
    return go_through(request, survey) && go_through(request, draw_all);
}

// Writes an animated GIF in which each frame holds only what has changed. A frame waits until the
// next has come, since that decides its delay and whether it must be cleared away.
#include <goral/codecs.h>

#include "base/error.h"
#include "codecs/gif_stream.h"
#include "codecs/output.h"

#include <math.h>
#include <string.h>

enum {
    SHORTEST_DELAY = 2, // hundredths; browsers play anything shorter as a tenth of a second
    LONGEST_FRAME_SECONDS = 86400
};

struct goral_gif {
    gr_gif_stream stream;
    gr_quantizer quantizer;
    goral_size size; // zero before the first frame

    // Pixels as palette.h has them, in one block.
    GR_ARRAY(uint32_t) block;
    uint32_t *shown; // what the frames so far have left on the screen, before any quantising
    uint32_t *waiting, *incoming, *changes;
    uint8_t *indices;

    bool has_written;
    bool shown_is_inexact;
    bool starts_with_holes;
    int64_t waiting_since; // hundredths
    double seconds;        // of all frames
};

goral_gif *goral_gif_create(const goral_gif_desc *desc, goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    goral_gif *gif = gr_allocate(&allocator, sizeof *gif);
    if (gif)
        gif->stream.allocator = allocator;
    else
        gr_out_of_memory(error);
    return gif;
}

void goral_gif_destroy(goral_gif *gif) {
    if (!gif)
        return;
    goral_allocator allocator = gif->stream.allocator;
    gr_gif_stream_free(&gif->stream);
    gr_quantizer_free(&gif->quantizer, &allocator);
    gr_array_free(&allocator, &gif->block);
    gr_free(&allocator, gif, sizeof *gif);
}

static size_t area_of(goral_size size) {
    return (size_t)size.width * (size_t)size.height;
}

// True if any pixel is transparent.
static bool take_pixels(uint32_t *pixels, const goral_image *image) {
    const uint8_t *from = goral_image_pixels(image);
    size_t count = area_of(goral_image_size(image));
    uint32_t common = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, from + 4 * i, sizeof pixel);
        pixels[i] = pixel >> 31 ? pixel | 0xFF000000u : 0;
        common &= pixel;
    }
    return !(common >> 31);
}

static bool begin(goral_gif *gif, const goral_image *first) {
    goral_size size = goral_image_size(first);
    size_t area = area_of(size);
    if (!gr_array_reserve(&gif->stream.allocator, &gif->block, 4 * area + area / 4 + 1) ||
        !gr_gif_stream_begin(&gif->stream, size))
        return false;
    gif->size = size;
    gif->shown = gif->block.items;
    gif->waiting = gif->shown + area;
    gif->incoming = gif->waiting + area;
    gif->changes = gif->incoming + area;
    gif->indices = (uint8_t *)(gif->changes + area);
    gif->starts_with_holes = take_pixels(gif->waiting, first);
    return true;
}

// The rectangle around what the waiting frame changes, and what `next` needs taken away again: a
// pixel can become transparent only by the clearing of the frame before.
static void find_changes(const goral_gif *gif, const uint32_t *next, gr_gif_image *image) {
    int32_t left = gif->size.width, top = gif->size.height, right = 0, bottom = 0;
    size_t i = 0;
    for (int32_t y = 0; y < gif->size.height; y++) {
        for (int32_t x = 0; x < gif->size.width; x++, i++) {
            bool vanishes = gif->waiting[i] && !next[i];
            if (!vanishes && gif->waiting[i] == gif->shown[i])
                continue;
            image->is_cleared |= vanishes;
            left = GR_MIN(left, x);
            top = GR_MIN(top, y);
            right = GR_MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    image->rect =
        right ? (goral_rect){left, top, right - left, bottom - top} : (goral_rect){0, 0, 1, 1};
}

// Changes nothing but the output. A null `next` is the end of the loop.
static bool write_waiting(goral_gif *gif, const uint32_t *next, int64_t until, gr_gif_image *image,
                          bool *leaves_inexact) {
    goral_rect whole = {0, 0, gif->size.width, gif->size.height};
    *image = (gr_gif_image){.indices = gif->indices};
    find_changes(gif, next ? next : gif->waiting, image);
    // Not every viewer clears the screen when it loops.
    bool clears_all = !next && gif->starts_with_holes;
    // A frame that can be exact must not keep what an earlier one approximated.
    bool redraws = gif->shown_is_inexact && gr_palette_exact(gif->waiting, area_of(gif->size),
                                                             &image->palette, gif->indices);
    image->is_cleared |= clears_all;
    if (!gif->has_written || clears_all || redraws)
        image->rect = whole;

    size_t count = 0;
    for (int32_t y = image->rect.y; y < image->rect.y + image->rect.height; y++) {
        size_t i = (size_t)y * (size_t)whole.width + (size_t)image->rect.x;
        for (size_t end = i + (size_t)image->rect.width; i < end; i++)
            gif->changes[count++] =
                redraws || gif->waiting[i] != gif->shown[i] ? gif->waiting[i] : 0;
    }
    bool exact = gr_palette_exact(gif->changes, count, &image->palette, gif->indices);
    *leaves_inexact = !exact || (gif->shown_is_inexact && !redraws);
    return (exact || gr_palette_nearest(&gif->quantizer, &gif->stream.allocator, gif->changes,
                                        count, &image->palette, gif->indices)) &&
           gr_gif_stream_add(&gif->stream, image, until - gif->waiting_since);
}

// Writes the waiting frame, and has the incoming one wait in its place.
static bool advance(goral_gif *gif, int64_t now) {
    gr_gif_image image;
    bool inexact;
    uint32_t written = gif->stream.output.count;
    if (!write_waiting(gif, gif->incoming, now, &image, &inexact)) {
        gif->stream.output.count = written;
        return false;
    }
    uint32_t *spare = gif->shown;
    gif->shown = gif->waiting;
    gif->waiting = gif->incoming;
    gif->incoming = spare;
    goral_rect r = image.rect;
    for (int32_t y = r.y; image.is_cleared && y < r.y + r.height; y++)
        memset(gif->shown + y * gif->size.width + r.x, 0, (size_t)r.width * sizeof *gif->shown);
    gif->has_written = true;
    gif->shown_is_inexact = inexact;
    gif->waiting_since = now;
    return true;
}

static int64_t earliest_change(const goral_gif *gif) {
    return GR_MAX(llround(100 * gif->seconds), gif->waiting_since + SHORTEST_DELAY);
}

// A frame that would be over before it could appear is left out.
static bool add_later_frame(goral_gif *gif, const goral_image *frame, double seconds) {
    if (llround(100 * (gif->seconds + seconds)) <= earliest_change(gif))
        return true;
    take_pixels(gif->incoming, frame);
    return memcmp(gif->incoming, gif->waiting, area_of(gif->size) * sizeof *gif->waiting) == 0 ||
           advance(gif, earliest_change(gif));
}

bool goral_gif_add(goral_gif *gif, const goral_image *frame, double seconds, goral_error *error) {
    if (!gif || !frame)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the GIF or the frame is null");
    if (!(seconds > 0 && seconds <= LONGEST_FRAME_SECONDS))
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "a frame lasts %g s; that must be above 0 and at most %d", seconds,
                       LONGEST_FRAME_SECONDS);
    goral_size size = goral_image_size(frame);
    if (gif->size.width && (size.width != gif->size.width || size.height != gif->size.height))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the frame is %dx%d, but the first was %dx%d",
                       size.width, size.height, gif->size.width, gif->size.height);
    if (!(gif->size.width ? add_later_frame(gif, frame, seconds) : begin(gif, frame)))
        return gr_out_of_memory(error);
    gif->seconds += seconds;
    return true;
}

bool goral_gif_save(goral_gif *gif, const char *path, goral_error *error) {
    if (!gif || !gif->size.width)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a GIF needs a frame");
    gr_gif_image image;
    bool inexact;
    uint32_t written = gif->stream.output.count;
    bool saved = write_waiting(gif, NULL, earliest_change(gif), &image, &inexact) &&
                         gr_gif_stream_end(&gif->stream)
                     ? gr_output_save(&gif->stream.output, path, error)
                     : gr_out_of_memory(error);
    gif->stream.output.count = written;
    return saved;
}

// Makes a sheet of an animated GIF, whose whole pictures come from the decoder hook.
#include "assets/formats/gif.h"

#include "assets/cache.h"
#include "assets/formats/packer.h"
#include "sprite/sheet.h"

#include <inttypes.h>

// In pixels. A few bytes a frame can ask for any amount.
#define MOST_PIXELS (UINT64_C(1) << 28)

struct goral_animation_sink {
    gr_packer packer;
    goral_error *error;
    int32_t repeat;
};

bool gr_animation_check_size(goral_size canvas, uint64_t frames, goral_error *error) {
    if (!gr_image_check_size(canvas.width, canvas.height, error))
        return false;
    return (frames <= GR_CLIP_MOST_FRAMES &&
            frames * (uint64_t)canvas.width * (uint64_t)canvas.height <= MOST_PIXELS) ||
           gr_fail(error, GORAL_ERROR_LIMIT,
                   "an animation may have %d frames, and %" PRIu64 " pixels in all",
                   GR_CLIP_MOST_FRAMES, MOST_PIXELS);
}

bool goral_animation_sink_add(goral_animation_sink *sink, const goral_animation_frame *frame) {
    if (!gr_animation_check_size(frame->size, sink->packer.frames.count + 1, sink->error))
        return false;
    sink->repeat = frame->repeat;
    return gr_packer_add(
               &sink->packer, (goral_frame){.canvas = frame->size, .duration = frame->duration},
               (goral_rect){0, 0, frame->size.width, frame->size.height}, frame->pixels) ||
           gr_out_of_memory(sink->error);
}

static bool decode(const gr_reading *reading, goral_animation_sink *sink) {
    const goral_codecs *codecs = &reading->assets->codecs;
    goral_error cause = {GORAL_ERROR_FORMAT, "it has no frames"};
    goral_decode request = {reading->file.bytes, reading->file.size, reading->arena->allocator,
                            &cause, sink};
    sink->error = &cause;
    if (!codecs->decode_animation)
        gr_error_set(&cause, GORAL_ERROR_UNSUPPORTED,
                     "the assets have no GIF decoder; create them with goral_codecs_all()");
    bool decoded = codecs->decode_animation &&
                   codecs->decode_animation(&request, codecs->context) && sink->packer.frames.count;
    sink->error = NULL;
    return decoded ||
           gr_fail(reading->error, cause.code, "%s: %s", reading->file.path, cause.message);
}

static goral_sheet *read_gif(const gr_reading *reading) {
    goral_animation_sink sink = {.packer.reading = reading};
    goral_sheet *sheet = NULL;
    if (decode(reading, &sink) && gr_packer_finish(&sink.packer)) {
        goral_sprite_clip all = {.name = "default", .repeat = sink.repeat};
        sheet = gr_packer_sheet(&sink.packer, &all, sink.packer.frames.count > 1);
    }
    gr_packer_free(&sink.packer);
    return sheet;
}

static bool recognises(const gr_reading *reading) {
    const gr_file *file = &reading->file;
    return file->size >= 6 &&
           (memcmp(file->bytes, "GIF87a", 6) == 0 || memcmp(file->bytes, "GIF89a", 6) == 0);
}

const gr_sheet_format gr_gif_format = {
    .recognises = recognises, .read = read_gif, .is_not_json = true, .is_repacked = true};

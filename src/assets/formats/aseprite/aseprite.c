// Makes a sheet of an .ase or .aseprite file: each frame is drawn, trimmed and packed.
#include "assets/formats/aseprite/painter.h"
#include "assets/formats/packer.h"
#include "assets/images.h"

#include <inttypes.h>

enum {
    FILE_MAGIC = 0xA5E0
};

// In pixels. A few bytes of linked cels can ask for any amount of either.
#define MOST_HELD (UINT64_C(1) << 28)
#define MOST_WORK (UINT64_C(1) << 30)

static bool check_cost(const gr_ase_sprite *sprite, gr_ase_plan *plan) {
    const gr_reading *reading = sprite->reading;
    uint64_t held = 0, work = 0;
    for (uint32_t i = 0; i < sprite->tilesets.count; i++)
        held += (uint64_t)sprite->tilesets.items[i].block.width *
                sprite->tilesets.items[i].block.height;
    for (uint32_t i = 0; i < sprite->frame_count; i++) {
        if (!gr_ase_plan_frame(sprite, &sprite->frames[i], plan))
            return false;
        uint64_t area = (uint64_t)plan->area.width * (uint64_t)plan->area.height;
        held += area;
        work += plan->work;
        if (held + area * (uint64_t)plan->depth > MOST_HELD)
            return gr_fail(reading->error, GORAL_ERROR_LIMIT,
                           "%s: its frames are past the limit of %" PRIu64 " pixels in all",
                           reading->file.path, MOST_HELD);
        if (work > MOST_WORK)
            return gr_fail(reading->error, GORAL_ERROR_LIMIT,
                           "%s: its cels are past the limit of %" PRIu64 " pixels to draw",
                           reading->file.path, MOST_WORK);
    }
    return true;
}

static bool paint_frames(const gr_ase_sprite *sprite, gr_packer *packer) {
    gr_ase_painter painter = {.sprite = sprite};
    bool done = check_cost(sprite, &painter.plan);
    for (uint32_t i = 0; done && i < sprite->frame_count; i++) {
        goral_frame frame = {.canvas = sprite->size,
                             .duration = sprite->frames[i].milliseconds / 1000.0};
        done = gr_ase_paint(&painter, &sprite->frames[i]) &&
               gr_packer_add(packer, frame, painter.plan.area, (uint8_t *)painter.pixels.items);
    }
    gr_ase_painter_free(&painter);
    return done;
}

static goral_sheet *read_sprite(const gr_reading *reading) {
    gr_ase_sprite sprite;
    gr_packer packer = {.reading = reading};
    goral_sheet_desc desc = {0};
    goral_sheet *sheet = NULL;
    if (gr_ase_parse(reading, &sprite) && paint_frames(&sprite, &packer) &&
        gr_marks_apply(&sprite.marks, packer.frames.items, (int32_t)packer.frames.count, &desc) &&
        gr_packer_finish(&packer))
        sheet = gr_packer_sheet(&packer, desc.clips, desc.clip_count);
    gr_packer_free(&packer);
    gr_ase_free(&sprite);
    return sheet;
}

// A JPEG has the length of its first segment at that place, and it can be any number.
static bool recognises(const gr_reading *reading) {
    gr_cursor in = {.bytes = reading->file.bytes, .end = reading->file.size};
    gr_skip(&in, 4);
    return gr_read_u16(&in) == FILE_MAGIC &&
           !(gr_image_format_of(in.bytes, in.end) == GR_IMAGE_JPEG && in.bytes[3] >= 0xC0);
}

const gr_sheet_format gr_aseprite_format = {
    .recognises = recognises, .read = read_sprite, .is_not_json = true, .is_repacked = true};

// Parses an .aseprite file's header and walks its frames.
#include "assets/formats/aseprite/chunks.h"
#include "image/image.h"

#include <stdlib.h>

enum {
    HEADER_BYTES = 128,
    FRAME_HEADER_BYTES = 16,
    FRAME_MAGIC = 0xF1FA,
    CHUNK_HEADER_BYTES = 6
};

static bool cut_short(gr_ase_parser *p) {
    p->place = p->reading->file.size;
    return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the file is cut short");
}

static bool read_header(gr_ase_parser *p, gr_cursor in) {
    static const gr_ase_palette no_colors;
    const uint32_t layers_have_opacity = 1, composes_groups = 2;
    gr_ase_sprite *sprite = p->sprite;
    gr_skip(&in, 6);
    sprite->frame_count = gr_read_u16(&in);
    sprite->size.width = gr_read_u16(&in);
    sprite->size.height = gr_read_u16(&in);
    uint32_t depth = gr_read_u16(&in);
    uint32_t flags = gr_read_u32(&in);
    uint32_t milliseconds = gr_read_u16(&in);
    gr_skip(&in, 8);
    sprite->transparent_index = gr_read_u8(&in);
    sprite->pixel_bytes = depth / 8;
    sprite->composes_groups = flags & composes_groups;
    p->layers_have_opacity = flags & layers_have_opacity;

    goral_error cause;
    if (in.overran)
        return cut_short(p);
    if (depth != 8 && depth != 16 && depth != 32)
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "a pixel cannot have %u bits", depth);
    if (!sprite->frame_count || !sprite->size.width || !sprite->size.height)
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the sprite has no frames or no pixels");
    if (!gr_image_check_size(sprite->size.width, sprite->size.height, &cause))
        return gr_ase_refuse(p, cause.code, "%s", cause.message);
    sprite->frames = gr_reading_new(p->reading, gr_ase_frame, sprite->frame_count);
    for (uint32_t i = 0; sprite->frames && i < sprite->frame_count; i++)
        sprite->frames[i] = (gr_ase_frame){.milliseconds = milliseconds, .palette = &no_colors};
    return sprite->frames != NULL;
}

static bool read_chunks(gr_ase_parser *p, gr_cursor in, uint32_t count) {
    p->own_palette = NULL;
    p->has_new_palette = p->follows_cel = false;
    for (; count > 0; count--) {
        p->place = in.at;
        uint32_t size = gr_read_u32(&in);
        uint16_t type = gr_read_u16(&in);
        gr_cursor chunk = gr_read_part(&in, size - CHUNK_HEADER_BYTES);
        if (in.overran)
            return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the chunk does not fit in its frame");
        if (!gr_ase_read_chunk(p, type, &chunk))
            return false;
    }
    return true;
}

static int by_layer(const void *left, const void *right) {
    return ((const gr_ase_cel *)left)->layer - ((const gr_ase_cel *)right)->layer;
}

static bool gather_cels(gr_ase_parser *p, gr_ase_frame *frame) {
    frame->cel_count = p->sprite->cels.count - frame->first_cel;
    if (frame->cel_count == 0)
        return true;
    gr_ase_cel *cels = p->sprite->cels.items + frame->first_cel;
    qsort(cels, frame->cel_count, sizeof *cels, by_layer);
    for (uint32_t i = 0; i < frame->cel_count; i++) {
        if (i > 0 && cels[i].layer == cels[i - 1].layer)
            return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "frame %u has two cels on one layer",
                                 p->frame);
        if (!gr_marks_add_note(&p->sprite->marks, (int32_t)p->frame, cels[i].text))
            return false;
    }
    return true;
}

static bool read_frame(gr_ase_parser *p, gr_cursor *in) {
    p->place = in->at;
    uint32_t size = gr_read_u32(in);
    uint16_t magic = gr_read_u16(in);
    uint32_t old_count = gr_read_u16(in);
    uint32_t milliseconds = gr_read_u16(in);
    gr_skip(in, 2);
    uint32_t count = gr_read_u32(in);
    if (!in->overran && (magic != FRAME_MAGIC || size < FRAME_HEADER_BYTES))
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "frame %u has a damaged header", p->frame);
    gr_cursor chunks = gr_read_part(in, size - FRAME_HEADER_BYTES);
    if (in->overran)
        return cut_short(p);
    gr_ase_frame *frame = &p->sprite->frames[p->frame];
    frame->first_cel = p->sprite->cels.count;
    if (milliseconds > 0)
        frame->milliseconds = milliseconds;
    if (p->frame > 0)
        frame->palette = frame[-1].palette;
    return read_chunks(p, chunks, count ? count : old_count) && gather_cels(p, frame);
}

static bool find_tileset(const gr_ase_parser *p, gr_ase_layer *layer) {
    const gr_reading *reading = p->reading;
    for (uint32_t i = 0; !layer->tileset && i < p->sprite->tilesets.count; i++)
        if (p->sprite->tilesets.items[i].id == layer->tileset_id)
            layer->tileset = &p->sprite->tilesets.items[i];
    if (!layer->tileset)
        return gr_fail(reading->error, GORAL_ERROR_FORMAT,
                       "%s: the tileset of the layer \"%s\" is missing", reading->file.path,
                       layer->name);
    if (!layer->tileset->is_external)
        return true;
    const char *file = gr_ase_external_file(p, layer->tileset->external_file);
    return file && gr_fail(reading->error, GORAL_ERROR_UNSUPPORTED,
                           "%s: the layer \"%s\" has its tiles in another file, \"%s\"; save them "
                           "in the sprite",
                           reading->file.path, layer->name, file);
}

bool gr_ase_parse(const gr_reading *reading, gr_ase_sprite *sprite) {
    *sprite = (gr_ase_sprite){.reading = reading, .marks.reading = reading};
    gr_ase_parser p = {
        .sprite = sprite, .reading = reading, .allocator = &reading->arena->allocator};
    gr_cursor in = {.bytes = reading->file.bytes, .end = reading->file.size};
    if (!read_header(&p, gr_read_part(&in, HEADER_BYTES)))
        return false;
    for (; p.frame < sprite->frame_count; p.frame++)
        if (!read_frame(&p, &in))
            return false;
    for (uint32_t i = 0; i < sprite->layers.count; i++) {
        gr_ase_layer *layer = &sprite->layers.items[i];
        if (layer->is_tilemap && layer->is_shown && !find_tileset(&p, layer))
            return false;
    }
    return true;
}

void gr_ase_free(gr_ase_sprite *sprite) {
    const goral_allocator *allocator = &sprite->reading->arena->allocator;
    gr_array_free(allocator, &sprite->layers);
    gr_array_free(allocator, &sprite->cels);
    gr_array_free(allocator, &sprite->tilesets);
    gr_marks_free(&sprite->marks);
}

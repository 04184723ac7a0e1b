// Inflates cels, looks up their tiles and colours, and blends them.
#include "assets/formats/aseprite/painter.h"

#include <zlib.h>

#include <string.h>

static size_t block_bytes(const gr_ase_block *block) {
    return (size_t)block->width * block->height * block->item_bytes;
}

static bool inflate_block(const gr_reading *reading, const gr_ase_block *block, uint8_t *bytes) {
    const gr_cursor *in = &block->stored;
    uLongf size = block_bytes(block);
    int status = uncompress(bytes, &size, in->bytes + in->at, in->end - in->at);
    if (status == Z_MEM_ERROR)
        return gr_reading_out_of_memory(reading);
    return (status == Z_OK && size == block_bytes(block)) ||
           gr_fail(reading->error, GORAL_ERROR_FORMAT,
                   "%s: byte %zu: the compressed pixels are damaged", reading->file.path, in->at);
}

// Good until the next cel's. Null with an error.
static const uint8_t *cel_bytes(gr_ase_painter *p, const gr_ase_block *block) {
    const gr_reading *reading = p->sprite->reading;
    if (!block->is_compressed)
        return block->stored.bytes + block->stored.at;
    if (!gr_array_reserve(&reading->arena->allocator, &p->inflated, block_bytes(block))) {
        gr_reading_out_of_memory(reading);
        return NULL;
    }
    return inflate_block(reading, block, p->inflated.items) ? p->inflated.items : NULL;
}

static bool inflate_tileset(const gr_reading *reading, gr_ase_tileset *tileset) {
    if (!tileset || tileset->pixels || tileset->tile_count == 0)
        return true;
    uint8_t *pixels = gr_reading_new(reading, uint8_t, block_bytes(&tileset->block));
    tileset->pixels = pixels;
    return pixels && inflate_block(reading, &tileset->block, pixels);
}

static gr_ase_pixel color_at(const gr_ase_painter *p, const gr_ase_layer *layer,
                             const uint8_t *pixels, size_t number) {
    const uint8_t *c = pixels + number * p->sprite->pixel_bytes;
    if (p->sprite->pixel_bytes == 4)
        return (gr_ase_pixel){{c[0], c[1], c[2]}, c[3]};
    if (p->sprite->pixel_bytes == 2)
        return (gr_ase_pixel){{c[0], c[0], c[0]}, c[1]};
    bool is_clear = *c == p->sprite->transparent_index && !layer->is_background;
    return is_clear ? (gr_ase_pixel){0} : p->frame->palette->colors[*c];
}

// A tile has its axes swapped first and is flipped afterwards, so going back takes the flips first.
static gr_ase_pixel tile_color_at(const gr_ase_painter *p, const gr_ase_cel *cel,
                                  const uint8_t *tiles, size_t x, size_t y) {
    const gr_ase_layer *layer = &p->sprite->layers.items[cel->layer];
    const gr_ase_tileset *set = layer->tileset;
    size_t width = (size_t)set->tile.width, height = (size_t)set->tile.height;
    const uint8_t *bytes =
        tiles + (y / height * cel->block.width + x / width) * cel->block.item_bytes;
    uint32_t tile = 0;
    for (uint32_t i = 0; i < cel->block.item_bytes; i++)
        tile |= (uint32_t)bytes[i] << 8 * i;
    x = tile & cel->tile_bits.flip_x ? width - 1 - x % width : x % width;
    y = tile & cel->tile_bits.flip_y ? height - 1 - y % height : y % height;
    size_t across = tile & cel->tile_bits.flip_diagonal ? y : x;
    size_t down = tile & cel->tile_bits.flip_diagonal ? x : y;
    size_t id = tile & cel->tile_bits.id;
    if (id >= set->tile_count || (id == 0 && set->first_is_empty) || across >= width ||
        down >= height)
        return (gr_ase_pixel){0};
    return color_at(p, layer, set->pixels, (id * height + down) * width + across);
}

static bool paint_cel(gr_ase_painter *p, const gr_ase_step *step, gr_ase_pixel *target) {
    const gr_ase_cel *cel = step->cel;
    const gr_ase_layer *layer = &p->sprite->layers.items[cel->layer];
    const uint8_t *bytes = cel_bytes(p, &cel->block);
    if (!bytes || !inflate_tileset(p->sprite->reading, layer->tileset))
        return false;
    goral_rect part = step->area, whole = p->plan.area;
    size_t left = (size_t)(part.x - cel->position.x), top = (size_t)(part.y - cel->position.y);
    target += (part.y - whole.y) * whole.width + part.x - whole.x;
    for (size_t y = 0; y < (size_t)part.height; y++) {
        for (size_t x = 0; x < (size_t)part.width; x++)
            p->row.items[x] =
                layer->tileset ? tile_color_at(p, cel, bytes, left + x, top + y)
                               : color_at(p, layer, bytes, (top + y) * cel->block.width + left + x);
        gr_ase_blend_row(target + y * (size_t)whole.width, p->row.items, (size_t)part.width,
                         layer->blend, gr_ase_times(cel->opacity, layer->opacity));
    }
    return true;
}

// The groups within it use the `count` pixels that follow its own.
static bool paint_group(gr_ase_painter *p, int32_t group, gr_ase_pixel *target, size_t count) {
    memset(target, 0, count * sizeof *target);
    for (uint32_t i = gr_ase_plan_find(&p->plan, group);
         i < p->plan.steps.count && p->plan.steps.items[i].group == group; i++) {
        const gr_ase_step *step = &p->plan.steps.items[i];
        const gr_ase_layer *layer = &p->sprite->layers.items[step->layer];
        if (step->cel ? !paint_cel(p, step, target)
                      : !paint_group(p, step->layer, target + count, count))
            return false;
        if (!step->cel)
            gr_ase_blend_row(target, target + count, count, layer->blend, layer->opacity);
    }
    return true;
}

bool gr_ase_paint(gr_ase_painter *painter, const gr_ase_frame *frame) {
    const gr_reading *reading = painter->sprite->reading;
    const goral_allocator *allocator = &reading->arena->allocator;
    const gr_ase_plan *plan = &painter->plan;
    painter->frame = frame;
    if (!gr_ase_plan_frame(painter->sprite, frame, &painter->plan))
        return false;
    size_t count = (size_t)plan->area.width * (size_t)plan->area.height;
    if (!gr_array_reserve(allocator, &painter->pixels, count * (size_t)(1 + plan->depth)) ||
        !gr_array_reserve(allocator, &painter->row, (size_t)plan->area.width))
        return gr_reading_out_of_memory(reading);
    return count == 0 || paint_group(painter, GR_ASE_NO_LAYER, painter->pixels.items, count);
}

void gr_ase_painter_free(gr_ase_painter *painter) {
    const goral_allocator *allocator = &painter->sprite->reading->arena->allocator;
    gr_array_free(allocator, &painter->plan.steps);
    gr_array_free(allocator, &painter->pixels);
    gr_array_free(allocator, &painter->row);
    gr_array_free(allocator, &painter->inflated);
}

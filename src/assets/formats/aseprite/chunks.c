// Reads each kind of chunk, as Aseprite's file specification lays it out.
#include "assets/formats/aseprite/chunks.h"

#include "image/image.h"

#include <stdlib.h>
#include <string.h>

enum {
    OLD_PALETTE = 0x0004,
    OLD_PALETTE_OF_6_BITS = 0x0011,
    LAYER = 0x2004,
    CEL = 0x2005,
    CEL_EXTRA = 0x2006,
    EXTERNAL_FILES = 0x2008,
    TAGS = 0x2018,
    PALETTE = 0x2019,
    USER_DATA = 0x2020,
    SLICE = 0x2022,
    TILESET = 0x2023,
};

enum {
    MOST_LAYERS = 1 << 16,
    MOST_CELS = 1 << 20,
    MOST_TILESETS = 1024,
    DEFLATE_BEST_RATIO = 1032
};

bool gr_ase_refuse(const gr_ase_parser *parser, goral_error_code code, const char *format, ...) {
    va_list values;
    va_start(values, format);
    gr_error_set_list(parser->reading->error, code, format, values);
    va_end(values);
    gr_error_prefix(parser->reading->error, "%s: byte %zu", parser->reading->file.path,
                    parser->place);
    return false;
}

static bool check_whole(const gr_ase_parser *p, const gr_cursor *in) {
    return !in->overran || gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the chunk is too short");
}

static bool check_room(const gr_ase_parser *p, uint32_t count, uint32_t most, const char *what) {
    return count < most ||
           gr_ase_refuse(p, GORAL_ERROR_LIMIT, "a sprite may have %u %s", most, what);
}

// Null with an error.
static const char *read_text(const gr_ase_parser *p, gr_cursor *in) {
    size_t length = gr_read_u16(in);
    const char *bytes = (const char *)gr_skip(in, length);
    if (!bytes) {
        check_whole(p, in);
        return NULL;
    }
    char *text = gr_reading_new(p->reading, char, length + 1);
    return text ? memcpy(text, bytes, length) : NULL;
}

// For a name that a game will see, and may write into JSON.
static const char *read_name(const gr_ase_parser *p, gr_cursor *in) {
    const char *text = read_text(p, in);
    json_t *checked = json_string(text);
    bool valid = checked != NULL;
    json_decref(checked);
    if (text && !valid)
        gr_ase_refuse(p, GORAL_ERROR_FORMAT, "a name is not UTF-8");
    return valid ? text : NULL;
}

// ---- Palettes

// A frame shares the palette of the one before until it changes a colour.
static bool set_color(gr_ase_parser *p, uint32_t index, gr_ase_pixel color) {
    gr_ase_frame *frame = &p->sprite->frames[p->frame];
    if (index >= GR_COUNT_OF(frame->palette->colors) || p->sprite->pixel_bytes != 1)
        return true;
    if (!p->own_palette) {
        p->own_palette = gr_reading_new(p->reading, gr_ase_palette, 1);
        if (!p->own_palette)
            return false;
        *p->own_palette = *frame->palette;
        frame->palette = p->own_palette;
    }
    p->own_palette->colors[index] = color;
    return true;
}

static bool read_old_palette(gr_ase_parser *p, gr_cursor *in, bool has_6_bits) {
    uint32_t index = 0;
    for (uint32_t packets = gr_read_u16(in); packets > 0 && !in->overran; packets--) {
        index += gr_read_u8(in);
        uint32_t count = gr_read_u8(in);
        for (uint32_t end = index + (count ? count : 256); index < end; index++) {
            gr_ase_pixel color = {.alpha = 255};
            for (int i = 0; i < 3; i++) {
                uint8_t value = gr_read_u8(in);
                color.rgb[i] = (uint8_t)(has_6_bits ? value << 2 | value >> 4 : value);
            }
            if (!set_color(p, index, color))
                return false;
        }
    }
    return true;
}

static bool read_palette(gr_ase_parser *p, gr_cursor *in) {
    const uint16_t has_name = 1;
    p->has_new_palette = true;
    gr_skip(in, 4);
    uint32_t first = gr_read_u32(in);
    uint32_t last = gr_read_u32(in);
    gr_skip(in, 8);
    for (uint32_t index = first; index <= last && !in->overran; index++) {
        uint16_t flags = gr_read_u16(in);
        const uint8_t *c = gr_skip(in, 4);
        if (c && !set_color(p, index, (gr_ase_pixel){{c[0], c[1], c[2]}, c[3]}))
            return false;
        if (flags & has_name)
            gr_skip(in, gr_read_u16(in));
    }
    return true;
}

// ---- Layers and cels

static bool place_layer(gr_ase_parser *p, gr_ase_layer *layer) {
    gr_ase_layer *layers = p->sprite->layers.items;
    if (layer->level > GR_ASE_DEEPEST_GROUP)
        return gr_ase_refuse(p, GORAL_ERROR_LIMIT, "groups may be %d deep", GR_ASE_DEEPEST_GROUP);
    layer->parent = (int32_t)p->sprite->layers.count - 1;
    while (layer->parent != GR_ASE_NO_LAYER && layers[layer->parent].level >= layer->level)
        layer->parent = layers[layer->parent].parent;
    if (layer->level == 0) {
        layer->position = p->top_layer_count++;
        return true;
    }
    if (layer->parent == GR_ASE_NO_LAYER || !layers[layer->parent].is_group ||
        layers[layer->parent].level != layer->level - 1)
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the layer's group is missing");
    layer->position = layers[layer->parent].child_count++;
    layer->is_shown &= layers[layer->parent].is_shown;
    return true;
}

static bool read_layer(gr_ase_parser *p, gr_cursor *in) {
    const uint16_t visible = 1, background = 8, reference = 64;
    const uint16_t group = 1, tilemap = 2;
    uint16_t flags = gr_read_u16(in);
    uint16_t type = gr_read_u16(in);
    gr_ase_layer layer = {.level = gr_read_u16(in),
                          .is_shown = (flags & visible) && !(flags & reference),
                          .is_background = flags & background,
                          .is_group = type == group,
                          .is_tilemap = type == tilemap};
    gr_skip(in, 4);
    uint16_t blend = gr_read_u16(in);
    uint8_t opacity = gr_read_u8(in);
    gr_skip(in, 3);
    if (!(layer.name = read_text(p, in)))
        return false;
    layer.tileset_id = layer.is_tilemap ? gr_read_u32(in) : 0;
    if (layer.is_background || (layer.is_group && !p->sprite->composes_groups))
        blend = GR_ASE_NORMAL;
    if (type > tilemap || blend > GR_ASE_DIVIDE)
        return gr_ase_refuse(p, GORAL_ERROR_UNSUPPORTED,
                             "a layer of type %d with blend mode %d is unknown", type, blend);
    // Grey has no hue, and Aseprite draws those modes as normal there.
    bool needs_color = blend >= GR_ASE_HUE && blend <= GR_ASE_LUMINOSITY;
    layer.blend = needs_color && p->sprite->pixel_bytes == 2 ? GR_ASE_NORMAL : (gr_ase_blend)blend;
    bool has_opacity = layer.is_group || (p->layers_have_opacity && !layer.is_background);
    layer.opacity = has_opacity ? opacity : 255;
    return check_room(p, p->sprite->layers.count, MOST_LAYERS, "layers") &&
           place_layer(p, &layer) &&
           (gr_array_push(p->allocator, &p->sprite->layers, layer) ||
            gr_reading_out_of_memory(p->reading));
}

// Takes the rest of `in` for the block's content.
static bool read_block(const gr_ase_parser *p, gr_cursor *in, uint64_t height,
                       gr_ase_block *block) {
    block->stored = gr_read_part(in, in->end - in->at);
    if (height > GR_IMAGE_MOST_PIXELS || block->width * height > GR_IMAGE_MOST_PIXELS)
        return gr_ase_refuse(p, GORAL_ERROR_LIMIT, "a cel or tileset may have %d pixels",
                             GR_IMAGE_MOST_PIXELS);
    block->height = (uint32_t)height;
    uint64_t stored = block->stored.end - block->stored.at;
    in->overran |= block->width * height * block->item_bytes >
                   stored * (block->is_compressed ? DEFLATE_BEST_RATIO : 1);
    return check_whole(p, in);
}

static int to_layer(const void *layer, const void *cel) {
    return *(const int32_t *)layer - ((const gr_ase_cel *)cel)->layer;
}

static bool read_link(const gr_ase_parser *p, gr_cursor *in, gr_ase_cel *cel) {
    uint32_t number = gr_read_u16(in);
    const gr_ase_frame *frame = number < p->frame ? &p->sprite->frames[number] : NULL;
    const gr_ase_cel *linked = NULL;
    if (frame && frame->cel_count > 0)
        linked = bsearch(&cel->layer, p->sprite->cels.items + frame->first_cel, frame->cel_count,
                         sizeof *linked, to_layer);
    if (!linked)
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT,
                             "the cel is linked to frame %u, which is no earlier one with a cel",
                             number);
    cel->block = linked->block;
    cel->tile_bits = linked->tile_bits;
    cel->text = linked->text;
    return true;
}

static bool read_tile_layout(const gr_ase_parser *p, gr_cursor *in, gr_ase_cel *cel) {
    uint16_t bits = gr_read_u16(in);
    cel->block.item_bytes = bits / 8u;
    cel->tile_bits.id = gr_read_u32(in);
    cel->tile_bits.flip_x = gr_read_u32(in);
    cel->tile_bits.flip_y = gr_read_u32(in);
    cel->tile_bits.flip_diagonal = gr_read_u32(in);
    gr_skip(in, 10);
    return bits == 8 || bits == 16 || bits == 32 ||
           gr_ase_refuse(p, GORAL_ERROR_FORMAT, "a tile cannot have %d bits", bits);
}

static bool read_cel_content(const gr_ase_parser *p, gr_cursor *in, uint16_t type,
                             gr_ase_cel *cel) {
    const uint16_t raw = 0, linked = 1, tilemap = 3;
    if ((uint32_t)cel->layer >= p->sprite->layers.count)
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the cel's layer, %d, is missing", cel->layer);
    const gr_ase_layer *layer = &p->sprite->layers.items[cel->layer];
    if (type == linked)
        return read_link(p, in, cel);
    if (type > tilemap || layer->is_group || layer->is_tilemap != (type == tilemap))
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "a cel of type %d does not suit its layer",
                             type);
    cel->block = (gr_ase_block){.width = gr_read_u16(in),
                                .is_compressed = type != raw,
                                .item_bytes = p->sprite->pixel_bytes};
    uint16_t height = gr_read_u16(in);
    return (type != tilemap || read_tile_layout(p, in, cel)) &&
           read_block(p, in, height, &cel->block);
}

static bool read_cel(gr_ase_parser *p, gr_cursor *in) {
    gr_ase_cel cel = {.layer = gr_read_u16(in)};
    cel.position.x = gr_read_i16(in);
    cel.position.y = gr_read_i16(in);
    cel.opacity = gr_read_u8(in);
    uint16_t type = gr_read_u16(in);
    cel.z_index = gr_read_i16(in);
    gr_skip(in, 5);
    return check_whole(p, in) && check_room(p, p->sprite->cels.count, MOST_CELS, "cels") &&
           read_cel_content(p, in, type, &cel) &&
           (gr_array_push(p->allocator, &p->sprite->cels, cel) ||
            gr_reading_out_of_memory(p->reading));
}

static bool read_tileset(gr_ase_parser *p, gr_cursor *in) {
    const uint32_t has_link = 1, has_tiles = 2, first_is_empty = 4;
    gr_ase_tileset set = {.id = gr_read_u32(in)};
    uint32_t flags = gr_read_u32(in);
    set.tile_count = gr_read_u32(in);
    set.tile.width = gr_read_u16(in);
    set.tile.height = gr_read_u16(in);
    set.first_is_empty = flags & first_is_empty;
    set.is_external = !(flags & has_tiles);
    gr_skip(in, 16);
    gr_skip(in, gr_read_u16(in));
    if (flags & has_link) {
        set.external_file = gr_read_u32(in);
        gr_skip(in, 4);
    }
    if (!check_whole(p, in) || !check_room(p, p->sprite->tilesets.count, MOST_TILESETS, "tilesets"))
        return false;
    if (set.tile.width == 0 || set.tile.height == 0)
        return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the tileset's tiles have no pixels");
    set.block = (gr_ase_block){.width = (uint32_t)set.tile.width,
                               .is_compressed = true,
                               .item_bytes = p->sprite->pixel_bytes};
    gr_cursor tiles = gr_read_part(in, set.is_external ? 0 : gr_read_u32(in));
    uint64_t height = set.is_external ? 0 : (uint64_t)set.tile.height * set.tile_count;
    return read_block(p, &tiles, height, &set.block) &&
           (gr_array_push(p->allocator, &p->sprite->tilesets, set) ||
            gr_reading_out_of_memory(p->reading));
}

const char *gr_ase_external_file(const gr_ase_parser *parser, uint32_t id) {
    gr_cursor in = parser->external_files;
    if (!in.bytes)
        return "";
    uint32_t count = gr_read_u32(&in);
    gr_skip(&in, 8);
    for (; count > 0 && !in.overran; count--) {
        bool found = gr_read_u32(&in) == id;
        gr_skip(&in, 8);
        if (found)
            return read_name(parser, &in);
        gr_skip(&in, gr_read_u16(&in));
    }
    return "";
}

// ---- Marks

static bool read_tags(gr_ase_parser *p, gr_cursor *in) {
    uint32_t count = gr_read_u16(in);
    gr_skip(in, 8);
    for (; count > 0; count--) {
        gr_tag tag = {.from = gr_read_u16(in)};
        tag.to = gr_read_u16(in);
        tag.direction = (goral_direction)gr_read_u8(in); // numbered alike
        tag.repeat = gr_read_u16(in);
        gr_skip(in, 10);
        if (!(tag.name = read_name(p, in)) || !gr_marks_add_tag(&p->sprite->marks, tag))
            return false;
        if (tag.direction > GORAL_DIRECTION_PINGPONG_REVERSE)
            return gr_ase_refuse(p, GORAL_ERROR_FORMAT, "the tag \"%s\" has an unknown direction",
                                 tag.name);
    }
    return true;
}

static bool read_user_data(gr_ase_parser *p, gr_cursor *in) {
    const uint32_t has_text = 1;
    if (!p->follows_cel || !(gr_read_u32(in) & has_text))
        return true;
    gr_ase_cel *cel = &p->sprite->cels.items[p->sprite->cels.count - 1];
    cel->text = read_name(p, in);
    return cel->text != NULL;
}

static bool read_slice(gr_ase_parser *p, gr_cursor *in) {
    const uint32_t has_centre = 1, has_pivot = 2, least_key_bytes = 28;
    uint32_t count = gr_read_u32(in);
    uint32_t flags = gr_read_u32(in);
    if (!(flags & has_pivot))
        return true;
    gr_skip(in, 4);
    in->overran |= count > (in->end - in->at) / least_key_bytes;
    const char *name = read_text(p, in);
    gr_pivot_key *keys = name ? gr_reading_new(p->reading, gr_pivot_key, count) : NULL;
    if (!keys)
        return false;
    for (gr_pivot_key *key = keys; key < keys + count; key++) {
        key->frame = gr_read_u32(in);
        key->pixel.value.x = (float)gr_read_i32(in);
        key->pixel.value.y = (float)gr_read_i32(in);
        key->pixel.set = gr_read_u32(in) > 0;
        key->pixel.set &= gr_read_u32(in) > 0;
        gr_skip(in, flags & has_centre ? 16 : 0);
        key->pixel.value.x += (float)gr_read_i32(in);
        key->pixel.value.y += (float)gr_read_i32(in);
    }
    gr_marks_offer_slice(&p->sprite->marks, name, keys, count);
    return true;
}

static bool read_by_type(gr_ase_parser *p, uint16_t type, gr_cursor *in) {
    switch (type) {
    case OLD_PALETTE:
    case OLD_PALETTE_OF_6_BITS:
        return p->has_new_palette || read_old_palette(p, in, type == OLD_PALETTE_OF_6_BITS);
    case PALETTE:
        return read_palette(p, in);
    case LAYER:
        return read_layer(p, in);
    case CEL:
        return read_cel(p, in);
    case TILESET:
        return read_tileset(p, in);
    case EXTERNAL_FILES:
        p->external_files = *in;
        return true;
    case TAGS:
        return read_tags(p, in);
    case USER_DATA:
        return read_user_data(p, in);
    case SLICE:
        return read_slice(p, in);
    default:
        return true;
    }
}

bool gr_ase_read_chunk(gr_ase_parser *parser, uint16_t type, gr_cursor *in) {
    bool read = read_by_type(parser, type, in) && check_whole(parser, in);
    parser->follows_cel = type == CEL || (type == CEL_EXTRA && parser->follows_cel);
    return read;
}

// Reads a tileset's file as a sheet.
#include "sprite/sheet.h"
#include "assets/formats/tiled/tileset.h"
#include "assets/images.h"
#include "image/image.h"

// A sheet has no transparent colour, so that is taken out of its pixels.
static goral_sheet *keyed_sheet(const gr_reading *reading, const goral_tileset *tileset) {
    const goral_sheet *sheet = tileset->sheet;
    if (!tileset->color_key.set || tileset->sparse)
        return goral_sheet_retain(sheet);
    const goral_image *page = goral_sheet_page(sheet, 0);
    goral_sprite_clip *clips =
        gr_reading_new(reading, goral_sprite_clip, (size_t)sheet->clip_count);
    goral_image_desc desc = {page->size, gr_image_pixels_to_copy(reading->assets, page),
                             .allocator = reading->arena->allocator};
    goral_image *keyed = clips ? goral_image_create(&desc, NULL) : NULL;
    if (!keyed) {
        gr_reading_out_of_memory(reading);
        return NULL;
    }
    uint32_t packed = gr_color_pack(tileset->color_key.value);
    const uint8_t key[] = {(uint8_t)packed, (uint8_t)(packed >> 8), (uint8_t)(packed >> 16)};
    for (size_t i = 0; i < (size_t)page->size.width * (size_t)page->size.height; i++)
        if (memcmp(&keyed->pixels[4 * i], key, sizeof key) == 0)
            keyed->pixels[4 * i + 3] = 0;
    for (int32_t i = 0; i < sheet->clip_count; i++)
        clips[i] = *goral_sheet_clip(sheet, i);
    goral_sheet *copy =
        gr_reading_finish(reading, (goral_sheet_desc){.image = keyed,
                                                      .frames = sheet->frames,
                                                      .frame_count = goral_sheet_frame_count(sheet),
                                                      .clips = clips,
                                                      .clip_count = sheet->clip_count});
    goral_image_release(keyed);
    return copy;
}

static goral_sheet *read_sheet(const gr_reading *reading) {
    gr_tiled tiled = {.reading = reading};
    goral_tileset tileset = {0};
    gr_node root = {reading->json, reading->xml};
    goral_sheet *sheet =
        gr_tiled_tileset(&tiled, &root, &tileset) ? keyed_sheet(reading, &tileset) : NULL;
    gr_tiled_free(&tiled);
    return sheet;
}

static bool recognises(const gr_reading *reading) {
    return gr_tiled_kind_of(reading->json.value, reading->xml) == GR_TILED_TILESET;
}

const gr_sheet_format gr_tileset_format = {.recognises = recognises, .read = read_sheet};

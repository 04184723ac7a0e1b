// Writes .aseprite files for the tests.
#include "assets/aseprite_writer.h"

#include <zlib.h>

static void set(ase_file *file, size_t at, size_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        file->bytes[at + i] = (uint8_t)(value >> 8 * i);
}

// Keeps every size and count up to date, so that the file is whole after any call.
static void put(ase_file *file, size_t value, size_t size) {
    assert_true(file->size + size <= sizeof file->bytes);
    set(file, file->size, value, size);
    file->size += size;
    set(file, 0, file->size, 4);
    if (file->frame_at)
        set(file, file->frame_at, file->size - file->frame_at, 4);
    if (file->chunk_at)
        set(file, file->chunk_at, file->size - file->chunk_at, 4);
}

static void put_fields(ase_file *file, const char *layout, va_list values) {
    for (; *layout; layout++) {
        if (*layout == '0') {
            put(file, 0, 1);
        } else if (*layout == 's') {
            const char *text = va_arg(values, const char *);
            put(file, strlen(text), 2);
            while (*text)
                put(file, (uint8_t)*text++, 1);
        } else {
            put(file, va_arg(values, unsigned), *layout == 'b' ? 1 : *layout == 'w' ? 2 : 4);
        }
    }
}

void ase_more(ase_file *file, const char *layout, ...) {
    va_list values;
    va_start(values, layout);
    put_fields(file, layout, values);
    va_end(values);
}

void ase_chunk(ase_file *file, int type, const char *layout, ...) {
    file->chunk_at = file->size;
    set(file, file->frame_at + 6, (size_t)++file->chunks, 2);
    ase_more(file, "dw", 0, type);
    va_list values;
    va_start(values, layout);
    put_fields(file, layout, values);
    va_end(values);
}

ase_file *ase_begin(ase_header header) {
    static ase_file file;
    header.depth = header.depth ? header.depth : 32;
    file = (ase_file){.header = header};
    ase_more(&file, "dwwwwwdwddb", 0, 0xA5E0, 0, header.width, header.height, header.depth,
             header.flags | 1, header.milliseconds, 0, 0, header.transparent_index);
    file.size = 128;
    ase_next_frame(&file, 0);
    return &file;
}

void ase_next_frame(ase_file *file, int milliseconds) {
    file->frame_at = file->size;
    file->chunk_at = 0;
    file->chunks = 0;
    set(file, 6, (size_t)++file->frames, 2);
    ase_more(file, "dwww00d", 0, 0xF1FA, 0, milliseconds, 0);
}

void ase_add_layer(ase_file *file, ase_layer layer) {
    int flags = (layer.hidden ? 0 : 1) | layer.background << 3 | layer.reference << 6;
    ase_chunk(file, 0x2004, "wwwwwwb000s", flags, layer.group + 2 * layer.tilemap, layer.level, 0,
              0, layer.blend, layer.opacity ? layer.opacity : 255, "layer");
    if (layer.tilemap)
        ase_more(file, "d", layer.tileset);
    if (file->header.flags & ASE_LAYER_UUIDS)
        ase_more(file, "dddd", 1, 2, 3, 4);
}

static void put_pixels(ase_file *file, const ase_cel *cel) {
    size_t count = (size_t)cel->width * (size_t)cel->height;
    size_t each = cel->tiles ? 4 : (size_t)file->header.depth / 8;
    uint8_t *bytes = malloc(count * each);
    assert_non_null(bytes);
    for (size_t i = 0; i < count * each; i++) {
        uint32_t pixel = cel->pixels ? cel->pixels[i / each] : cel->fill;
        bytes[i] = (uint8_t)(pixel >> 8 * (cel->tiles ? i % each : each - 1 - i % each));
    }
    uLongf size = sizeof file->bytes - file->size;
    if (cel->raw)
        memcpy(file->bytes + file->size, bytes, size = count * each);
    else
        assert_int_equal(compress(file->bytes + file->size, &size, bytes, count * each), Z_OK);
    free(bytes);
    file->size += size;
    put(file, 0, 0);
}

void ase_add_cel(ase_file *file, ase_cel cel) {
    int type = cel.linked ? 1 : cel.tiles ? 3 : cel.raw ? 0 : 2;
    ase_chunk(file, 0x2005, "wwwbww00000", cel.layer, cel.x, cel.y, cel.opacity ? cel.opacity : 255,
              type, cel.z);
    if (cel.linked) {
        ase_more(file, "w", cel.link);
        return;
    }
    cel.width += !cel.width;
    cel.height += !cel.height;
    ase_more(file, "ww", cel.width, cel.height);
    if (cel.tiles)
        ase_more(file, "wdddd0000000000", 32, 0x1FFFFFFF, ASE_FLIP_X, ASE_FLIP_Y,
                 ASE_FLIP_DIAGONAL);
    put_pixels(file, &cel);
}

void ase_add_text(ase_file *file, const char *text) {
    ase_chunk(file, 0x2020, "ds", 1, text);
}

void ase_add_palette(ase_file *file, int first, int count, const uint32_t *colors) {
    ase_chunk(file, 0x2019, "ddd00000000", first + count, first, first + count - 1);
    for (int i = 0; i < count; i++)
        ase_more(file, i % 2 ? "wbbbbs" : "wbbbb", i % 2, colors[i] >> 24, colors[i] >> 16,
                 colors[i] >> 8, colors[i], "a name");
}

void ase_add_tileset(ase_file *file, int id, goral_size tile, int count, const uint32_t *pixels) {
    ase_chunk(file, 0x2023, "dddwww00000000000000sd", id, 2 | 4, count, tile.width, tile.height, 1,
              "tiles", 0);
    size_t start = file->size;
    put_pixels(file,
               &(ase_cel){.width = tile.width, .height = tile.height * count, .pixels = pixels});
    set(file, start - 4, file->size - start, 4);
}

void ase_begin_tags(ase_file *file, int count) {
    ase_chunk(file, 0x2018, "w00000000", count);
}

void ase_add_tag(ase_file *file, const char *name, int from, int to, int direction, int repeat) {
    ase_more(file, "wwbw0000000000s", from, to, direction, repeat, name);
}

void ase_add_slice(ase_file *file, const char *name, int flags, int count, const int keys[][7]) {
    ase_chunk(file, 0x2022, "ddds", count, flags, 0, name);
    for (int i = 0; i < count; i++) {
        ase_more(file, "ddddd", keys[i][0], keys[i][1], keys[i][2], keys[i][3], keys[i][4]);
        if (flags & 1)
            ase_more(file, "dddd", 9, 9, 9, 9);
        if (flags & 2)
            ase_more(file, "dd", keys[i][5], keys[i][6]);
    }
}

static goral_assets *assets_with(const ase_file *file) {
    goral_assets *assets = goral_assets_create(NULL, NULL);
    assert_true(goral_assets_add_file(assets, "art.ase", file->bytes, file->size, NULL));
    return assets;
}

goral_sheet *ase_load(const ase_file *file) {
    goral_assets *assets = assets_with(file);
    goral_sheet *sheet = goral_sheet_retain(must_load(assets, "art.ase"));
    goral_assets_destroy(assets);
    return sheet;
}

void ase_assert_refused(const ase_file *file, goral_error_code code, const char *part) {
    goral_assets *assets = assets_with(file);
    assert_refused(assets, "art.ase", code, part);
    goral_assets_destroy(assets);
}

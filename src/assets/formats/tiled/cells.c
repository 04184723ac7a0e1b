// Decodes cells: XML elements, a JSON array, CSV, or base64 that may be compressed.
#include "assets/formats/tiled/cells.h"

#include "assets/base64.h"
#include "assets/cursor.h"
#include "assets/formats/tiled/values.h"
#include "sprite/map/chunk.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum {
    PLAIN,
    ZLIB,
    GZIP,
    ZSTD
};

enum {
    MOST_CHUNKS = 1 << 20,
    // The most bytes that one byte can inflate to: 258 from 2 bits, and 128 KiB from 4 bytes.
    DEFLATE_RATIO = 1032,
    ZSTD_RATIO = 32768,
    EITHER_HEADER = MAX_WBITS + 32 // zlib's or gzip's
};

static const char space[] = " \t\r\n";

// One layer's or one chunk's.
typedef struct decoding {
    gr_tiled *tiled;
    const gr_node *node;
    const char *key; // of the data in the node; null in XML
    bool is_base64;
    int32_t compression;
    goral_rect area;
    size_t count;
    goral_tile *tiles;
} decoding;

static bool wrong_count(const decoding *d, const char *how) {
    return gr_node_fail(d->node, d->key, "the data has %s cells than the %dx%d that are declared",
                        how, d->area.width, d->area.height);
}

// `most` is how many cells the data could hold, so that a false size takes no memory.
static bool allocate(decoding *d, uint64_t most) {
    if (most < d->count)
        return wrong_count(d, "fewer");
    d->tiles = gr_reading_new(d->tiled->reading, goral_tile, d->count);
    return d->tiles != NULL;
}

static bool allocate_exactly(decoding *d, size_t count) {
    return count > d->count ? wrong_count(d, "more") : allocate(d, count);
}

static bool read_elements(decoding *d) {
    size_t count = 0;
    for (const gr_xml *tile = d->node->xml->first; tile; tile = tile->next)
        count += strcmp(tile->name, "tile") == 0;
    bool read = allocate_exactly(d, count);
    goral_tile *next = d->tiles;
    for (const gr_xml *tile = d->node->xml->first; read && tile; tile = tile->next)
        if (strcmp(tile->name, "tile") == 0)
            read = gr_tiled_gid(&(gr_node){d->node->json, tile}, next++);
    return read;
}

static bool read_array(decoding *d, gr_json array) {
    if (!gr_json_array(array, SIZE_MAX) || !allocate_exactly(d, json_array_size(array.value)))
        return false;
    for (size_t i = 0; i < d->count; i++) {
        gr_json item = gr_json_item(&array, i);
        double number = 0;
        if (!gr_json_require(item) || !gr_json_number(item, 0, UINT32_MAX, &number))
            return false;
        d->tiles[i] = (goral_tile)number;
        if (d->tiles[i] != number)
            return gr_json_fail(item, "it is %.10g, and must be a whole number", number);
    }
    return true;
}

// Cells are parted by a comma, by white space, or by both.
static bool read_csv(decoding *d, const char *text) {
    if (!allocate(d, (strlen(text) + 1) / 2))
        return false;
    size_t count = 0;
    for (text += strspn(text, space); *text; count++) {
        if (count == d->count)
            return wrong_count(d, "more");
        const char *start = text;
        uint64_t number = 0;
        for (; *text >= '0' && *text <= '9' && number <= UINT32_MAX; text++)
            number = 10 * number + (uint64_t)(*text - '0');
        if (text == start || number > UINT32_MAX || (*text != ',' && !strchr(space, *text)))
            return gr_node_fail(d->node, d->key,
                                "column %zu of row %zu is not a tile's number and a comma",
                                count % (size_t)d->area.width, count / (size_t)d->area.width);
        d->tiles[count] = (goral_tile)number;
        while (*text && *text <= ' ' && strchr(space, *text))
            text++;
        if (*text == ',' && *++text <= ' ')
            text += strspn(text, space);
    }
    return count == d->count || wrong_count(d, "fewer");
}

static bool damaged(const decoding *d, const char *cause) {
    return gr_node_fail(d->node, d->key, "the compressed data is damaged: %s", cause);
}

static bool inflate_zlib(decoding *d, const uint8_t *bytes, size_t size) {
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = (uint8_t *)d->tiles,
                       .avail_out = (uInt)(d->count * sizeof(goral_tile))};
    if (inflateInit2(&stream, EITHER_HEADER) != Z_OK)
        return gr_node_out_of_memory(d->node);
    int status = inflate(&stream, Z_FINISH);
    const char *cause = stream.msg ? stream.msg : "it is cut short";
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        return gr_node_out_of_memory(d->node);
    if (status == Z_STREAM_END)
        return stream.avail_out == 0 || wrong_count(d, "fewer");
    return status == Z_BUF_ERROR && stream.avail_in ? wrong_count(d, "more") : damaged(d, cause);
}

static bool inflate_zstd(decoding *d, const uint8_t *bytes, size_t size) {
    size_t wanted = d->count * sizeof(goral_tile);
    size_t result = ZSTD_decompress(d->tiles, wanted, bytes, size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
        return wrong_count(d, "more");
    if (ZSTD_isError(result))
        return damaged(d, ZSTD_getErrorName(result));
    return result == wanted || wrong_count(d, "fewer");
}

static bool unpack(decoding *d, const uint8_t *bytes, size_t size) {
    size_t wanted = d->count * sizeof(goral_tile);
    if (d->compression == ZSTD)
        return allocate(d, (uint64_t)size * ZSTD_RATIO / 4) && inflate_zstd(d, bytes, size);
    if (d->compression != PLAIN)
        return allocate(d, (uint64_t)size * DEFLATE_RATIO / 4) && inflate_zlib(d, bytes, size);
    if (size > wanted)
        return wrong_count(d, "more");
    return allocate(d, size / 4) && memcpy(d->tiles, bytes, wanted);
}

static bool read_base64(decoding *d, const char *text) {
    const goral_allocator *allocator = &d->tiled->reading->arena->allocator;
    size_t room = strlen(text) / 4 * 3 + 3, size = 0;
    uint8_t *bytes = gr_allocate(allocator, room);
    if (!bytes)
        return gr_node_out_of_memory(d->node);
    bool read = gr_base64_decode(text, bytes, &size)
                    ? unpack(d, bytes, size)
                    : gr_node_fail(d->node, d->key, "it is not base64");
    gr_free(allocator, bytes, room);
    gr_cursor in = {.bytes = (const uint8_t *)d->tiles, .end = d->count * sizeof(goral_tile)};
    for (size_t i = 0; read && i < d->count; i++)
        d->tiles[i] = gr_read_u32(&in);
    return read;
}

// A map keeps whole chunks, however few of their cells a block has.
static uint64_t in_whole_chunks(int32_t first, int32_t count) {
    uint64_t span = (uint64_t)(first - gr_chunk_floor(first)) + (uint64_t)count;
    return (span + GR_CHUNK_SIDE - 1) / GR_CHUNK_SIDE * GR_CHUNK_SIDE;
}

// `data` is the <data> or <chunk>, or the JSON object that has the key "data".
static bool read_block(decoding d, const gr_node *data, goral_tile_block *block) {
    d.node = data;
    d.key = data->xml ? NULL : "data";
    d.area = block->area;
    uint64_t kept =
        in_whole_chunks(d.area.x, d.area.width) * in_whole_chunks(d.area.y, d.area.height);
    if (!gr_tiled_spend(d.tiled, data, GR_MIN(kept, UINT32_MAX) * sizeof(goral_tile)))
        return false;
    d.count = (size_t)d.area.width * (size_t)d.area.height;
    gr_json json = gr_json_key(&data->json, "data");
    const char *text = data->xml ? data->xml->text : json_string_value(json.value);
    bool read = !text                           ? gr_json_require(json) && read_array(&d, json)
                : data->xml && data->xml->first ? read_elements(&d)
                : d.is_base64                   ? read_base64(&d, text)
                                                : read_csv(&d, text);
    block->tiles = d.tiles;
    return read;
}

static bool read_area(const gr_node *node, goral_rect *area) {
    return gr_node_int(node, "x", -GR_TILED_FURTHEST, GR_TILED_FURTHEST, &area->x) &&
           gr_node_int(node, "y", -GR_TILED_FURTHEST, GR_TILED_FURTHEST, &area->y) &&
           gr_node_int(node, "width", 0, GR_TILED_FURTHEST, &area->width) &&
           gr_node_int(node, "height", 0, GR_TILED_FURTHEST, &area->height);
}

static bool holds_cells(const gr_node *data, const goral_map_desc *map) {
    if (!data->xml)
        return gr_node_has(data, "data");
    const char *text = data->xml->text;
    return !map->infinite || data->xml->first || text[strspn(text, space)];
}

bool gr_tiled_cells(gr_tiled *tiled, const gr_node *node, const goral_map_desc *map,
                    goral_map_layer *layer) {
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    gr_node data = node->xml ? gr_node_child(node, "data") : *node;
    decoding d = {.tiled = tiled};
    int32_t encoding = 0;
    gr_nodes chunks;
    if (!gr_node_choice(&data, "encoding", encodings, &encoding) ||
        !gr_node_choice(&data, "compression", compressions, &d.compression) ||
        !gr_node_list(&data, "chunks", "chunk", MOST_CHUNKS, tiled->reading->arena, &chunks))
        return false;
    d.is_base64 = encoding == 1;
    layer->block_count = chunks.count ? chunks.count : holds_cells(&data, map);
    goral_tile_block *blocks =
        gr_reading_new(tiled->reading, goral_tile_block, (size_t)layer->block_count);
    layer->blocks = blocks;
    if (!blocks || !layer->block_count)
        return blocks != NULL;
    if (!chunks.count) {
        blocks->area = (goral_rect){0, 0, map->size.width, map->size.height};
        return read_area(node, &blocks->area) && read_block(d, &data, blocks);
    }
    for (int32_t i = 0; i < chunks.count; i++) {
        const gr_node *chunk = &chunks.items[i];
        if (!gr_node_require(chunk, "width") || !gr_node_require(chunk, "height") ||
            !read_area(chunk, &blocks[i].area) || !read_block(d, chunk, &blocks[i]))
            return false;
    }
    return true;
}

// Cuts a tileset's image into frames, or packs a collection's images, and adds the animations.
#include "assets/formats/tiled/art.h"

#include "assets/formats/packer.h"
#include "assets/formats/tiled/values.h"
#include "assets/images.h"
#include "assets/paths.h"
#include "image/image.h"
#include "sprite/frames.h"

#include <stdlib.h>

// About what a sheet takes for each of its frames.
#define FRAME_BYTES (sizeof(goral_frame) + sizeof(gr_region))

typedef struct art {
    gr_tiled *tiled;
    const gr_node *node;
    const gr_tiled_tiles *tiles;
    goral_tileset *tileset;
} art;

static int by_id(const void *id, const void *tile) {
    return *(const int32_t *)id - ((const goral_tile_info *)tile)->id;
}

const goral_tile_info *gr_tiled_find_tile(const goral_tile_info *tiles, int32_t count, int32_t id) {
    return count ? bsearch(&id, tiles, (size_t)count, sizeof *tiles, by_id) : NULL;
}

static bool make_sheet(const art *a, goral_sheet_desc desc, const goral_sheet **out) {
    goral_error *error = a->tiled->reading->error;
    desc.allocator = a->tiled->reading->arena->allocator;
    goral_sheet *sheet = goral_sheet_create(&desc, error);
    if (!sheet) {
        error->code = error->code == GORAL_ERROR_ARGUMENT ? GORAL_ERROR_FORMAT : error->code;
        return gr_node_blame(a->node, NULL);
    }
    if (!gr_array_push(&desc.allocator, &a->tiled->sheets, sheet)) {
        goral_sheet_release(sheet);
        return gr_node_out_of_memory(a->node);
    }
    *out = sheet;
    return gr_tiled_spend(a->tiled, a->node, (size_t)goral_sheet_frame_count(sheet) * FRAME_BYTES);
}

// The image that the property "normals" names, if any, for another of this size.
static bool load_normals(const art *a, const gr_node *owner, goral_properties properties,
                         goral_size size, const goral_image **normals) {
    const gr_reading *reading = a->tiled->reading;
    const goral_property *property = goral_property_find(properties, "normals");
    if (!property || !*property->text)
        return true;
    const char *path =
        property->type == GORAL_PROPERTY_FILE
            ? property->text
            : gr_path_resolve(reading->arena, owner->json.file->path, property->text);
    if (!path)
        return gr_node_out_of_memory(owner);
    *normals = gr_image_load(reading->assets, path, reading->error);
    if (!*normals)
        return gr_node_blame(owner, "normals");
    goral_size own = (*normals)->size;
    return (own.width == size.width && own.height == size.height) ||
           gr_node_fail(owner, "normals", "%s is %dx%d, and must be %dx%d as the image is", path,
                        own.width, own.height, size.width, size.height);
}

// ---- One image

// As Tiled does, this counts the tiles that fit the image, whatever the file says of them.
static bool cut(const art *a, const goral_image *image) {
    const gr_node *node = a->node;
    goral_grid grid = {0};
    int32_t columns = 0, count = 0;
    if (!gr_node_require(node, "tilewidth") || !gr_node_require(node, "tileheight") ||
        !gr_node_int(node, "tilewidth", 1, GR_IMAGE_LONGEST_SIDE, &grid.cell.width) ||
        !gr_node_int(node, "tileheight", 1, GR_IMAGE_LONGEST_SIDE, &grid.cell.height) ||
        !gr_node_int(node, "margin", 0, GR_IMAGE_LONGEST_SIDE, &grid.origin.x) ||
        !gr_node_int(node, "spacing", 0, GR_IMAGE_LONGEST_SIDE, &grid.spacing.x) ||
        !gr_node_int(node, "columns", 0, INT32_MAX, &columns) ||
        !gr_node_int(node, "tilecount", 0, INT32_MAX, &count))
        return false;
    grid.origin.y = grid.origin.x;
    grid.spacing.y = grid.spacing.x;
    goral_tileset *tileset = a->tileset;
    const goral_image *normals = NULL;
    if (!make_sheet(a, (goral_sheet_desc){.image = image, .grid = grid}, &tileset->sheet) ||
        !load_normals(a, node, tileset->properties, image->size, &normals))
        return false;
    int32_t fit = goral_sheet_frame_count(tileset->sheet);
    tileset->frame_count = fit; // its animations will add more
    int32_t across =
        (image->size.width - grid.origin.x + grid.spacing.x) / (grid.cell.width + grid.spacing.x);
    if ((columns && columns != across) || count > fit)
        gr_node_warn(node, NULL,
                     "the image now holds %d tiles in %d columns, and the tileset was saved with "
                     "%d in %d; open the map in Tiled to adjust its tiles",
                     fit, across, count, columns);
    return !normals || make_sheet(a, (goral_sheet_desc){.image = normals}, &tileset->normals);
}

// ---- A collection of images

typedef struct collection {
    gr_packer colors, normals;
    bool has_normals;
} collection;

// With no image, the frame is empty.
static bool pack(const art *a, gr_packer *packer, const char *name, const goral_image *image,
                 goral_rect part) {
    goral_frame frame = {.name = name, .canvas = {part.width, part.height}};
    goral_size size = image ? frame.canvas : (goral_size){0};
    size_t row = 4 * (size_t)size.width, bytes = row * (size_t)size.height;
    if (!gr_tiled_spend(a->tiled, a->node, bytes))
        return false;
    const goral_allocator *allocator = &packer->reading->arena->allocator;
    uint8_t *cropped = gr_allocate(allocator, bytes + 1);
    if (!cropped)
        return gr_node_out_of_memory(a->node);
    const uint8_t *pixels = gr_image_pixels_to_copy(packer->reading->assets, image);
    for (int32_t y = 0; y < size.height; y++)
        memcpy(cropped + (size_t)y * row,
               pixels + 4 * (size_t)((part.y + y) * image->size.width + part.x), row);
    bool added = gr_packer_add(packer, frame, (goral_rect){0, 0, size.width, size.height}, cropped);
    gr_free(allocator, cropped, bytes + 1);
    return added;
}

static bool read_part(const gr_node *node, goral_size whole, goral_rect *part) {
    if (!gr_node_int(node, "x", 0, whole.width - 1, &part->x) ||
        !gr_node_int(node, "y", 0, whole.height - 1, &part->y))
        return false;
    part->width = whole.width - part->x;
    part->height = whole.height - part->y;
    return gr_node_int(node, "width", 1, part->width, &part->width) &&
           gr_node_int(node, "height", 1, part->height, &part->height);
}

static bool pack_tile(const art *a, collection *c, int32_t number) {
    const gr_node *node = &a->tiles->nodes[number];
    goral_tile_info *tile = &a->tiles->items[number];
    const goral_image *image = NULL, *normals = NULL;
    goral_rect part = {0};
    if (!gr_tiled_image(a->tiled, node, &image, &(goral_optional_color){0}) ||
        (image && (!read_part(node, image->size, &part) ||
                   !load_normals(a, node, tile->properties, image->size, &normals))))
        return false;
    c->has_normals |= normals != NULL;
    tile->frame = (goral_optional_int)GORAL_SET(number);
    const char *name = gr_arena_format(a->tiled->reading->arena, "%d", tile->id);
    return name
               ? pack(a, &c->colors, name, image, part) && pack(a, &c->normals, name, normals, part)
               : gr_node_out_of_memory(node);
}

static bool finish(const art *a, gr_packer *packer, const goral_sheet **out) {
    return gr_packer_finish(packer) &&
           make_sheet(a,
                      (goral_sheet_desc){.pages = (const goral_image *const *)packer->pages.items,
                                         .page_count = (int32_t)packer->pages.count,
                                         .frames = packer->frames.items,
                                         .frame_count = (int32_t)packer->frames.count},
                      out);
}

static bool collect(const art *a) {
    const gr_reading *reading = a->tiled->reading;
    collection c = {.colors.reading = reading, .normals.reading = reading};
    a->tileset->sparse = true;
    bool done = true;
    for (int32_t i = 0; done && i < a->tiles->count; i++)
        done = pack_tile(a, &c, i);
    done = done && finish(a, &c.colors, &a->tileset->sheet) &&
           (!c.has_normals || finish(a, &c.normals, &a->tileset->normals));
    gr_packer_free(&c.colors);
    gr_packer_free(&c.normals);
    return done;
}

// ---- Animations

static goral_frame frame_of(const art *a, const goral_sheet *sheet, const gr_node *node,
                            int32_t id) {
    const goral_tile_info *tile = gr_tiled_find_tile(a->tiles->items, a->tiles->count, id);
    const goral_frame *frame = goral_sheet_frame(sheet, !a->tileset->sparse ? id
                                                        : tile              ? tile->frame.value
                                                                            : -1);
    if (!frame && sheet == a->tileset->sheet)
        gr_node_warn(node, "tileid", "there is no tile %d, so the frame shows nothing", id);
    return frame ? *frame : (goral_frame){0};
}

// A frame has one duration, so each step of an animation is a frame of its own.
static bool read_clip(const art *a, const goral_sheet *sheet, gr_nodes steps,
                      goral_sprite_clip *clip) {
    goral_frame *keyframes = gr_reading_new(a->tiled->reading, goral_frame, (size_t)steps.count);
    if (!keyframes)
        return false;
    clip->keyframes = keyframes;
    double total = 0;
    for (int32_t i = 0; i < steps.count && !clip->repeat; i++) {
        const gr_node *step = &steps.items[i];
        int32_t id = 0, milliseconds = 0;
        if (!gr_node_require(step, "tileid") || !gr_node_int(step, "tileid", 0, INT32_MAX, &id) ||
            !gr_node_int(step, "duration", 0, INT32_MAX, &milliseconds))
            return false;
        keyframes[i] = frame_of(a, sheet, step, id);
        keyframes[i].name = NULL;
        // Tiled stops for good at a frame with no duration.
        keyframes[i].duration =
            milliseconds ? milliseconds / 1000.0 : floor(GR_FRAME_LONGEST_SECONDS - total - 1);
        total += keyframes[i].duration;
        clip->repeat = milliseconds == 0;
        clip->keyframe_count++;
    }
    return true;
}

static bool animate(const art *a, const goral_sheet **sheet) {
    const gr_reading *reading = a->tiled->reading;
    goral_sprite_clip *clips = gr_reading_new(reading, goral_sprite_clip, (size_t)a->tiles->count);
    if (!clips)
        return false;
    int32_t count = 0;
    for (int32_t i = 0; i < a->tiles->count; i++) {
        goral_tile_info *tile = &a->tiles->items[i];
        gr_nodes steps;
        if (!gr_node_list(&a->tiles->nodes[i], "animation", "frame", GR_CLIP_MOST_FRAMES,
                          reading->arena, &steps))
            return false;
        if (!steps.count)
            continue;
        tile->clip = clips[count].name = gr_arena_format(reading->arena, "%d", tile->id);
        if (!tile->clip)
            return gr_node_out_of_memory(a->node);
        if (!read_clip(a, *sheet, steps, &clips[count++]))
            return false;
    }
    return !count ||
           make_sheet(a, (goral_sheet_desc){.base = *sheet, .clips = clips, .clip_count = count},
                      sheet);
}

bool gr_tiled_art(gr_tiled *tiled, const gr_node *node, const gr_tiled_tiles *tiles,
                  goral_tileset *tileset) {
    art a = {tiled, node, tiles, tileset};
    const goral_image *image = NULL;
    if (!gr_tiled_image(tiled, node, &image, &tileset->color_key))
        return false;
    // Packed normals need a frame for each of the sheet's, those of the animations too.
    return (image ? cut(&a, image) : collect(&a)) && animate(&a, &tileset->sheet) &&
           (image || !tileset->normals || animate(&a, &tileset->normals));
}

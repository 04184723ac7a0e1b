// Trims and shares pictures, and packs them on shelves, tallest first.
#include "assets/formats/packer.h"

#include "image/image.h"

#include <math.h>
#include <stdlib.h>

enum {
    PAGE_SIDE = 4096 // pixels; every GPU in use takes a texture of this size
};

static bool is_clear(const uint8_t *pixels, size_t count, size_t step) {
    for (size_t i = 0; i < count; i++)
        if (pixels[i * step + 3])
            return false;
    return true;
}

static goral_rect visible_part(const uint8_t *pixels, size_t width, size_t height) {
    size_t row = 4 * width, left = 0, right = width, top = 0, bottom = height;
    while (top < bottom && is_clear(pixels + top * row, width, 4))
        top++;
    if (top == bottom)
        return (goral_rect){0};
    while (is_clear(pixels + (bottom - 1) * row, width, 4))
        bottom--;
    while (is_clear(pixels + top * row + 4 * left, bottom - top, row))
        left++;
    while (is_clear(pixels + top * row + 4 * (right - 1), bottom - top, row))
        right--;
    return (goral_rect){(int32_t)left, (int32_t)top, (int32_t)(right - left),
                        (int32_t)(bottom - top)};
}

static void copy_rows(uint8_t *to, int32_t to_width, const uint8_t *from, int32_t from_width,
                      goral_size size) {
    for (size_t y = 0; y < (size_t)size.height; y++)
        memcpy(to + 4 * y * (size_t)to_width, from + 4 * y * (size_t)from_width,
               4 * (size_t)size.width);
}

// The picture's number, or zero if out of memory.
static uint32_t keep_picture(gr_packer *packer, const uint8_t *pixels, int32_t width,
                             goral_rect part) {
    const goral_allocator *allocator = &packer->reading->arena->allocator;
    goral_size size = {part.width, part.height};
    size_t bytes = sizeof size + 4 * (size_t)size.width * (size_t)size.height;
    if (!gr_array_reserve(allocator, &packer->scratch, bytes))
        return 0;
    memcpy(packer->scratch.items, &size, sizeof size);
    copy_rows(packer->scratch.items + sizeof size, size.width,
              pixels + 4 * (size_t)(part.y * width + part.x), width, size);
    return gr_interner_add(&packer->pictures, allocator, packer->scratch.items, bytes);
}

bool gr_packer_add(gr_packer *packer, goral_frame frame, goral_rect area, const uint8_t *pixels) {
    const goral_allocator *allocator = &packer->reading->arena->allocator;
    goral_rect part = visible_part(pixels, (size_t)area.width, (size_t)area.height);
    uint32_t picture = part.width ? keep_picture(packer, pixels, area.width, part) : 0;
    frame.trim.set = true;
    frame.trim.value = picture ? (goral_point){area.x + part.x, area.y + part.y} : (goral_point){0};
    return ((picture || !part.width) && gr_array_push(allocator, &packer->frames, frame) &&
            gr_array_push(allocator, &packer->frame_shows, picture)) ||
           gr_reading_out_of_memory(packer->reading);
}

typedef struct place {
    uint32_t picture;
    int32_t page;
    goral_rect rect;
} place;

static bool is_oversized(const place *p) {
    return p->rect.width > PAGE_SIDE || p->rect.height > PAGE_SIDE;
}

static int by_picture(const void *left, const void *right) {
    return (int)((const place *)left)->picture - (int)((const place *)right)->picture;
}

static int by_packing_order(const void *left, const void *right) {
    const place *a = left, *b = right;
    if (is_oversized(a) != is_oversized(b))
        return is_oversized(a) - is_oversized(b);
    return a->rect.height != b->rect.height ? b->rect.height - a->rect.height : by_picture(a, b);
}

// Gives the number of pages. An oversized picture has one to itself.
static int32_t shelve(place *places, size_t count, int32_t width) {
    int32_t page = 0, x = 0, top = 0, bottom = 0;
    for (size_t i = 0; i < count; i++) {
        goral_rect *rect = &places[i].rect;
        if (x + rect->width > width) {
            x = 0;
            top = bottom;
        }
        if (i > 0 && (top + rect->height > PAGE_SIDE || is_oversized(&places[i]))) {
            page++;
            x = top = bottom = 0;
        }
        places[i].page = page;
        rect->x = x;
        rect->y = top;
        x += rect->width;
        bottom = GR_MAX(bottom, top + rect->height);
    }
    return page + 1;
}

// A page that is about square if that holds everything, and otherwise full ones.
static void lay_out(place *places, size_t count) {
    qsort(places, count, sizeof *places, by_packing_order);
    double area = 0;
    int32_t width = 0;
    for (size_t i = 0; i < count; i++) {
        area += (double)places[i].rect.width * places[i].rect.height;
        width = GR_MAX(width, places[i].rect.width);
    }
    width = GR_MAX(width, (int32_t)ceil(sqrt(area)));
    if (shelve(places, count, GR_MIN(width, PAGE_SIDE)) > 1)
        shelve(places, count, PAGE_SIDE);
}

static bool draw_page(gr_packer *packer, const place *places, size_t count) {
    goral_image_desc desc = {.size = {1, 1}, .allocator = packer->reading->arena->allocator};
    for (size_t i = 0; i < count; i++) {
        desc.size.width = GR_MAX(desc.size.width, places[i].rect.x + places[i].rect.width);
        desc.size.height = GR_MAX(desc.size.height, places[i].rect.y + places[i].rect.height);
    }
    goral_image *page = goral_image_create(&desc, NULL);
    if (!page || !gr_array_push(&desc.allocator, &packer->pages, page)) {
        goral_image_release(page);
        return gr_reading_out_of_memory(packer->reading);
    }
    for (size_t i = 0; i < count; i++) {
        goral_rect r = places[i].rect;
        const uint8_t *picture = gr_interner_bytes(&packer->pictures, places[i].picture);
        copy_rows(page->pixels + 4 * (size_t)(r.y * desc.size.width + r.x), desc.size.width,
                  picture + sizeof(goral_size), r.width, (goral_size){r.width, r.height});
    }
    return true;
}

bool gr_packer_finish(gr_packer *packer) {
    size_t count = GR_MAX(packer->pictures.entries.count, 1) - 1;
    place *places = gr_reading_new(packer->reading, place, count);
    if (!places)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        goral_size size;
        memcpy(&size, gr_interner_bytes(&packer->pictures, i + 1), sizeof size);
        places[i] = (place){.picture = i + 1, .rect = {0, 0, size.width, size.height}};
    }
    lay_out(places, count);
    size_t end = 0;
    do { // even with nothing on it, a sheet has a page
        size_t start = end;
        while (end < count && places[end].page == places[start].page)
            end++;
        if (!draw_page(packer, places + start, end - start))
            return false;
    } while (end < count);

    qsort(places, count, sizeof *places, by_picture);
    for (uint32_t i = 0; i < packer->frames.count; i++) {
        uint32_t picture = packer->frame_shows.items[i];
        packer->frames.items[i].rect = picture ? places[picture - 1].rect : (goral_rect){0};
        packer->frames.items[i].page = picture ? places[picture - 1].page : 0;
    }
    return true;
}

goral_sheet *gr_packer_sheet(const gr_packer *packer, const goral_sprite_clip *clips,
                             int32_t clip_count) {
    goral_sheet_desc desc = {
        .pages = (const goral_image *const *)packer->pages.items,
        .page_count = (int32_t)packer->pages.count,
        .frames = packer->frames.items,
        .frame_count = (int32_t)packer->frames.count,
        .clips = clips,
        .clip_count = clip_count,
    };
    return gr_reading_finish(packer->reading, desc);
}

void gr_packer_free(gr_packer *packer) {
    const goral_allocator *allocator = &packer->reading->arena->allocator;
    for (uint32_t i = 0; i < packer->pages.count; i++)
        goral_image_release(packer->pages.items[i]);
    gr_array_free(allocator, &packer->frames);
    gr_array_free(allocator, &packer->pages);
    gr_array_free(allocator, &packer->frame_shows);
    gr_array_free(allocator, &packer->scratch);
    gr_interner_free(&packer->pictures, allocator);
}

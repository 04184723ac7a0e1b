// Cells are kept in squares, each known by a key. Keys sort by row and then by column.
#ifndef GR_SPRITE_MAP_CHUNK_H
#define GR_SPRITE_MAP_CHUNK_H

#include "base/memory.h"

#include <goral/image.h>

enum {
    GR_CHUNK_SIDE = 16,
    GR_CHUNK_CELLS = GR_CHUNK_SIDE * GR_CHUNK_SIDE,
    GR_CHUNK_KEY_ZERO = 1 << 15
};

// The first row or column of the chunk that holds this one.
static inline int32_t gr_chunk_floor(int32_t cell) {
    return cell & -GR_CHUNK_SIDE;
}

static inline uint32_t gr_chunk_key(goral_point cell) {
    return (uint32_t)(gr_chunk_floor(cell.y) / GR_CHUNK_SIDE + GR_CHUNK_KEY_ZERO) << 16 |
           (uint32_t)(gr_chunk_floor(cell.x) / GR_CHUNK_SIDE + GR_CHUNK_KEY_ZERO);
}

static inline goral_rect gr_chunk_area(uint32_t key) {
    return (goral_rect){((int32_t)(key & 0xFFFF) - GR_CHUNK_KEY_ZERO) * GR_CHUNK_SIDE,
                        ((int32_t)(key >> 16) - GR_CHUNK_KEY_ZERO) * GR_CHUNK_SIDE, GR_CHUNK_SIDE,
                        GR_CHUNK_SIDE};
}

static inline int32_t gr_chunk_place(goral_point cell) {
    return (cell.y & (GR_CHUNK_SIDE - 1)) * GR_CHUNK_SIDE + (cell.x & (GR_CHUNK_SIDE - 1));
}

static inline int gr_chunk_compare_keys(const void *a, const void *b) {
    uint32_t left = *(const uint32_t *)a;
    uint32_t right = *(const uint32_t *)b;
    return (left > right) - (left < right);
}

// How many of the sorted keys are below this one.
static inline uint32_t gr_chunk_rank(const uint32_t *keys, uint32_t count, uint32_t key) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = (low + count) / 2;
        if (keys[middle] < key)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static inline bool gr_rect_is_empty(goral_rect a) {
    return a.width <= 0 || a.height <= 0;
}

// All zero if they have nothing in common.
static inline goral_rect gr_rect_overlap(goral_rect a, goral_rect b) {
    int32_t x = GR_MAX(a.x, b.x);
    int32_t y = GR_MAX(a.y, b.y);
    int64_t width = GR_MIN((int64_t)a.x + a.width, (int64_t)b.x + b.width) - x;
    int64_t height = GR_MIN((int64_t)a.y + a.height, (int64_t)b.y + b.height) - y;
    return width > 0 && height > 0 ? (goral_rect){x, y, (int32_t)width, (int32_t)height}
                                   : (goral_rect){0};
}

static inline bool gr_rect_holds(goral_rect outer, goral_rect inner) {
    goral_rect common = gr_rect_overlap(outer, inner);
    return gr_rect_is_empty(inner) ||
           (common.width == inner.width && common.height == inner.height);
}

static inline goral_rect gr_rect_union(goral_rect a, goral_rect b) {
    if (gr_rect_is_empty(a) || gr_rect_is_empty(b))
        return gr_rect_is_empty(a) ? b : a;
    int32_t x = GR_MIN(a.x, b.x);
    int32_t y = GR_MIN(a.y, b.y);
    return (goral_rect){x, y, GR_MAX(a.x + a.width, b.x + b.width) - x,
                        GR_MAX(a.y + a.height, b.y + b.height) - y};
}

// Visits the part of an area in each chunk that it touches, in the order of keys:
// `for (goral_rect part = {0}; gr_chunk_next_part(area, &part);)`.
static inline bool gr_chunk_next_part(goral_rect area, goral_rect *part) {
    goral_point at = {part->x + part->width, part->y};
    if (!part->width)
        at = (goral_point){area.x, area.y};
    else if (at.x == area.x + area.width)
        at = (goral_point){area.x, part->y + part->height};
    *part = gr_rect_overlap(area, (goral_rect){gr_chunk_floor(at.x), gr_chunk_floor(at.y),
                                               GR_CHUNK_SIDE, GR_CHUNK_SIDE});
    return part->width > 0 && part->y == at.y;
}

#endif

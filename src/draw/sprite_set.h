// The records from which the GPU draws sprites. They last from picture to picture, and a record is
// split by how often its parts change, so that a sprite that only animates uploads two bytes.
#ifndef GR_DRAW_SPRITE_SET_H
#define GR_DRAW_SPRITE_SET_H

#include "base/array.h"
#include "base/shared.h"

#include <goral/math.h>

// Changes are noted for blocks of this many records.
enum {
    GR_SPRITE_BLOCK = 2048
};

// A pivot of its own is two 16-bit numbers in units of one over this. No pivot packs as
// GR_FRAME_PIVOT, which leaves it to the frame.
enum {
    GR_PIVOT_ONE = 8190,
    GR_PIVOT_FURTHEST = 4
};
#define GR_FRAME_PIVOT 0x80008000u

// A sprite of odd size on a whole position has its texels' edges exactly on pixels' centres, where
// rounding would make some columns wider than others. Moving it by this many pixels settles them
// all the same way.
#define GR_NUDGE_PIXELS (1.0f / 64)

typedef enum gr_stream {
    GR_STREAM_POSITION,
    GR_STREAM_FRAME,
    GR_STREAM_SHAPE,
    GR_STREAM_ORDER,
    GR_STREAM_COUNT,
} gr_stream;

// Two vec4s, uploaded as they are.
typedef struct gr_sprite_shape {
    goral_vec3 right; // one pixel of the frame, in the world
    uint32_t tint;
    goral_vec3 up;
    uint32_t pivot;
} gr_sprite_shape;

// A shape's record is a rounded rectangle: `right` and `up` go from its centre to its sides, and
// this takes the place of the pivot. Both are shares of the shorter of those two; a stroke of 1
// fills it, and one of 0 is a pixel wide. If its frame is 1, it is a square that has been
// stretched.
static inline uint32_t gr_shape_corner(float radius, float stroke) {
    uint32_t packed_stroke = (uint32_t)(stroke * UINT16_MAX + 0.5f);
    return (uint32_t)(radius * UINT16_MAX + 0.5f) | GR_MAX(packed_stroke, (uint32_t)(stroke > 0))
                                                        << 16;
}

// A shared block. The arrays' own counts are not used, but for the order's where it is past
// `count`.
typedef struct gr_sprite_set {
    gr_shared shared;
    uint32_t count;
    GR_ARRAY(goral_vec3) positions; // of the pivot, in the world
    GR_ARRAY(uint16_t) frames;
    GR_ARRAY(gr_sprite_shape) shapes;
    gr_index_array order; // the records to draw, back to front; may hold several orders end to end

    gr_byte_array changed; // by block, a bit for each stream; a renderer clears them
    const void *mirror;    // the renderer that cleared them last: any other must upload all
} gr_sprite_set;

// Null if out of memory.
gr_sprite_set *gr_sprite_set_create(const goral_allocator *allocator);
bool gr_sprite_set_reserve(gr_sprite_set *set, uint32_t count);

// Makes the order at least this long.
bool gr_sprite_set_lengthen_order(gr_sprite_set *set, size_t count);

static inline uint32_t gr_sprite_set_length(const gr_sprite_set *set, gr_stream stream) {
    return stream == GR_STREAM_ORDER ? GR_MAX(set->count, set->order.count) : set->count;
}

static inline void gr_sprite_set_touch(gr_sprite_set *set, gr_stream stream, uint32_t record) {
    set->changed.items[record / GR_SPRITE_BLOCK] |= (uint8_t)(1u << stream);
}

void gr_sprite_set_touch_run(gr_sprite_set *set, gr_stream stream, uint32_t first, uint32_t count);
void gr_sprite_set_touch_all(gr_sprite_set *set, gr_stream stream);

#endif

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

// A shared block. The arrays' own counts are not used.
typedef struct gr_sprite_set {
    gr_shared shared;
    uint32_t count;
    GR_ARRAY(goral_vec3) positions; // of the pivot, in the world
    GR_ARRAY(uint16_t) frames;
    GR_ARRAY(gr_sprite_shape) shapes;
    gr_index_array order; // the records to draw, back to front

    gr_byte_array changed; // by block, a bit for each stream; a renderer clears them
    const void *mirror;    // the renderer that cleared them last: any other must upload all
} gr_sprite_set;

// Null if out of memory.
gr_sprite_set *gr_sprite_set_create(const goral_allocator *allocator);
bool gr_sprite_set_reserve(gr_sprite_set *set, uint32_t count);

static inline void gr_sprite_set_touch(gr_sprite_set *set, gr_stream stream, uint32_t record) {
    set->changed.items[record / GR_SPRITE_BLOCK] |= (uint8_t)(1u << stream);
}

void gr_sprite_set_touch_all(gr_sprite_set *set, gr_stream stream);

#endif

// An allocator whose blocks can all be copied, and later put back at the same addresses, so that
// whatever is made of them can be rewound with no knowledge of its pointers.
//
// A block that is freed stays in memory for as long as an image has a copy of it.
#ifndef GR_BASE_HEAP_H
#define GR_BASE_HEAP_H

#include "base/array.h"

// A shared block, of which each image that holds anything is an owner. It is for one thread.
typedef struct gr_heap gr_heap;

// Null if out of memory.
gr_heap *gr_heap_create(const goral_allocator *beneath);
goral_allocator gr_heap_allocator(gr_heap *heap);

// For a block that others may come to own, and that is therefore never to be rewound: the allocator
// beneath a heap's, or else the same one.
goral_allocator gr_lasting(const goral_allocator *allocator);

// All zero is empty.
typedef struct gr_heap_image {
    gr_heap *heap;
    GR_ARRAY(struct gr_heap_block *) blocks;
    gr_byte_array bytes;
} gr_heap_image;

// Makes room, and then fills it. The first is false if out of memory.
bool gr_heap_reserve(const gr_heap *heap, gr_heap_image *image, const goral_allocator *allocator);
void gr_heap_capture(gr_heap *heap, gr_heap_image *image);

// Frees the blocks that have been made since.
void gr_heap_restore(const gr_heap_image *image);

void gr_heap_image_free(gr_heap_image *image, const goral_allocator *allocator);

#endif

// Keeps a list of the blocks in use, and counts the images that have each.
#include "base/heap.h"

#include "base/shared.h"

#include <stdalign.h>

#define FREED UINT32_MAX

// It comes before what the user sees.
typedef struct gr_heap_block {
    alignas(max_align_t) size_t size;
    uint32_t place; // in the heap's list, or FREED
    uint32_t images;
} block;

struct gr_heap {
    gr_shared shared;
    GR_ARRAY(block *) blocks; // it never shrinks, so a restore needs no memory
    size_t size;              // of them all
};

static void empty(void *shared) {
    gr_heap *heap = shared;
    gr_array_free(&heap->shared.allocator, &heap->blocks);
}

gr_heap *gr_heap_create(const goral_allocator *beneath) {
    return gr_shared_create(beneath, sizeof(gr_heap), empty);
}

static void discard_if_unused(const gr_heap *heap, block *b) {
    if (b->place == FREED && !b->images)
        gr_free(&heap->shared.allocator, b, sizeof *b + b->size);
}

static void give_back(gr_heap *heap, block *b) {
    block *last = heap->blocks.items[--heap->blocks.count];
    last->place = b->place;
    heap->blocks.items[b->place] = last;
    heap->size -= b->size;
    b->place = FREED;
    discard_if_unused(heap, b);
}

static block *take(gr_heap *heap, size_t size) {
    const goral_allocator *beneath = &heap->shared.allocator;
    block *b = gr_array_reserve(beneath, &heap->blocks, (size_t)heap->blocks.count + 1)
                   ? gr_resize(beneath, NULL, 0, sizeof *b + size)
                   : NULL;
    if (!b)
        return NULL;
    *b = (block){size, heap->blocks.count, 0};
    heap->size += size;
    return heap->blocks.items[heap->blocks.count++] = b;
}

static block *stretch(gr_heap *heap, block *old, size_t size) {
    block *b = gr_resize(&heap->shared.allocator, old, sizeof *b + old->size, sizeof *b + size);
    if (!b)
        return NULL;
    heap->size += size - b->size;
    b->size = size;
    return heap->blocks.items[b->place] = b;
}

static void *resize(const goral_allocation *request, void *context) {
    gr_heap *heap = context;
    block *old = request->memory ? (block *)request->memory - 1 : NULL, *b = NULL;
    size_t size = request->new_size;
    if (size > SIZE_MAX - sizeof *b)
        return NULL;
    if (old && size && !old->images) {
        b = stretch(heap, old, size);
    } else if ((!size || (b = take(heap, size))) && old) {
        if (b)
            memcpy(b + 1, old + 1, GR_MIN(size, old->size));
        give_back(heap, old);
    }
    return b ? b + 1 : NULL;
}

goral_allocator gr_heap_allocator(gr_heap *heap) {
    return (goral_allocator){resize, heap};
}

goral_allocator gr_lasting(const goral_allocator *allocator) {
    return allocator->resize == resize ? ((gr_heap *)allocator->context)->shared.allocator
                                       : *allocator;
}

// ---- Images

static void let_go(gr_heap_image *image) {
    for (uint32_t i = 0; i < image->blocks.count; i++) {
        image->blocks.items[i]->images--;
        discard_if_unused(image->heap, image->blocks.items[i]);
    }
    gr_shared_release(image->heap);
}

bool gr_heap_reserve(const gr_heap *heap, gr_heap_image *image, const goral_allocator *allocator) {
    return gr_array_reserve(allocator, &image->blocks, heap->blocks.count) &&
           gr_array_reserve(allocator, &image->bytes, heap->size);
}

void gr_heap_capture(gr_heap *heap, gr_heap_image *image) {
    let_go(image);
    image->heap = gr_shared_retain(heap);
    image->blocks.count = heap->blocks.count;
    uint8_t *to = image->bytes.items;
    for (uint32_t i = 0; i < heap->blocks.count; i++) {
        block *b = image->blocks.items[i] = heap->blocks.items[i];
        b->images++;
        memcpy(to, b + 1, b->size);
        to += b->size;
    }
}

void gr_heap_restore(const gr_heap_image *image) {
    gr_heap *heap = image->heap;
    for (uint32_t i = 0; i < heap->blocks.count; i++) {
        heap->blocks.items[i]->place = FREED;
        discard_if_unused(heap, heap->blocks.items[i]);
    }
    heap->blocks.count = image->blocks.count;
    heap->size = 0;
    for (uint32_t i = 0; i < image->blocks.count; i++) {
        block *b = heap->blocks.items[i] = image->blocks.items[i];
        b->place = i;
        memcpy(b + 1, image->bytes.items + heap->size, b->size);
        heap->size += b->size;
    }
}

void gr_heap_image_free(gr_heap_image *image, const goral_allocator *allocator) {
    let_go(image);
    gr_array_free(allocator, &image->blocks);
    gr_array_free(allocator, &image->bytes);
    image->heap = NULL;
}

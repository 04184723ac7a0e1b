// A chain of blocks, each filled from its start.
#include "base/arena.h"

#include "base/memory.h"

#include <stdalign.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_BLOCK_BYTES = 1024,
    LARGEST_SHARED_BLOCK_BYTES = 64 * 1024
};

typedef struct gr_arena_block {
    struct gr_arena_block *older;
    size_t size, used;
    alignas(max_align_t) char bytes[];
} gr_arena_block;

void *gr_arena_allocate(gr_arena *arena, size_t count, size_t item_size) {
    if (item_size && count > SIZE_MAX / 2 / item_size)
        return NULL;
    size_t size = (count * item_size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    gr_arena_block *block = arena->newest;
    if (!block || size > block->size - block->used) {
        size_t usual =
            block ? GR_MIN(2 * block->size, (size_t)LARGEST_SHARED_BLOCK_BYTES) : FIRST_BLOCK_BYTES;
        size_t room = GR_MAX(size, usual);
        block = gr_allocate(&arena->allocator, sizeof *block + room);
        if (!block)
            return NULL;
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += size;
    return block->bytes + block->used - size;
}

char *gr_arena_text(gr_arena *arena, const char *text, size_t length) {
    char *copy = gr_arena_allocate(arena, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *gr_arena_format(gr_arena *arena, const char *format, ...) {
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = length < 0 ? NULL : gr_arena_allocate(arena, (size_t)length + 1, 1);
    if (text) {
        va_start(values, format);
        (void)vsnprintf(text, (size_t)length + 1, format, values);
        va_end(values);
    }
    return text;
}

void gr_arena_free(gr_arena *arena) {
    while (arena->newest) {
        gr_arena_block *block = arena->newest;
        arena->newest = block->older;
        gr_free(&arena->allocator, block, sizeof *block + block->size);
    }
}

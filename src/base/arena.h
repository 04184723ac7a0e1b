// Many allocations that are freed together.
#ifndef GR_BASE_ARENA_H
#define GR_BASE_ARENA_H

#include "base/error.h"

// Start one as `gr_arena arena = {.allocator = allocator}`.
typedef struct gr_arena {
    goral_allocator allocator;
    struct gr_arena_block *newest;
} gr_arena;

// Each returns null if out of memory, and only then. Memory is zeroed and aligned as malloc's.
void *gr_arena_allocate(gr_arena *arena, size_t count, size_t item_size);
char *gr_arena_text(gr_arena *arena, const char *text, size_t length);
GR_PRINTF(2, 3) char *gr_arena_format(gr_arena *arena, const char *format, ...);

#define gr_arena_new(arena, type, count) ((type *)gr_arena_allocate(arena, count, sizeof(type)))

// The arena can be used again afterwards.
void gr_arena_free(gr_arena *arena);

#endif

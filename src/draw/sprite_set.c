// Storage for sprite records.
#include "draw/sprite_set.h"

static void empty_set(void *block) {
    gr_sprite_set *set = block;
    const goral_allocator *allocator = &set->shared.allocator;
    gr_array_free(allocator, &set->positions);
    gr_array_free(allocator, &set->frames);
    gr_array_free(allocator, &set->shapes);
    gr_array_free(allocator, &set->order);
    gr_array_free(allocator, &set->changed);
}

gr_sprite_set *gr_sprite_set_create(const goral_allocator *allocator) {
    return gr_shared_create(allocator, sizeof(gr_sprite_set), empty_set);
}

bool gr_sprite_set_reserve(gr_sprite_set *set, uint32_t count) {
    const goral_allocator *allocator = &set->shared.allocator;
    return gr_array_reserve(allocator, &set->positions, count) &&
           gr_array_reserve(allocator, &set->frames, count) &&
           gr_array_reserve(allocator, &set->shapes, count) &&
           gr_array_reserve(allocator, &set->order, count) &&
           gr_array_reserve(allocator, &set->changed, count / GR_SPRITE_BLOCK + 1);
}

void gr_sprite_set_touch_all(gr_sprite_set *set, gr_stream stream) {
    for (uint32_t record = 0; record < set->count; record += GR_SPRITE_BLOCK)
        gr_sprite_set_touch(set, stream, record);
}

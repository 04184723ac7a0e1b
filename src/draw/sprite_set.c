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

bool gr_sprite_set_lengthen_order(gr_sprite_set *set, size_t count) {
    const goral_allocator *allocator = &set->shared.allocator;
    if (!gr_array_reserve(allocator, &set->order, count) ||
        !gr_array_reserve(allocator, &set->changed, count / GR_SPRITE_BLOCK + 1))
        return false;
    set->order.count = GR_MAX(set->order.count, (uint32_t)count);
    return true;
}

void gr_sprite_set_touch_run(gr_sprite_set *set, gr_stream stream, uint32_t first, uint32_t count) {
    for (uint32_t record = first - first % GR_SPRITE_BLOCK; record < first + count;
         record += GR_SPRITE_BLOCK)
        gr_sprite_set_touch(set, stream, record);
}

void gr_sprite_set_touch_all(gr_sprite_set *set, gr_stream stream) {
    gr_sprite_set_touch_run(set, stream, 0, gr_sprite_set_length(set, stream));
}

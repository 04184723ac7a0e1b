// Adding, removing and closing up the entries of a pool.
#include "scene/pool.h"

#include <stdalign.h>

// A page is as long as fits a core's first cache with room to spare.
enum {
    PAGE_BYTES = 8192,
    LARGEST_PAGE_SHIFT = 8
};

static size_t data_bytes(const gr_pool *pool) {
    size_t bytes = pool->type.size << pool->page_shift;
    return (bytes + alignof(goral_object) - 1) / alignof(goral_object) * alignof(goral_object);
}

static size_t page_bytes(const gr_pool *pool) {
    return data_bytes(pool) + ((sizeof(goral_object) + 1) << pool->page_shift);
}

static bool make_room(goral_scene *scene, gr_pool *pool, uint32_t slot) {
    const goral_allocator *allocator = &scene->allocator;
    if (!gr_array_reserve(allocator, &pool->places, (size_t)slot + 1))
        return false;
    if (pool->count >> pool->page_shift < pool->pages.count)
        return true;
    if (!gr_array_reserve(allocator, &pool->pages, (size_t)pool->pages.count + 1))
        return false;
    char *block = gr_allocate(allocator, page_bytes(pool));
    if (!block)
        return false;
    goral_object *objects = (goral_object *)(block + data_bytes(pool));
    pool->pages.items[pool->pages.count++] =
        (gr_page){block, objects, (uint8_t *)(objects + ((size_t)1 << pool->page_shift))};
    return true;
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    gr_pool *pool = (gr_pool *)type;
    gr_pool_item entry = gr_pool_find(pool, slot);
    if (!entry.object) {
        if (!make_room(scene, pool, slot))
            return gr_out_of_memory(error);
        pool->displaced += pool->count && gr_pool_entry(pool, pool->count - 1).object->index > slot;
        entry = gr_pool_entry(pool, pool->count++);
        pool->places.items[slot] = pool->count;
        *entry.object = gr_hierarchy_object(&scene->tree, slot);
    }
    memmove(entry.data, desc, type->size);
    *entry.life = GR_WAITING;
    pool->any_waiting = true;
    return true;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)scene, (void)room;
    return gr_pool_find((const gr_pool *)type, slot).data;
}

// Each blank takes the last entry.
static void close_blanks(gr_pool *pool) {
    for (uint32_t index = pool->first_blank; pool->blanks;) {
        gr_pool_item blank = gr_pool_entry(pool, index);
        if (blank.object->index) {
            index++;
            continue;
        }
        gr_pool_item last = gr_pool_entry(pool, --pool->count);
        pool->blanks--;
        if (!last.object->index)
            continue;
        pool->displaced++;
        memcpy(blank.data, last.data, pool->type.size);
        *blank.object = *last.object;
        *blank.life = *last.life;
        pool->places.items[blank.object->index] = index + 1;
    }
}

void gr_pools_tidy(goral_scene *scene) {
    for (uint32_t i = 0; !scene->callbacks && i < gr_pool_count(scene); i++)
        close_blanks(gr_pool_at(scene, i));
}

static void remove_entry(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_pool *pool = (gr_pool *)type;
    gr_pool_item entry = gr_pool_find(pool, slot);
    if (!entry.object)
        return;
    uint32_t index = pool->places.items[slot] - 1;
    pool->places.items[slot] = 0;
    *entry.object = (goral_object){0};
    *entry.life = GR_STOPPED;
    pool->first_blank = pool->blanks++ ? GR_MIN(pool->first_blank, index) : index;
    if (!scene->callbacks)
        close_blanks(pool);
}

static void free_pool(goral_scene *scene, gr_type *type) {
    gr_pool *pool = (gr_pool *)type;
    for (uint32_t i = 0; i < pool->pages.count; i++)
        gr_free(&scene->allocator, pool->pages.items[i].data, page_bytes(pool));
    gr_array_free(&scene->allocator, &pool->pages);
    gr_array_free(&scene->allocator, &pool->places);
    gr_arena_free(&pool->arena);
}

static void line_up(gr_pool *pool) {
    for (uint32_t slot = 1, next = 0; next < pool->count; slot++) {
        uint32_t place = pool->places.items[slot];
        if (!place || place == ++next)
            continue;
        gr_pool_item own = gr_pool_entry(pool, place - 1);
        gr_pool_item other = gr_pool_entry(pool, next - 1);
        GR_SWAP(pool->places.items[slot], pool->places.items[other.object->index]);
        GR_SWAP(*own.object, *other.object);
        GR_SWAP(*own.life, *other.life);
        gr_swap_bytes(own.data, other.data, pool->type.size);
    }
    pool->displaced = 0;
}

static uint64_t undescribed(const gr_type *type, uint32_t slot) {
    const gr_pool *pool = (const gr_pool *)type;
    uint32_t index = pool->places.items[slot] - 1;
    return (uint64_t)index << 8 | *gr_pool_entry(pool, index).life;
}

static void begin_step(goral_scene *scene, gr_type *type) {
    gr_pool *pool = (gr_pool *)type;
    if (gr_is_time_to_line_up(&scene->tree, pool->displaced))
        line_up(pool);
    pool->ready = pool->count;
}

void gr_pool_init(gr_pool *pool) {
    static const gr_type_calls calls = {put,
                                        describe,
                                        remove_entry,
                                        free_pool,
                                        .undescribed = undescribed,
                                        .begin_step = begin_step};
    pool->type.calls = &calls;
    pool->type.storage_size = sizeof *pool;
    pool->type.lasting_size = sizeof *pool - offsetof(gr_pool, arena);
    while (pool->page_shift < LARGEST_PAGE_SHIFT &&
           pool->type.size << (pool->page_shift + 1) <= PAGE_BYTES)
        pool->page_shift++;
}

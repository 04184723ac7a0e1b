// Storage for a game's own components and behaviours.
//
// Entries lie in pages that never move, and one removed while user code is running is only blanked
// until that code has returned. So a callback may add and remove anything, and its pointers hold.
#ifndef GR_SCENE_POOL_H
#define GR_SCENE_POOL_H

#include "base/arena.h"
#include "scene/state.h"

typedef enum gr_life {
    GR_WAITING,
    GR_STARTED,
    GR_STOPPED,
    GR_RESUMING // it waits, and had started when it was saved
} gr_life;

typedef struct gr_page {
    char *data;            // the start of the page's one block
    goral_object *objects; // zero where an entry has been blanked
    uint8_t *lives;        // of a behaviour
} gr_page;

typedef struct gr_pool {
    gr_type type;
    gr_index_array places; // by slot: the entry plus one, or zero; its count is not used
    GR_ARRAY(gr_page) pages;
    uint32_t count; // of entries, blank ones included
    uint32_t blanks;
    uint32_t first_blank; // no entry before this one is blank
    uint32_t ready;       // entries that were there when the step began
    uint32_t displaced;   // see gr_is_time_to_line_up
    bool any_waiting;

    // A restore leaves the rest alone.
    gr_arena arena;             // the type's name, defaults and fields
    goral_behaviour_desc calls; // only its functions and context are kept
    void (*update_batch)(const goral_batch *batch);
    uint32_t page_shift;  // log2 of the entries in a page
    bool writes_defaults; // a save must, since another run may register others
} gr_pool;

typedef struct gr_pool_item {
    goral_object *object;
    void *data;
    uint8_t *life;
} gr_pool_item;

// The pools follow the engine's own types.
static inline uint32_t gr_pool_count(const goral_scene *scene) {
    return scene->types.count - GR_ENGINE_TYPES;
}

static inline gr_pool *gr_pool_at(const goral_scene *scene, uint32_t index) {
    return (gr_pool *)scene->types.items[GR_ENGINE_TYPES + index];
}

static inline gr_pool_item gr_pool_entry(const gr_pool *pool, uint32_t index) {
    const gr_page *page = &pool->pages.items[index >> pool->page_shift];
    uint32_t at = index & ((1u << pool->page_shift) - 1);
    return (gr_pool_item){&page->objects[at], page->data + at * pool->type.size, &page->lives[at]};
}

// All null if the object has none.
static inline gr_pool_item gr_pool_find(const gr_pool *pool, uint32_t slot) {
    uint32_t place = slot < pool->places.capacity ? pool->places.items[slot] : 0;
    return place ? gr_pool_entry(pool, place - 1) : (gr_pool_item){0};
}

// Fills in the parts of a zeroed pool that concern storage, once its type's size is known.
void gr_pool_init(gr_pool *pool);

// Closes up the blanks of every pool, unless user code is running.
void gr_pools_tidy(goral_scene *scene);

#endif

// The tree of objects. Inside the engine an object is known by its slot; slot 0 is the top.
#ifndef GR_SCENE_HIERARCHY_H
#define GR_SCENE_HIERARCHY_H

#include "base/ids.h"

#include <goral/scene.h>

enum {
    GR_DEEPEST = 256
};

typedef struct gr_links {
    uint32_t parent;
    uint32_t first_child;
    uint32_t next;     // sibling; zero after the last
    uint32_t previous; // sibling; the first child's is the last
} gr_links;

typedef struct gr_hierarchy {
    gr_ids ids;
    GR_ARRAY(gr_links) links; // by slot
    uint32_t count;
    uint64_t moves; // counts the times that an object has changed parent
} gr_hierarchy;

// Links a slot that has no parent as the last child of `parent`.
void gr_hierarchy_link(gr_hierarchy *tree, uint32_t slot, uint32_t parent);

// No walk from the top meets it afterwards. Unlinking it again does nothing.
void gr_hierarchy_unlink(gr_hierarchy *tree, uint32_t slot);

// Objects from the top down to this one, itself included.
uint32_t gr_hierarchy_depth(const gr_hierarchy *tree, uint32_t slot);

// Objects on the longest way down from this one, itself included.
uint32_t gr_hierarchy_height(const gr_hierarchy *tree, uint32_t slot);

// True also if the two are one, or `root` is the top.
bool gr_hierarchy_is_within(const gr_hierarchy *tree, uint32_t slot, uint32_t root);

// Whether a walk from the top meets `a` before `b`.
bool gr_hierarchy_precedes(const gr_hierarchy *tree, uint32_t a, uint32_t b);

// The slot after this one in a walk of `root`, parents before children. Zero at the end.
static inline uint32_t gr_hierarchy_next(const gr_hierarchy *tree, uint32_t slot, uint32_t root) {
    const gr_links *links = tree->links.items;
    if (links[slot].first_child)
        return links[slot].first_child;
    while (slot != root && !links[slot].next)
        slot = links[slot].parent;
    return slot == root ? 0 : links[slot].next;
}

// Dense arrays are put back in the order of slots, where batches are fastest, once so many entries
// have gone out of it that the cost of a pass over all slots is small for each.
static inline bool gr_is_time_to_line_up(const gr_hierarchy *tree, uint32_t displaced) {
    enum {
        SLOTS_FOR_EACH = 64
    };
    return displaced > tree->ids.generations.count / SLOTS_FOR_EACH;
}

// Zero for a stale id.
static inline uint32_t gr_hierarchy_slot(const gr_hierarchy *tree, goral_object object) {
    return gr_ids_valid(&tree->ids, object.index, object.generation) ? object.index : 0;
}

static inline goral_object gr_hierarchy_object(const gr_hierarchy *tree, uint32_t slot) {
    return (goral_object){slot, slot ? tree->ids.generations.items[slot] : 0};
}

#endif

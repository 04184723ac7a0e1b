// Linking and measuring the tree of objects.
#include "scene/hierarchy.h"

void gr_hierarchy_link(gr_hierarchy *tree, uint32_t slot, uint32_t parent) {
    gr_links *links = tree->links.items;
    uint32_t first = links[parent].first_child;
    links[slot].parent = parent;
    links[slot].next = 0;
    if (!first) {
        links[parent].first_child = links[slot].previous = slot;
        return;
    }
    uint32_t last = links[first].previous;
    links[last].next = links[first].previous = slot;
    links[slot].previous = last;
}

void gr_hierarchy_unlink(gr_hierarchy *tree, uint32_t slot) {
    gr_links *links = tree->links.items;
    gr_links own = links[slot];
    if (!own.previous)
        return;
    uint32_t first = links[own.parent].first_child;
    links[own.next ? own.next : first].previous = own.previous;
    if (slot == first)
        links[own.parent].first_child = own.next;
    else
        links[own.previous].next = own.next;
    links[slot].previous = links[slot].next = 0;
}

uint32_t gr_hierarchy_depth(const gr_hierarchy *tree, uint32_t slot) {
    uint32_t depth = 0;
    for (; slot; slot = tree->links.items[slot].parent)
        depth++;
    return depth;
}

uint32_t gr_hierarchy_height(const gr_hierarchy *tree, uint32_t slot) {
    uint32_t below = 0;
    for (uint32_t child = tree->links.items[slot].first_child; child;
         child = tree->links.items[child].next) {
        uint32_t height = gr_hierarchy_height(tree, child);
        below = GR_MAX(below, height);
    }
    return below + 1;
}

bool gr_hierarchy_is_within(const gr_hierarchy *tree, uint32_t slot, uint32_t root) {
    while (slot && slot != root)
        slot = tree->links.items[slot].parent;
    return slot == root;
}

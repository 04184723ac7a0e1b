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

bool gr_hierarchy_precedes(const gr_hierarchy *tree, uint32_t a, uint32_t b) {
    const gr_links *links = tree->links.items;
    uint32_t depth_a = gr_hierarchy_depth(tree, a);
    uint32_t depth_b = gr_hierarchy_depth(tree, b);
    for (uint32_t depth = depth_a; depth > depth_b; depth--)
        a = links[a].parent;
    for (uint32_t depth = depth_b; depth > depth_a; depth--)
        b = links[b].parent;
    if (a == b)
        return depth_a < depth_b;
    while (links[a].parent != links[b].parent)
        a = links[a].parent, b = links[b].parent;
    // Both walk on, so that the cost is the lesser of the gap between them and that to the end.
    uint32_t after_a = links[a].next;
    for (uint32_t after_b = links[b].next; after_a && after_a != b && after_b != a;
         after_a = links[after_a].next, after_b = links[after_b].next)
        if (!after_b)
            return true;
    return after_a == b;
}

// Walks the hierarchy until it has met every member.
#include "scene/lineup.h"

bool gr_lineup_update(gr_lineup *lineup, const goral_scene *scene, const gr_members *members) {
    if (lineup->holds && lineup->tree_moves == scene->tree.moves)
        return true;
    if (!gr_array_reserve(&scene->allocator, &lineup->order, members->slots.count) ||
        !gr_array_reserve(&scene->allocator, &lineup->turns, members->slots.count))
        return false;
    lineup->order.count = 0;
    for (uint32_t slot = 0; lineup->order.count < members->slots.count &&
                            (slot = gr_hierarchy_next(&scene->tree, slot, 0));) {
        uint32_t index = gr_members_find(members, slot);
        if (index != GR_ABSENT) {
            lineup->turns.items[index] = lineup->order.count;
            lineup->order.items[lineup->order.count++] = index;
        }
    }
    lineup->holds = true;
    lineup->tree_moves = scene->tree.moves;
    return true;
}

void gr_lineup_free(gr_lineup *lineup, const goral_allocator *allocator) {
    gr_array_free(allocator, &lineup->order);
    gr_array_free(allocator, &lineup->turns);
}

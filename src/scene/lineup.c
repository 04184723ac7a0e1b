// Walks the hierarchy until it has met every member.
#include "scene/lineup.h"

bool gr_lineup_update(gr_lineup *lineup, const goral_scene *scene, const gr_members *members) {
    if (lineup->holds && lineup->tree_moves == scene->tree.moves)
        return true;
    if (!gr_array_reserve(&scene->allocator, &lineup->order, members->slots.count))
        return false;
    lineup->order.count = 0;
    for (uint32_t slot = 0; lineup->order.count < members->slots.count &&
                            (slot = gr_hierarchy_next(&scene->tree, slot, 0));)
        if (gr_members_find(members, slot) != GR_ABSENT)
            lineup->order.items[lineup->order.count++] = gr_members_find(members, slot);
    lineup->holds = true;
    lineup->tree_moves = scene->tree.moves;
    return true;
}

// A worn branch gives up the children that belong elsewhere, and deals its grandchildren again.
#include "spatial/spheres/upkeep.h"

#include "spatial/spheres/choose.h"
#include "spatial/spheres/nodes.h"

// A branch is mended after this much wear for each child. A sphere that comes or goes is 1, and a
// branch beneath that is mended, splits or goes is all of it.
enum {
    WEAR_FOR_EACH = 16
};

// A new deal is taken if its boxes, with no room to spare, have this share of the old ones' area.
#define WORTHWHILE 0.8f

static void send_away(gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    const gr_tree_node *at = gr_node_at(tree, level, node);
    gr_tree_entry children[GR_BRANCH_SIZE];
    uint32_t had = gr_node_entries(tree, level, node, children);
    for (uint32_t i = 0; i < had && at->count > 1; i++) {
        const gr_tree_node *child = gr_node_at(tree, level - 1, children[i].number);
        gr_node_cut(tree, level, child->place);
        gr_node_refit(tree, level, node);
        uint32_t best = gr_best_node(tree, level, child->box);
        best = gr_node_at(tree, level, best)->count < GR_BRANCH_SIZE ? best : node;
        gr_node_append(tree, level, best, children[i]);
        gr_node_refit(tree, level, best);
    }
}

// Of the box round some entries of a node at this level.
static float area_round(const gr_sphere_tree *tree, uint32_t level, const gr_tree_entry *entries,
                        uint32_t first, uint32_t end) {
    goral_aabb box = goral_aabb_from_points(NULL, 0);
    for (uint32_t i = first; i < end; i++)
        box = goral_aabb_union(box, level ? gr_node_at(tree, level - 1, entries[i].number)->box
                                          : gr_box_of_sphere(entries[i].sphere));
    return gr_box_area(box);
}

// A move cannot make more nodes, so when few are left any deal that frees one is taken.
static bool is_wasteful(const gr_sphere_tree *tree, uint32_t level, uint32_t had, uint32_t needed) {
    const gr_node_pool *pool = level ? &tree->branches : &tree->leaves;
    return 3 * needed <= 2 * had ||
           (needed < had && pool->vacant_count <= pool->nodes.count / 8 + tree->height);
}

static void deal_again(gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    gr_tree_entry children[GR_BRANCH_SIZE];
    gr_tree_entry entries[GR_BRANCH_SIZE * GR_LEAF_SIZE];
    uint32_t had = gr_node_entries(tree, level, node, children);
    uint32_t count = 0;
    float gain = 0;
    for (uint32_t i = 0; i < had; i++) {
        count += gr_node_entries(tree, level - 1, children[i].number, entries + count);
        gain += WORTHWHILE * gr_box_area(gr_node_at(tree, level - 1, children[i].number)->box);
    }
    uint32_t groups =
        GR_MIN(had, gr_groups_for(count, level > 1 ? GR_BRANCH_SHARE : GR_LEAF_SHARE));
    gr_deal(entries, count, groups);
    for (uint32_t i = 0; i < groups; i++)
        gain -= area_round(tree, level - 1, entries, gr_group_start(count, groups, i),
                           gr_group_start(count, groups, i + 1));
    if (gain <= 0 && !is_wasteful(tree, level - 1, had, groups))
        return;

    gr_node_at(tree, level, node)->count = 0;
    for (uint32_t i = 0; i < groups; i++) {
        uint32_t start = gr_group_start(count, groups, i);
        gr_node_fill(tree, level - 1, children[i].number, entries + start,
                     gr_group_start(count, groups, i + 1) - start);
        gr_node_append(tree, level, node, children[i]);
    }
    for (uint32_t i = groups; i < had; i++)
        gr_node_give_back(tree, level - 1, children[i].number);
    gr_node_refit(tree, level, node);
}

void gr_branch_wear(gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    for (; node; level++) {
        gr_tree_node *at = gr_node_at(tree, level, node);
        at->wear = (uint16_t)(at->wear + (level > 1 ? WEAR_FOR_EACH : 1));
        if (at->wear < WEAR_FOR_EACH * at->count)
            break;
        at->wear = 0;
        if (at->place)
            send_away(tree, level, node);
        deal_again(tree, level, node);
        node = at->place / GR_BRANCH_SIZE;
    }
    while (tree->height > 1 && tree->branches.nodes.items[tree->root].count == 1) {
        uint32_t only = tree->lanes.items[tree->root].children[0];
        gr_node_give_back(tree, tree->height--, tree->root);
        tree->root = only;
        tree->branches.nodes.items[only].place = 0;
    }
}

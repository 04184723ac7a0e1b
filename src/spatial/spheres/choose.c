// A branch and bound search by the surface area heuristic, after Bittner, Hapala and Havran (2013).
// Going down only the likeliest branch would let those that overlap mix, and stay mixed.
#include "spatial/spheres/choose.h"

typedef struct choice {
    const gr_sphere_tree *tree;
    uint32_t level;
    float least[3], most[3];
    // A node costs this share of its area besides its growth, or else one vast sphere would draw
    // all others to its leaf.
    float share;
    float cost;
    uint32_t node;
} choice;

static void search(choice *c, uint32_t level, uint32_t node, float inherited) {
    const gr_tree_branch *branch = &c->tree->lanes.items[node];
    uint32_t count = c->tree->branches.nodes.items[node].count;
    float share = level - 1 == c->level ? c->share : 0;
    float was[3][GR_BRANCH_SIZE];
    float grown[3][GR_BRANCH_SIZE];
    float costs[GR_BRANCH_SIZE];
    for (size_t axis = 0; axis < 3; axis++)
        for (size_t i = 0; i < GR_BRANCH_SIZE; i++) {
            float low = branch->sides[axis][i];
            float high = branch->sides[3 + axis][i];
            was[axis][i] = high - low;
            grown[axis][i] = GR_MAX(high, c->most[axis]) - GR_MIN(low, c->least[axis]);
        }
    for (size_t i = 0; i < GR_BRANCH_SIZE; i++) {
        float before = was[0][i] * (was[1][i] + was[2][i]) + was[1][i] * was[2][i];
        float after = grown[0][i] * (grown[1][i] + grown[2][i]) + grown[1][i] * grown[2][i];
        costs[i] = inherited + (after - before) + after * share;
    }
    for (;;) {
        uint32_t best = 0;
        float lowest = costs[0];
        for (uint32_t i = 1; i < count; i++) {
            best = costs[i] < lowest ? i : best;
            lowest = GR_MIN(costs[i], lowest);
        }
        if (!(lowest < c->cost))
            return;
        costs[best] = INFINITY;
        if (level - 1 == c->level) {
            c->cost = lowest;
            c->node = branch->children[best];
            return;
        }
        search(c, level - 1, branch->children[best], lowest);
    }
}

uint32_t gr_best_node(const gr_sphere_tree *tree, uint32_t level, goral_aabb box) {
    choice c = {tree,
                level,
                {box.min.x, box.min.y, box.min.z},
                {box.max.x, box.max.y, box.max.z},
                1.0f / (level ? GR_BRANCH_SIZE : GR_LEAF_SIZE),
                INFINITY,
                0};
    search(&c, tree->height, tree->root, 0);
    return c.node;
}

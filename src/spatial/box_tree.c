// A leaf goes where it adds least area, and the nodes above it are then rotated where that saves
// more (Kopta and others, "Fast, Effective BVH Updates for Animated Scenes", 2012).
#include "spatial/box_tree.h"

enum {
    STACK = 64, // a deeper search goes on in a call of its own
};

#define SHORTEST_WAY 1e-12f // along an axis; its inverse times any length is finite
#define ROUNDING 1e-6f      // of a coordinate

static float area_of(goral_aabb box) {
    goral_vec3 side = goral_vec3_sub(box.max, box.min);
    return side.x * side.y + side.y * side.z + side.z * side.x;
}

static bool is_leaf(const gr_box_node *node) {
    return !node->children[0];
}

bool gr_box_tree_reserve(gr_box_tree *tree, const goral_allocator *allocator, uint32_t more) {
    return gr_array_reserve(allocator, &tree->nodes, 2 * ((size_t)tree->leaf_count + more) + 1);
}

static uint32_t take_node(gr_box_tree *tree) {
    uint32_t node = tree->first_vacant;
    if (node) {
        tree->first_vacant = tree->nodes.items[node].parent;
        return node;
    }
    tree->nodes.count += !tree->nodes.count;
    return tree->nodes.count++;
}

static void vacate(gr_box_tree *tree, uint32_t node) {
    tree->nodes.items[node].parent = tree->first_vacant;
    tree->first_vacant = node;
}

// Puts `node` where `old` is beneath `parent`, or at the root.
static void replace(gr_box_tree *tree, uint32_t parent, uint32_t old, uint32_t node) {
    gr_box_node *nodes = tree->nodes.items;
    nodes[node].parent = parent;
    if (parent)
        nodes[parent].children[nodes[parent].children[1] == old] = node;
    else
        tree->root = node;
}

static void refit(gr_box_node *nodes, uint32_t index) {
    const gr_box_node *a = &nodes[nodes[index].children[0]], *b = &nodes[nodes[index].children[1]];
    nodes[index].box = goral_aabb_union(a->box, b->box);
    nodes[index].height = 1 + GR_MAX(a->height, b->height);
}

// Swaps a child with one of the other child's, if that makes the other smaller.
static void rotate(gr_box_tree *tree, uint32_t index) {
    gr_box_node *nodes = tree->nodes.items;
    uint32_t best_uncle = 0, best_nephew = 0;
    float most = 0;
    for (int side = 0; side < 2; side++) {
        uint32_t uncle = nodes[index].children[side];
        const gr_box_node *other = &nodes[nodes[index].children[!side]];
        for (int k = 0; k < 2 && !is_leaf(other); k++) {
            float saved =
                area_of(other->box) -
                area_of(goral_aabb_union(nodes[uncle].box, nodes[other->children[!k]].box));
            if (saved > most) {
                most = saved;
                best_uncle = uncle;
                best_nephew = other->children[k];
            }
        }
    }
    if (!best_uncle)
        return;
    uint32_t other = nodes[best_nephew].parent;
    replace(tree, index, best_uncle, best_nephew);
    replace(tree, other, best_nephew, best_uncle);
    refit(nodes, other);
}

// Follows the child whose bound on the cost is lower, while any can beat the best so far.
static uint32_t choose_sibling(const gr_box_tree *tree, goral_aabb box) {
    const gr_box_node *nodes = tree->nodes.items;
    uint32_t at = tree->root, best = at;
    float own = area_of(box), joined = area_of(goral_aabb_union(nodes[at].box, box));
    float least = joined, inherited = 0;
    while (!is_leaf(&nodes[at])) {
        inherited += joined - area_of(nodes[at].box);
        float unions[2], bounds[2];
        const uint32_t *children = nodes[at].children;
        for (int k = 0; k < 2; k++) {
            const gr_box_node *child = &nodes[children[k]];
            unions[k] = area_of(goral_aabb_union(child->box, box));
            if (unions[k] + inherited <= least) {
                least = unions[k] + inherited;
                best = children[k];
            }
            bounds[k] =
                is_leaf(child) ? INFINITY : inherited + (unions[k] - area_of(child->box)) + own;
        }
        int way = bounds[0] != bounds[1]   ? bounds[1] < bounds[0]
                  : unions[0] != unions[1] ? unions[1] < unions[0]
                                           : nodes[children[1]].height < nodes[children[0]].height;
        // Among equal boxes, the lower child keeps the tree shallow.
        if (unions[0] == unions[1] && unions[0] + inherited == least)
            best = children[way = nodes[children[1]].height < nodes[children[0]].height];
        if (bounds[way] > least)
            break;
        at = children[way];
        joined = unions[way];
    }
    return best;
}

static void attach(gr_box_tree *tree, uint32_t leaf) {
    gr_box_node *nodes = tree->nodes.items;
    if (!tree->root) {
        replace(tree, 0, 0, leaf);
        return;
    }
    uint32_t sibling = choose_sibling(tree, nodes[leaf].box), fork = take_node(tree);
    nodes[fork] = (gr_box_node){.children = {sibling, leaf}};
    replace(tree, nodes[sibling].parent, sibling, fork);
    nodes[sibling].parent = nodes[leaf].parent = fork;
    for (uint32_t at = fork; at; at = nodes[at].parent) {
        rotate(tree, at);
        refit(nodes, at);
    }
}

static void detach(gr_box_tree *tree, uint32_t leaf) {
    gr_box_node *nodes = tree->nodes.items;
    uint32_t fork = nodes[leaf].parent;
    if (!fork) {
        tree->root = 0;
        return;
    }
    uint32_t above = nodes[fork].parent;
    replace(tree, above, fork, nodes[fork].children[nodes[fork].children[0] == leaf]);
    vacate(tree, fork);
    for (; above; above = nodes[above].parent) {
        gr_box_node was = nodes[above];
        refit(nodes, above);
        if (was.height == nodes[above].height && gr_box_holds(&nodes[above].box, &was.box))
            break;
    }
}

uint32_t gr_box_tree_add(gr_box_tree *tree, goral_aabb box, uint32_t item) {
    uint32_t leaf = take_node(tree);
    tree->nodes.items[leaf] = (gr_box_node){box, .children = {0, item}};
    tree->leaf_count++;
    attach(tree, leaf);
    return leaf;
}

void gr_box_tree_remove(gr_box_tree *tree, uint32_t leaf) {
    detach(tree, leaf);
    vacate(tree, leaf);
    tree->leaf_count--;
}

void gr_box_tree_move(gr_box_tree *tree, uint32_t leaf, goral_aabb box) {
    detach(tree, leaf);
    tree->nodes.items[leaf].box = box;
    attach(tree, leaf);
}

// ---- Searches

static float inverse_of(float way) {
    return 1 / (fabsf(way) > SHORTEST_WAY ? way : SHORTEST_WAY);
}

gr_sweep gr_sweep_of(goral_aabb box, goral_vec3 way) {
    goral_vec3 far = goral_vec3_max(box.max, goral_vec3_scale(box.min, -1));
    float size = GR_MAX(GR_MAX(far.x, far.y), far.z) + fabsf(way.x) + fabsf(way.y) + fabsf(way.z);
    goral_vec3 slack = goral_vec3_scale((goral_vec3){1, 1, 1}, ROUNDING * (1 + size));
    return (gr_sweep){{goral_vec3_sub(box.min, slack), goral_vec3_add(box.max, slack)},
                      {inverse_of(way.x), inverse_of(way.y), inverse_of(way.z)},
                      1};
}

static void overlap_from(const gr_box_node *nodes, uint32_t top, const goral_aabb *box,
                         gr_box_visit *visit, void *context) {
    uint32_t stack[STACK + 1];
    stack[0] = top;
    for (int count = 1; count;) {
        uint32_t index = stack[--count];
        const gr_box_node *node = &nodes[index];
        if (is_leaf(node)) {
            visit(context, node->children[1]);
        } else if (count + 2 > STACK) {
            overlap_from(nodes, index, box, visit, context);
        } else {
            for (int k = 0; k < 2; k++) {
                stack[count] = node->children[k];
                count += gr_boxes_meet(&nodes[node->children[k]].box, box);
            }
        }
    }
}

void gr_box_tree_overlap(const gr_box_tree *tree, goral_aabb box, gr_box_visit *visit,
                         void *context) {
    if (tree->root && gr_boxes_meet(&tree->nodes.items[tree->root].box, &box))
        overlap_from(tree->nodes.items, tree->root, &box, visit, context);
}

static void sweep_from(const gr_box_node *nodes, uint32_t top, const gr_sweep *sweep,
                       gr_box_visit *visit, void *context) {
    struct {
        uint32_t node;
        float entry;
    } stack[STACK];
    stack[0].node = top;
    stack[0].entry = gr_sweep_entry(sweep, &nodes[top].box);
    for (int count = 1; count;) {
        uint32_t index = stack[--count].node;
        const gr_box_node *node = &nodes[index];
        if (stack[count].entry > sweep->limit)
            continue;
        if (is_leaf(node)) {
            visit(context, node->children[1]);
        } else if (count + 2 > STACK) {
            sweep_from(nodes, index, sweep, visit, context);
        } else {
            const float entries[] = {gr_sweep_entry(sweep, &nodes[node->children[0]].box),
                                     gr_sweep_entry(sweep, &nodes[node->children[1]].box)};
            for (int k = 0, farther = entries[1] > entries[0]; k < 2; k++, count++) {
                stack[count].node = node->children[farther ^ k];
                stack[count].entry = entries[farther ^ k];
            }
        }
    }
}

void gr_box_tree_sweep(const gr_box_tree *tree, const gr_sweep *sweep, gr_box_visit *visit,
                       void *context) {
    if (tree->root)
        sweep_from(tree->nodes.items, tree->root, sweep, visit, context);
}

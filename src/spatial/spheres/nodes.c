// Keeps nodes, the places of their entries, and their boxes in step.
#include "spatial/spheres/nodes.h"

// A new leaf's spheres may move by this share of their spread before one leaves it.
#define SPARE 0.06f

// A parent sees a box as larger by this share of its distance from the origin. That is more than
// rounding can take from a test, so a box never decides otherwise than its spheres would.
#define ROUNDING 2e-6f

static gr_node_pool *pool_at(gr_sphere_tree *tree, uint32_t level) {
    return level ? &tree->branches : &tree->leaves;
}

uint32_t gr_node_take(gr_sphere_tree *tree, uint32_t level) {
    gr_node_pool *pool = pool_at(tree, level);
    uint32_t node = pool->first_vacant;
    pool->first_vacant = pool->nodes.items[node].place;
    pool->vacant_count--;
    pool->nodes.items[node] = (gr_tree_node){.box = goral_aabb_from_points(NULL, 0)};
    return node;
}

void gr_node_give_back(gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    gr_node_pool *pool = pool_at(tree, level);
    pool->nodes.items[node] = (gr_tree_node){.place = pool->first_vacant};
    pool->first_vacant = node;
    pool->vacant_count++;
}

static void extend(gr_sphere_tree *tree, uint32_t level, size_t count) {
    gr_node_pool *pool = pool_at(tree, level);
    uint32_t first = GR_MAX(pool->nodes.count, 1u);
    pool->nodes.count = (uint32_t)count;
    for (uint32_t node = pool->nodes.count; node-- > first;)
        gr_node_give_back(tree, level, node);
}

void gr_nodes_vacate(gr_sphere_tree *tree) {
    for (uint32_t level = 0; level < 2; level++) {
        gr_node_pool *pool = pool_at(tree, level);
        uint32_t count = pool->nodes.count;
        pool->nodes.count = pool->first_vacant = pool->vacant_count = 0;
        extend(tree, level, count);
    }
}

// Nodes are on average well over half full.
bool gr_nodes_reserve(gr_sphere_tree *tree, const goral_allocator *allocator, size_t spheres) {
    size_t leaves = tree->leaves.nodes.count + (size_t)!tree->leaves.vacant_count;
    size_t branches = tree->branches.nodes.count;
    if (tree->branches.vacant_count <= tree->height)
        branches += tree->height + 1;
    leaves = GR_MAX(leaves, spheres / (GR_LEAF_SIZE / 2) + 3);
    branches = GR_MAX(branches, leaves / 3 + 4);
    if (!gr_array_reserve(allocator, &tree->places, spheres) ||
        !gr_array_reserve(allocator, &tree->spheres, leaves * GR_LEAF_SIZE) ||
        !gr_array_reserve(allocator, &tree->numbers, leaves * GR_LEAF_SIZE) ||
        !gr_array_reserve(allocator, &tree->leaves.nodes, leaves) ||
        !gr_array_reserve(allocator, &tree->lanes, branches) ||
        !gr_array_reserve(allocator, &tree->branches.nodes, branches))
        return false;
    extend(tree, 0, leaves);
    extend(tree, 1, branches);
    return true;
}

// ---- Boxes

static goral_aabb widen(goral_aabb box, float margin) {
    goral_vec3 all_ways = {margin, margin, margin};
    return (goral_aabb){goral_vec3_sub(box.min, all_ways), goral_vec3_add(box.max, all_ways)};
}

static float greatest(goral_vec3 v) {
    return GR_MAX(GR_MAX(v.x, v.y), v.z);
}

static void show_to_parent(gr_sphere_tree *tree, const gr_tree_node *node) {
    float furthest = greatest(goral_vec3_max(node->box.max, goral_vec3_scale(node->box.min, -1)));
    goral_aabb box = widen(node->box, furthest * ROUNDING);
    const float sides[] = {box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
    gr_tree_branch *parent = &tree->lanes.items[node->place / GR_BRANCH_SIZE];
    for (size_t i = 0; i < GR_COUNT_OF(sides); i++)
        parent->sides[i][node->place % GR_BRANCH_SIZE] = sides[i];
}

static goral_aabb measure_leaf(const goral_sphere *spheres, uint32_t count) {
    goral_aabb box = gr_box_of_sphere(spheres[0]);
    goral_aabb centres = {spheres[0].center, spheres[0].center};
    float least = spheres[0].radius;
    for (uint32_t i = 1; i < count; i++) {
        box = goral_aabb_union(box, gr_box_of_sphere(spheres[i]));
        centres = goral_aabb_union(centres, (goral_aabb){spheres[i].center, spheres[i].center});
        least = GR_MIN(least, spheres[i].radius);
    }
    return widen(box, SPARE * (greatest(goral_vec3_sub(centres.max, centres.min)) + least));
}

goral_aabb gr_node_measure(const gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    uint32_t count = gr_node_at(tree, level, node)->count;
    if (!level)
        return measure_leaf(tree->spheres.items + (size_t)node * GR_LEAF_SIZE, count);
    const gr_tree_branch *branch = &tree->lanes.items[node];
    goral_aabb box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++)
        box = goral_aabb_union(
            box, (goral_aabb){{branch->sides[0][i], branch->sides[1][i], branch->sides[2][i]},
                              {branch->sides[3][i], branch->sides[4][i], branch->sides[5][i]}});
    return box;
}

void gr_node_set_box(gr_sphere_tree *tree, uint32_t level, uint32_t node, goral_aabb box) {
    for (gr_tree_node *at = gr_node_at(tree, level, node);;) {
        if (gr_box_holds(&at->box, box) && gr_box_holds(&box, at->box))
            return;
        at->box = box;
        if (!at->place)
            return;
        show_to_parent(tree, at);
        node = at->place / GR_BRANCH_SIZE;
        at = gr_node_at(tree, ++level, node);
        box = gr_node_measure(tree, level, node);
    }
}

// ---- Entries

gr_tree_entry gr_node_as_entry(const gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    goral_aabb box = gr_node_at(tree, level, node)->box;
    return (gr_tree_entry){{goral_vec3_lerp(box.min, box.max, 0.5f), 0}, node};
}

static gr_tree_entry entry_at(const gr_sphere_tree *tree, uint32_t level, uint32_t node,
                              uint32_t lane) {
    if (level)
        return gr_node_as_entry(tree, level - 1, tree->lanes.items[node].children[lane]);
    uint32_t place = node * GR_LEAF_SIZE + lane;
    return (gr_tree_entry){tree->spheres.items[place], tree->numbers.items[place]};
}

static void put_entry(gr_sphere_tree *tree, uint32_t level, uint32_t node, uint32_t lane,
                      gr_tree_entry entry) {
    if (level) {
        gr_tree_node *child = gr_node_at(tree, level - 1, entry.number);
        child->place = node * GR_BRANCH_SIZE + lane;
        tree->lanes.items[node].children[lane] = entry.number;
        show_to_parent(tree, child);
        return;
    }
    uint32_t place = node * GR_LEAF_SIZE + lane;
    tree->spheres.items[place] = entry.sphere;
    tree->numbers.items[place] = entry.number;
    tree->places.items[entry.number] = place;
}

uint32_t gr_node_entries(const gr_sphere_tree *tree, uint32_t level, uint32_t node,
                         gr_tree_entry *entries) {
    uint32_t count = gr_node_at(tree, level, node)->count;
    for (uint32_t lane = 0; lane < count; lane++)
        entries[lane] = entry_at(tree, level, node, lane);
    return count;
}

void gr_node_append(gr_sphere_tree *tree, uint32_t level, uint32_t node, gr_tree_entry entry) {
    put_entry(tree, level, node, gr_node_at(tree, level, node)->count++, entry);
}

void gr_node_cut(gr_sphere_tree *tree, uint32_t level, uint32_t place) {
    uint32_t node = level ? place / GR_BRANCH_SIZE : place / GR_LEAF_SIZE;
    uint32_t lane = level ? place % GR_BRANCH_SIZE : place % GR_LEAF_SIZE;
    uint32_t last = --gr_node_at(tree, level, node)->count;
    if (lane != last)
        put_entry(tree, level, node, lane, entry_at(tree, level, node, last));
}

void gr_node_fill(gr_sphere_tree *tree, uint32_t level, uint32_t node, const gr_tree_entry *entries,
                  uint32_t count) {
    gr_tree_node *at = gr_node_at(tree, level, node);
    at->count = (uint16_t)count;
    for (uint32_t lane = 0; lane < count; lane++)
        put_entry(tree, level, node, lane, entries[lane]);
    at->box = gr_node_measure(tree, level, node);
}

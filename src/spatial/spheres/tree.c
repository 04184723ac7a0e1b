// Builds a tree of spheres, and keeps it good as they move, come and go.
#include "spatial/spheres/choose.h"
#include "spatial/spheres/nodes.h"
#include "spatial/spheres/upkeep.h"

enum {
    STRAYS_TO_SHRINK = 4,
    FEWEST_TO_BUILD = 64, // spheres
};

void gr_sphere_tree_free(gr_sphere_tree *tree, const goral_allocator *allocator) {
    gr_array_free(allocator, &tree->places);
    gr_array_free(allocator, &tree->leaves.nodes);
    gr_array_free(allocator, &tree->branches.nodes);
    gr_array_free(allocator, &tree->spheres);
    gr_array_free(allocator, &tree->numbers);
    gr_array_free(allocator, &tree->lanes);
    *tree = (gr_sphere_tree){0};
}

goral_aabb gr_sphere_tree_bounds(const gr_sphere_tree *tree) {
    return tree->root ? tree->branches.nodes.items[tree->root].box
                      : goral_aabb_from_points(NULL, 0);
}

static goral_sphere tame(goral_sphere s) {
    return gr_tree_can_keep(s) ? s : (goral_sphere){.radius = GR_TREE_REACH};
}

// ---- Coming

static void grow_root(gr_sphere_tree *tree, uint32_t child) {
    gr_tree_entry entry = gr_node_as_entry(tree, tree->height++, child);
    tree->root = gr_node_take(tree, tree->height);
    gr_node_fill(tree, tree->height, tree->root, &entry, 1);
}

// Adds an entry to a full node, by giving half of them all to a new one beside it.
static void split(gr_sphere_tree *tree, uint32_t level, uint32_t node, gr_tree_entry entry) {
    gr_tree_node *at = gr_node_at(tree, level, node);
    if (!at->place)
        grow_root(tree, node);
    gr_tree_entry entries[GR_LEAF_SIZE + 1];
    uint32_t count = gr_node_entries(tree, level, node, entries);
    entries[count++] = entry;
    gr_deal(entries, count, 2);
    uint32_t half = gr_group_start(count, 2, 1);
    uint32_t other = gr_node_take(tree, level);
    gr_node_fill(tree, level, node, entries, half);
    gr_node_fill(tree, level, other, entries + half, count - half);

    uint32_t parent = at->place / GR_BRANCH_SIZE;
    gr_node_cut(tree, level + 1, at->place);
    gr_node_append(tree, level + 1, parent, gr_node_as_entry(tree, level, node));
    if (gr_node_at(tree, level + 1, parent)->count == GR_BRANCH_SIZE) {
        split(tree, level + 1, parent, gr_node_as_entry(tree, level, other));
        return;
    }
    gr_node_append(tree, level + 1, parent, gr_node_as_entry(tree, level, other));
    gr_node_refit(tree, level + 1, parent);
    if (level)
        gr_branch_wear(tree, level + 1, parent);
}

// A leaf grows only when it must, or those of a milling crowd would grow for ever.
static void hold(gr_sphere_tree *tree, uint32_t leaf, goral_sphere sphere) {
    const gr_tree_node *at = gr_node_at(tree, 0, leaf);
    if (gr_box_holds(&at->box, gr_box_of_sphere(sphere)))
        return;
    goral_aabb needed = gr_box_of_sphere(sphere);
    goral_aabb fresh = gr_node_measure(tree, 0, leaf);
    goral_aabb box = at->box;
    box.min.x = needed.min.x < box.min.x ? fresh.min.x : box.min.x;
    box.min.y = needed.min.y < box.min.y ? fresh.min.y : box.min.y;
    box.min.z = needed.min.z < box.min.z ? fresh.min.z : box.min.z;
    box.max.x = needed.max.x > box.max.x ? fresh.max.x : box.max.x;
    box.max.y = needed.max.y > box.max.y ? fresh.max.y : box.max.y;
    box.max.z = needed.max.z > box.max.z ? fresh.max.z : box.max.z;
    gr_node_set_box(tree, 0, leaf, box);
}

static void wear_leaf_of(gr_sphere_tree *tree, uint32_t number) {
    uint32_t leaf = tree->places.items[number] / GR_LEAF_SIZE;
    gr_branch_wear(tree, 1, gr_node_at(tree, 0, leaf)->place / GR_BRANCH_SIZE);
}

static void insert(gr_sphere_tree *tree, gr_tree_entry entry) {
    if (!tree->root) {
        uint32_t first = gr_node_take(tree, 0);
        gr_node_fill(tree, 0, first, &entry, 1);
        grow_root(tree, first);
        return;
    }
    uint32_t leaf = gr_best_node(tree, 0, gr_box_of_sphere(entry.sphere));
    if (gr_node_at(tree, 0, leaf)->count == GR_LEAF_SIZE) {
        split(tree, 0, leaf, entry);
    } else {
        gr_node_append(tree, 0, leaf, entry);
        hold(tree, leaf, entry.sphere);
    }
    wear_leaf_of(tree, entry.number);
}

// `share` is the most spheres that a node of this level is dealt.
static uint32_t build(gr_sphere_tree *tree, uint32_t level, uint64_t share, gr_tree_entry *entries,
                      uint32_t count) {
    uint32_t node = gr_node_take(tree, level);
    if (!level) {
        gr_node_fill(tree, 0, node, entries, count);
        return node;
    }
    gr_tree_entry children[GR_BRANCH_SHARE];
    uint32_t groups = gr_groups_for(count, share / GR_BRANCH_SHARE);
    gr_deal(entries, count, groups);
    for (uint32_t i = 0; i < groups; i++) {
        uint32_t start = gr_group_start(count, groups, i);
        children[i] = (gr_tree_entry){
            .number = build(tree, level - 1, share / GR_BRANCH_SHARE, entries + start,
                            gr_group_start(count, groups, i + 1) - start)};
    }
    gr_node_fill(tree, level, node, children, groups);
    return node;
}

static bool build_with(gr_sphere_tree *tree, const goral_allocator *allocator,
                       const goral_sphere *spheres, uint32_t added) {
    uint32_t had = tree->places.count;
    uint32_t count = had + added;
    gr_tree_entry *entries = NULL;
    if (!gr_nodes_reserve(tree, allocator, count) ||
        !(entries = gr_allocate(allocator, count * sizeof *entries)))
        return false;
    for (uint32_t i = 0; i < count; i++)
        entries[i] =
            (gr_tree_entry){i < had ? gr_sphere_tree_get(tree, i) : tame(spheres[i - had]), i};
    gr_nodes_vacate(tree);
    uint64_t share = (uint64_t)GR_LEAF_SHARE * GR_BRANCH_SHARE;
    for (tree->height = 1; share < count; tree->height++)
        share *= GR_BRANCH_SHARE;
    tree->places.count = count;
    tree->root = build(tree, tree->height, share, entries, count);
    gr_free(allocator, entries, count * sizeof *entries);
    return true;
}

// Building takes memory, so it is only for a tree that grows past all that it has been.
bool gr_sphere_tree_add(gr_sphere_tree *tree, const goral_allocator *allocator,
                        const goral_sphere *spheres, uint32_t count) {
    if (count >= FEWEST_TO_BUILD && count > tree->places.capacity)
        return build_with(tree, allocator, spheres, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!gr_nodes_reserve(tree, allocator, (size_t)tree->places.count + 1))
            return false;
        insert(tree, (gr_tree_entry){tame(spheres[i]), tree->places.count++});
    }
    return true;
}

// ---- Going

static void shrink(gr_sphere_tree *tree, uint32_t level, uint32_t node) {
    goral_aabb old = gr_node_at(tree, level, node)->box;
    goral_aabb box = gr_node_measure(tree, level, node);
    gr_node_set_box(
        tree, level, node,
        (goral_aabb){goral_vec3_max(box.min, old.min), goral_vec3_min(box.max, old.max)});
}

// One that has only `strayed` over the edge seldom lets its leaf shrink, so that is seldom tried.
static void take_out(gr_sphere_tree *tree, uint32_t place, bool strayed) {
    uint32_t level = 0;
    uint32_t node = place / GR_LEAF_SIZE;
    gr_node_cut(tree, 0, place);
    gr_tree_node *at = gr_node_at(tree, 0, node);
    while (!at->count) {
        place = at->place;
        gr_node_give_back(tree, level, node);
        if (!place) {
            tree->root = tree->height = 0;
            return;
        }
        gr_node_cut(tree, ++level, place);
        node = place / GR_BRANCH_SIZE;
        at = gr_node_at(tree, level, node);
    }
    if (level || !strayed || ++at->wear % STRAYS_TO_SHRINK == 0)
        shrink(tree, level, node);
    gr_branch_wear(tree, GR_MAX(level, 1u), level ? node : at->place / GR_BRANCH_SIZE);
}

void gr_sphere_tree_remove(gr_sphere_tree *tree, uint32_t number) {
    take_out(tree, tree->places.items[number], false);
    uint32_t last = --tree->places.count;
    if (number == last)
        return;
    tree->places.items[number] = tree->places.items[last];
    tree->numbers.items[tree->places.items[number]] = number;
}

// ---- Moving

// With no nodes to spare it stays in its leaf, whose wear will free some.
static __attribute__((noinline)) void rehouse(gr_sphere_tree *tree, uint32_t number) {
    uint32_t place = tree->places.items[number];
    goral_sphere sphere = tree->spheres.items[place] = tame(tree->spheres.items[place]);
    if (gr_nodes_suffice(tree)) {
        take_out(
            tree, place,
            goral_aabb_contains(gr_node_at(tree, 0, place / GR_LEAF_SIZE)->box, sphere.center));
        insert(tree, (gr_tree_entry){sphere, number});
    } else {
        hold(tree, place / GR_LEAF_SIZE, sphere);
        wear_leaf_of(tree, number);
    }
}

static inline void fetch(const gr_sphere_tree *tree, const uint32_t *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = tree->places.items[numbers[i]];
        __builtin_prefetch(&tree->spheres.items[place], 1);
        __builtin_prefetch(&tree->leaves.nodes.items[place / GR_LEAF_SIZE]);
    }
}

static inline void move(gr_sphere_tree *tree, uint32_t number, goral_sphere sphere) {
    uint32_t place = tree->places.items[number];
    tree->spheres.items[place] = sphere;
    if (!gr_box_holds(&tree->leaves.nodes.items[place / GR_LEAF_SIZE].box,
                      gr_box_of_sphere(sphere)))
        rehouse(tree, number);
}

void gr_sphere_tree_move(gr_sphere_tree *tree, const uint32_t *numbers, const goral_sphere *spheres,
                         uint32_t count) {
    fetch(tree, numbers, count);
    for (uint32_t i = 0; i < count; i++)
        move(tree, numbers[i], spheres[i]);
}

void gr_sphere_tree_shift(gr_sphere_tree *tree, const uint32_t *numbers, const goral_vec3 *centres,
                          uint32_t count) {
    fetch(tree, numbers, count);
    for (uint32_t i = 0; i < count; i++)
        move(tree, numbers[i],
             (goral_sphere){centres[i], gr_sphere_tree_get(tree, numbers[i]).radius});
}

// Builds a static tree from the top down, by Wald's binned surface area heuristic.
#include "spatial/static_tree.h"

enum {
    BINS = 16,
    // Below this, items are simply halved, and any count is down to a leaf within as many again.
    DEEPEST_CHOICE = GR_STATIC_DEEPEST / 2,
};

// Four lanes, so that a compiler keeps each corner in one register. The last is not used.
typedef struct bounds {
    float low[4], high[4];
} bounds;

static const bounds nothing = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

static inline void grow(bounds *restrict b, const float *restrict low, const float *restrict high) {
    for (int i = 0; i < 4; i++)
        b->low[i] = GR_MIN(b->low[i], low[i]);
    for (int i = 0; i < 4; i++)
        b->high[i] = GR_MAX(b->high[i], high[i]);
}

static double area_of(const bounds *b) {
    double x = (double)b->high[0] - b->low[0];
    double y = (double)b->high[1] - b->low[1];
    double z = (double)b->high[2] - b->low[2];
    return x * y + y * z + z * x;
}

// A quarter of each is added, so that neither this nor the gap between two can overflow.
static inline float centre_of(const bounds *b, int axis) {
    return b->low[axis] * 0.25f + b->high[axis] * 0.25f;
}

// Items that have yet to be put beneath a node.
typedef struct group {
    uint32_t node, first, count, depth;
    bounds box, centres;
} group;

static inline void take_in(group *g, const bounds *box) {
    float centre[4];
    for (int i = 0; i < 4; i++)
        centre[i] = centre_of(box, i);
    grow(&g->box, box->low, box->high);
    grow(&g->centres, centre, centre);
}

static group group_of(const bounds *boxes, uint32_t first, uint32_t count) {
    group g = {.first = first, .count = count, .box = nothing, .centres = nothing};
    for (uint32_t i = first; i < first + count; i++)
        take_in(&g, &boxes[i]);
    return g;
}

typedef struct ruler {
    int axis;
    float start, scale;
} ruler;

static inline int bin_of(const ruler *r, const bounds *box) {
    int bin = (int)((centre_of(box, r->axis) - r->start) * r->scale);
    return GR_MIN(bin, BINS - 1);
}

// Along the axis on which the centres are furthest apart. False if they are as good as one.
static bool lay_ruler(const bounds *centres, ruler *r) {
    float longest = 0;
    for (int axis = 0; axis < 3; axis++) {
        float length = centres->high[axis] - centres->low[axis];
        if (length > longest) {
            longest = length;
            *r = (ruler){axis, centres->low[axis], BINS / length};
        }
    }
    return longest > 0 && isfinite(r->scale);
}

// The first bin of the second child. The bins at both ends hold something.
static int cheapest_cut(const bounds *boxes, const group *g, const ruler *r) {
    bounds bins[BINS];
    uint32_t counts[BINS] = {0};
    for (int i = 0; i < BINS; i++)
        bins[i] = nothing;
    for (const bounds *box = boxes + g->first; box < boxes + g->first + g->count; box++) {
        int bin = bin_of(r, box);
        grow(&bins[bin], box->low, box->high);
        counts[bin]++;
    }
    double costs[BINS] = {0};
    for (int side = 0; side < 2; side++) {
        bounds swept = nothing;
        uint32_t count = 0;
        for (int i = 0; i < BINS - 1; i++) {
            int bin = side ? BINS - 1 - i : i;
            grow(&swept, bins[bin].low, bins[bin].high);
            count += counts[bin];
            costs[side ? bin : bin + 1] += area_of(&swept) * count;
        }
    }
    int best = BINS / 2;
    for (int cut = 1; cut < BINS; cut++)
        best = costs[cut] < costs[best] ? cut : best;
    return best;
}

// Returns how many come first. It has no branch to mispredict.
static uint32_t partition(bounds *boxes, uint32_t *items, const group *g, const ruler *r, int cut) {
    uint32_t end = g->first;
    for (uint32_t i = g->first; i < g->first + g->count; i++) {
        bounds box = boxes[i];
        uint32_t item = items[i];
        boxes[i] = boxes[end];
        items[i] = items[end];
        boxes[end] = box;
        items[end] = item;
        end += bin_of(r, &box) < cut;
    }
    return end - g->first;
}

static bool add_nodes(gr_static_tree *tree, const goral_allocator *allocator, bounds *boxes) {
    group waiting[GR_STATIC_DEEPEST] = {group_of(boxes, 0, tree->items.count)};
    if (!gr_array_push(allocator, &tree->nodes, (gr_static_node){0}))
        return false;
    for (int count = 1; count;) {
        group g = waiting[--count];
        const float *low = g.box.low, *high = g.box.high;
        bool is_leaf = g.count <= GR_STATIC_LEAF;
        tree->nodes.items[g.node] =
            (gr_static_node){{{low[0], low[1], low[2]}, {high[0], high[1], high[2]}},
                             is_leaf ? g.first : tree->nodes.count,
                             is_leaf ? g.count : 0};
        if (is_leaf)
            continue;
        ruler r = {0};
        uint32_t before = g.count / 2;
        if (g.depth < DEEPEST_CHOICE && lay_ruler(&g.centres, &r))
            before = partition(boxes, tree->items.items, &g, &r, cheapest_cut(boxes, &g, &r));
        if (!gr_array_reserve(allocator, &tree->nodes, (size_t)tree->nodes.count + 2))
            return false;
        for (uint32_t side = 2; side-- > 0; count++) {
            waiting[count] = side ? group_of(boxes, g.first + before, g.count - before)
                                  : group_of(boxes, g.first, before);
            waiting[count].node = tree->nodes.count + side;
            waiting[count].depth = g.depth + 1;
        }
        tree->nodes.count += 2;
    }
    return true;
}

static bool trim(gr_static_tree *tree, const goral_allocator *allocator) {
    gr_static_node *nodes =
        gr_resize(allocator, tree->nodes.items, tree->nodes.capacity * sizeof *nodes,
                  tree->nodes.count * sizeof *nodes);
    if (!nodes)
        return false;
    tree->nodes.items = nodes;
    tree->nodes.capacity = tree->nodes.count;
    return true;
}

bool gr_static_tree_build(gr_static_tree *tree, const goral_allocator *allocator, uint32_t count,
                          goral_aabb (*box_of)(const void *context, uint32_t item),
                          const void *context) {
    *tree = (gr_static_tree){0};
    if (!count)
        return true;
    bounds *boxes = gr_resize(allocator, NULL, 0, count * sizeof *boxes);
    uint32_t *items = boxes ? gr_resize(allocator, NULL, 0, count * sizeof *items) : NULL;
    if (items)
        tree->items = (gr_index_array){items, count, count};
    for (uint32_t i = 0; items && i < count; i++) {
        goral_aabb box = box_of(context, i);
        boxes[i] = (bounds){{box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z}};
        items[i] = i;
    }
    bool built = items && add_nodes(tree, allocator, boxes) && trim(tree, allocator);
    gr_free(allocator, boxes, count * sizeof *boxes);
    if (!built)
        gr_static_tree_free(tree, allocator);
    return built;
}

void gr_static_tree_free(gr_static_tree *tree, const goral_allocator *allocator) {
    gr_array_free(allocator, &tree->nodes);
    gr_array_free(allocator, &tree->items);
}

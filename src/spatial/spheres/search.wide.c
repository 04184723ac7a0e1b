// Tests all of a node's boxes or spheres at once, against planes or a ray.
#include "spatial/spheres/search.h"

#include "math/wide.h"

// A set of planes has the lowest bit of a byte for each.
#define EACH_PLANE 0x0101010101010101u
_Static_assert(GR_BRANCH_SIZE == 8 && GR_MOST_PLANES == 8, "a plane's lanes are a byte");

// Of the distance along a ray: more than rounding can take from a test.
#define RAY_ROUNDING 1e-6f

GR_WIDE_INLINE uint32_t first_lanes(uint32_t count) {
    return (uint32_t)(((uint64_t)1 << count) - 1);
}

GR_WIDE_INLINE gr_wide4 load_spheres(const gr_sphere_tree *tree, uint32_t leaf, uint32_t lane) {
    return gr_wide_load4((const float *)&tree->spheres.items[leaf * GR_LEAF_SIZE + lane], 4);
}

GR_WIDE_INLINE uint32_t *take_lanes(const gr_sphere_tree *tree, uint32_t leaf, uint32_t lanes,
                                    uint32_t *found) {
    const uint32_t *numbers = tree->numbers.items + (size_t)leaf * GR_LEAF_SIZE;
    for (; lanes; lanes &= lanes - 1)
        *found++ = numbers[__builtin_ctz(lanes)];
    return found;
}

static uint32_t *take_all(const gr_sphere_tree *tree, uint32_t level, uint32_t node,
                          uint32_t *found) {
    if (!level) {
        memcpy(found, tree->numbers.items + (size_t)node * GR_LEAF_SIZE,
               GR_LEAF_SIZE * sizeof *found);
        return found + tree->leaves.nodes.items[node].count;
    }
    for (uint32_t i = 0; i < tree->branches.nodes.items[node].count; i++)
        found = take_all(tree, level - 1, tree->lanes.items[node].children[i], found);
    return found;
}

// ---- Planes

typedef struct culling {
    const gr_sphere_tree *tree;
    const goral_plane *planes;
    // For each plane, the sides that meet at a box's innermost corner, and at its outermost.
    uint8_t inner[GR_MOST_PLANES][3], outer[GR_MOST_PLANES][3];
    gr_cull_counts counts;
} culling;

// As goral_plane_distance, to the bit.
GR_WIDE_INLINE gr_wide distance(const goral_plane *plane, gr_wide x, gr_wide y, gr_wide z) {
    return plane->normal.x * x + plane->normal.y * y + plane->normal.z * z - plane->offset;
}

GR_WIDE_INLINE gr_wide corner_distance(const goral_plane *plane, const gr_tree_branch *branch,
                                       const uint8_t *sides, uint32_t lane) {
    return distance(plane, gr_wide_load(&branch->sides[sides[0]][lane]),
                    gr_wide_load(&branch->sides[sides[1]][lane]),
                    gr_wide_load(&branch->sides[sides[2]][lane]));
}

GR_WIDE_INLINE uint32_t *cull_leaf(culling *c, uint32_t leaf, uint64_t planes, uint32_t *found) {
    uint32_t count = c->tree->leaves.nodes.items[leaf].count;
    uint32_t outside = 0;
    for (uint32_t lane = 0; lane < count; lane += GR_WIDTH) {
        gr_wide4 s = load_spheres(c->tree, leaf, lane);
        gr_mask beyond = {0};
        for (uint64_t left = planes; left; left &= left - 1)
            beyond |=
                GR_MASK(distance(&c->planes[__builtin_ctzll(left) / 8], s.x, s.y, s.z) < -s.w);
        outside |= gr_mask_bits(beyond) << lane;
    }
    c->counts.spheres_tested += count;
    return take_lanes(c->tree, leaf, ~outside & first_lanes(count), found);
}

// A child is tested only against the planes that its parent crosses.
static uint32_t *cull_branch(culling *c, uint32_t level, uint32_t node, uint64_t planes,
                             uint32_t *found) {
    const gr_tree_branch *branch = &c->tree->lanes.items[node];
    uint32_t count = c->tree->branches.nodes.items[node].count;
    uint32_t outside = 0;
    uint64_t crossing = 0;
    for (; planes; planes &= planes - 1) {
        uint32_t bit = (uint32_t)__builtin_ctzll(planes);
        uint32_t i = bit / 8;
        GR_UNROLL
        for (uint32_t lane = 0; lane < GR_BRANCH_SIZE; lane += GR_WIDTH) {
            gr_wide inner = corner_distance(&c->planes[i], branch, c->inner[i], lane);
            gr_wide outer = corner_distance(&c->planes[i], branch, c->outer[i], lane);
            outside |= gr_mask_bits(GR_MASK(inner < 0)) << lane;
            crossing |= (uint64_t)gr_mask_bits(GR_MASK(outer < 0)) << (bit + lane);
        }
    }
    c->counts.nodes_tested += count;
    for (uint32_t lanes = ~outside & first_lanes(count); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        uint32_t child = branch->children[lane];
        planes = crossing >> lane & EACH_PLANE;
        found = !planes     ? take_all(c->tree, level - 1, child, found)
                : level > 1 ? cull_branch(c, level - 1, child, planes, found)
                            : cull_leaf(c, child, planes, found);
    }
    return found;
}

static uint32_t cull(const gr_sphere_tree *tree, const goral_plane *planes, int32_t plane_count,
                     uint32_t *found, gr_cull_counts *counts) {
    culling c = {tree, planes, .counts = *counts};
    uint64_t all = 0;
    for (int32_t i = 0; i < plane_count; i++) {
        const float normal[] = {planes[i].normal.x, planes[i].normal.y, planes[i].normal.z};
        for (uint8_t axis = 0; axis < 3; axis++) {
            c.inner[i][axis] = normal[axis] < 0 ? axis : axis + 3;
            c.outer[i][axis] = normal[axis] < 0 ? axis + 3 : axis;
        }
        all |= (uint64_t)1 << 8 * i;
    }
    uint32_t count = (uint32_t)(cull_branch(&c, tree->height, tree->root, all, found) - found);
    *counts = c.counts;
    return count;
}

static uint64_t sweep(const goral_vec3 *centres, const float *radii, const goral_plane *planes,
                      int32_t plane_count) {
    uint64_t outside = 0;
    // Two wides at a time, which halves the loads of the planes.
    for (uint32_t lane = 0; lane < GR_SWEEP_SIZE; lane += 2 * GR_WIDTH) {
        gr_wide3 a = gr_wide_load3((const float *)(centres + lane));
        gr_wide3 b = gr_wide_load3((const float *)(centres + lane + GR_WIDTH));
        gr_wide nearest_a = gr_wide_splat(INFINITY), nearest_b = nearest_a;
        for (int32_t i = 0; i < plane_count; i++) {
            nearest_a = gr_wide_min(distance(&planes[i], a.x, a.y, a.z), nearest_a);
            nearest_b = gr_wide_min(distance(&planes[i], b.x, b.y, b.z), nearest_b);
        }
        gr_mask beyond_a = GR_MASK(nearest_a < -gr_wide_load(radii + lane));
        gr_mask beyond_b = GR_MASK(nearest_b < -gr_wide_load(radii + lane + GR_WIDTH));
        outside |= (uint64_t)(gr_mask_bits(beyond_a) | gr_mask_bits(beyond_b) << GR_WIDTH) << lane;
    }
    return outside;
}

// ---- A ray

typedef struct casting {
    const gr_sphere_tree *tree;
    goral_ray ray;
    float reach;
    float origin[3], inverse[3]; // of the direction; finite
} casting;

static uint32_t *along_leaf(const casting *c, uint32_t leaf, uint32_t *found) {
    goral_vec3 from = c->ray.origin;
    goral_vec3 way = c->ray.direction;
    uint32_t count = c->tree->leaves.nodes.items[leaf].count;
    uint32_t near = 0;
    for (uint32_t lane = 0; lane < count; lane += GR_WIDTH) {
        gr_wide4 s = load_spheres(c->tree, leaf, lane);
        gr_wide3 to = {s.x - from.x, s.y - from.y, s.z - from.z};
        gr_wide t = gr_wide_max(to.x * way.x + to.y * way.y + to.z * way.z, gr_wide_splat(0));
        gr_wide3 off = {to.x - t * way.x, to.y - t * way.y, to.z - t * way.z};
        gr_wide most = s.w + c->reach + t * RAY_ROUNDING;
        near |= gr_mask_bits(GR_MASK(off.x * off.x + off.y * off.y + off.z * off.z <= most * most))
                << lane;
    }
    return take_lanes(c->tree, leaf, near & first_lanes(count), found);
}

static uint32_t *along_branch(const casting *c, uint32_t level, uint32_t node, uint32_t *found) {
    const gr_tree_branch *branch = &c->tree->lanes.items[node];
    uint32_t met = 0;
    for (uint32_t lane = 0; lane < GR_BRANCH_SIZE; lane += GR_WIDTH) {
        gr_wide enter = gr_wide_splat(0);
        gr_wide leave = gr_wide_splat(INFINITY);
        GR_UNROLL
        for (size_t axis = 0; axis < 3; axis++) {
            gr_wide low = gr_wide_load(&branch->sides[axis][lane]) - c->origin[axis];
            gr_wide high = gr_wide_load(&branch->sides[3 + axis][lane]) - c->origin[axis];
            gr_wide a = (low - c->reach) * c->inverse[axis];
            gr_wide b = (high + c->reach) * c->inverse[axis];
            enter = gr_wide_max(gr_wide_min(a, b), enter);
            leave = gr_wide_min(gr_wide_max(a, b), leave);
        }
        met |= gr_mask_bits(GR_MASK(enter <= leave * (1 + RAY_ROUNDING))) << lane;
    }
    for (met &= first_lanes(c->tree->branches.nodes.items[node].count); met; met &= met - 1) {
        uint32_t child = branch->children[__builtin_ctz(met)];
        found = level > 1 ? along_branch(c, level - 1, child, found) : along_leaf(c, child, found);
    }
    return found;
}

static float inverse(float value) {
    const float steepest = 1e30f;
    return fabsf(value) > 1 / steepest ? 1 / value : steepest;
}

static uint32_t along(const gr_sphere_tree *tree, goral_ray ray, float reach, uint32_t *found) {
    casting c = {tree,
                 ray,
                 reach,
                 {ray.origin.x, ray.origin.y, ray.origin.z},
                 {inverse(ray.direction.x), inverse(ray.direction.y), inverse(ray.direction.z)}};
    return (uint32_t)(along_branch(&c, tree->height, tree->root, found) - found);
}

const gr_search_kernels GR_WIDE_NAME(gr_search) = {cull, along, sweep};

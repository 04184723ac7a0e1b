// Walks a static tree along a ray or between planes, the nearer child first.
#include "spatial/static_tree.h"

// A node that the query meets.
typedef struct stop {
    uint32_t node;
    uint32_t crossing; // a bit for each plane that it is not wholly inside
    double distance;
} stop;

typedef bool meeting(const void *query, const goral_aabb *box, stop *at);

static inline void walk(const gr_static_tree *tree, meeting *meets, const void *query,
                        gr_static_visitor visitor) {
    const gr_static_node *nodes = tree->nodes.items;
    stop waiting[GR_STATIC_DEEPEST];
    waiting[0] = (stop){.crossing = UINT32_MAX};
    for (int count = nodes && meets(query, &nodes->box, waiting); count;) {
        stop at = waiting[--count];
        const gr_static_node *node = &nodes[at.node];
        if (at.distance > visitor.limit)
            continue;
        for (uint32_t i = 0; i < node->count; i++)
            visitor.visit(visitor.context, tree->items.items[node->first + i], &visitor.limit);
        if (node->count)
            continue;
        stop children[] = {{node->first, at.crossing, 0}, {node->first + 1, at.crossing, 0}};
        const bool met[] = {meets(query, &nodes[node->first].box, &children[0]),
                            meets(query, &nodes[node->first + 1].box, &children[1])};
        int nearer = children[1].distance < children[0].distance;
        if (met[!nearer])
            waiting[count++] = children[!nearer];
        if (met[nearer])
            waiting[count++] = children[nearer];
    }
}

// ---- Rays

typedef struct slabs {
    const gr_static_ray *ray;
    double inverse[3];
} slabs;

// A ray that lies in a box's side gives NaN there, which neither comparison takes.
static inline bool ray_meets(const void *query, const goral_aabb *box, stop *at) {
    const slabs *s = query;
    const double low[] = {box->min.x, box->min.y, box->min.z};
    const double high[] = {box->max.x, box->max.y, box->max.z};
    double enter = s->ray->start, leave = DBL_MAX;
    for (int i = 0; i < 3; i++) {
        double a = (low[i] - s->ray->reach - s->ray->origin[i]) * s->inverse[i];
        double b = (high[i] + s->ray->reach - s->ray->origin[i]) * s->inverse[i];
        enter = GR_MAX(s->inverse[i] < 0 ? b : a, enter);
        leave = GR_MIN(s->inverse[i] < 0 ? a : b, leave);
    }
    at->distance = enter;
    return enter <= leave + fabs(leave) * 4 * DBL_EPSILON;
}

void gr_static_tree_along(const gr_static_tree *tree, const gr_static_ray *ray,
                          gr_static_visitor visitor) {
    const double *d = ray->direction;
    walk(tree, ray_meets, &(slabs){ray, {1 / d[0], 1 / d[1], 1 / d[2]}}, visitor);
}

// ---- Planes

typedef struct volume {
    const gr_static_plane *planes;
    int32_t count;
    gr_static_plane depth;
} volume;

static inline double least_value(const gr_static_plane *plane, goral_vec3 low, goral_vec3 high) {
    const double *n = plane->normal;
    return n[0] * (n[0] > 0 ? low.x : high.x) + n[1] * (n[1] > 0 ? low.y : high.y) +
           n[2] * (n[2] > 0 ? low.z : high.z) + plane->offset;
}

static inline bool volume_meets(const void *query, const goral_aabb *box, stop *at) {
    const volume *v = query;
    for (int32_t i = 0; i < v->count; i++) {
        if (!(at->crossing >> i & 1))
            continue;
        if (!(least_value(&v->planes[i], box->max, box->min) >= 0)) // the greatest
            return false;
        if (least_value(&v->planes[i], box->min, box->max) >= 0)
            at->crossing &= ~(1u << i);
    }
    at->distance = least_value(&v->depth, box->min, box->max);
    return true;
}

void gr_static_tree_within(const gr_static_tree *tree, const gr_static_plane *planes,
                           int32_t plane_count, gr_static_plane depth, gr_static_visitor visitor) {
    walk(tree, volume_meets, &(volume){planes, plane_count, depth}, visitor);
}

// Rays, casts and overlaps through both trees.
#include "physics/world.h"

typedef struct query {
    const gr_physics_state *s;
    goral_query_filter filter;
    gr_placed probe; // for a ray, only its position
    goral_vec3 way;
    gr_sweep sweep;
    bool is_ray, is_overlap, nearest_only;
    goral_touch *touches;
    int32_t capacity, count;
} query;

static bool precedes(const goral_touch *a, const goral_touch *b) {
    return a->distance != b->distance ? a->distance < b->distance
                                      : a->collider.index < b->collider.index;
}

// Keeps the first `capacity` of them in order.
static void keep(query *q, goral_touch touch) {
    int32_t at = GR_MIN(q->count, q->capacity);
    q->count++;
    for (; at > 0 && precedes(&touch, &q->touches[at - 1]); at--)
        if (at < q->capacity)
            q->touches[at] = q->touches[at - 1];
    if (at < q->capacity)
        q->touches[at] = touch;
}

static bool passes(const query *q, const gr_collider *collider) {
    const goral_query_filter *f = &q->filter;
    uint64_t own = collider->desc.filter.categories ? collider->desc.filter.categories : 1;
    return (!f->categories || f->categories & own) && (f->triggers || !collider->desc.trigger) &&
           !(collider->body && gr_slot_of_id(&q->s->body_ids, f->ignored) == collider->body) &&
           !(f->only_static && (gr_is_dynamic(&q->s->bodies.items[collider->body]) ||
                                q->s->bodies.items[collider->body].mover));
}

static void try_collider(void *context, uint32_t slot) {
    query *q = context;
    const gr_collider *collider = &q->s->colliders.items[slot];
    if (!passes(q, collider))
        return;
    gr_placed target = gr_collider_placed(q->s, collider);
    float share = q->sweep.limit;
    gr_gap gap;
    if (!(q->is_overlap ? gr_probe_gap(&target, &q->probe, 0, &gap)
          : q->is_ray   ? gr_probe_ray(&target, q->probe.frame.position, q->way, &share, &gap)
                        : gr_probe_cast(&target, &q->probe, NULL, q->way, &share, &gap)))
        return;
    goral_touch touch = {gr_body_id(q->s, collider->body),
                         gr_collider_id(q->s, slot),
                         q->s->bodies.items[collider->body].user,
                         gap.point,
                         gap.normal,
                         q->is_overlap ? gap.distance : share * v_length(q->way)};
    if (q->filter.accepts && !q->filter.accepts(&touch, q->filter.context))
        return;
    keep(q, touch);
    if (q->nearest_only)
        q->sweep.limit = share;
}

static bool read_probe(const goral_probe *probe, gr_placed *placed) {
    goral_vec3 center;
    if (!probe)
        return false;
    placed->frame = (gr_frame){probe->position, probe->rotation};
    if (!gr_check_place(&placed->frame, NULL) ||
        !gr_form_read(&probe->form, &placed->form, &center, NULL))
        return false;
    placed->frame.position = gr_frame_out(placed->frame, center);
    return placed->form.core != GR_CORE_SURFACE;
}

static int32_t run(query *q, const goral_physics *physics, const goral_query_filter *filter,
                   goral_touch *touches, int32_t capacity) {
    q->s = &physics->state;
    q->filter = filter ? *filter : (goral_query_filter){0};
    q->touches = touches;
    q->capacity = touches ? GR_MAX(capacity, 0) : 0;
    float length = v_length(q->way);
    if (!q->is_overlap &&
        !(length > 0 && length < INFINITY && gr_is_in_world(q->probe.frame.position)))
        return 0;
    if (length > 4 * GR_WORLD_REACH)
        q->way = v_scale(q->way, 4 * GR_WORLD_REACH / length);
    goral_aabb box = gr_box_grown(gr_form_bounds(&q->probe.form, q->probe.frame), 2 * GR_CAST_GAP);
    q->sweep = gr_sweep_of(box, q->way);
    for (int i = 0; i < 2; i++)
        if (q->is_overlap)
            gr_box_tree_overlap(&q->s->trees[i], box, try_collider, q);
        else
            gr_box_tree_sweep(&q->s->trees[i], &q->sweep, try_collider, q);
    return q->count;
}

int32_t goral_physics_ray_all(const goral_physics *physics, goral_vec3 origin, goral_vec3 way,
                              const goral_query_filter *filter, goral_touch *touches,
                              int32_t capacity) {
    query q = {.probe.frame.position = origin, .way = way, .is_ray = true};
    return run(&q, physics, filter, touches, capacity);
}

bool goral_physics_ray(const goral_physics *physics, goral_vec3 origin, goral_vec3 way,
                       const goral_query_filter *filter, goral_touch *touch) {
    query q = {.probe.frame.position = origin, .way = way, .is_ray = true, .nearest_only = true};
    return run(&q, physics, filter, touch, 1) > 0;
}

int32_t goral_physics_cast_all(const goral_physics *physics, const goral_probe *probe,
                               goral_vec3 way, const goral_query_filter *filter,
                               goral_touch *touches, int32_t capacity) {
    query q = {.way = way};
    return read_probe(probe, &q.probe) ? run(&q, physics, filter, touches, capacity) : 0;
}

bool goral_physics_cast(const goral_physics *physics, const goral_probe *probe, goral_vec3 way,
                        const goral_query_filter *filter, goral_touch *touch) {
    query q = {.way = way, .nearest_only = true};
    return read_probe(probe, &q.probe) && run(&q, physics, filter, touch, 1) > 0;
}

int32_t goral_physics_overlap(const goral_physics *physics, const goral_probe *probe,
                              const goral_query_filter *filter, goral_touch *touches,
                              int32_t capacity) {
    query q = {.is_overlap = true};
    return read_probe(probe, &q.probe) ? run(&q, physics, filter, touches, capacity) : 0;
}

// Casts and overlaps of a mover's capsule, which pass through one-way colliders from beneath.
#include "physics/feeling.h"

#include "physics/pairs.h"

#define PAST_EDGE 0.02f // metres, at which the ground beyond an edge is felt

typedef struct search {
    const gr_feeler *feeler;
    gr_placed probe;
    goral_vec3 way;
    gr_sweep sweep;
    gr_felt felt;
} search;

gr_feeler gr_feeler_of(const gr_physics_state *s, const gr_mover *mover) {
    const goral_mover_desc *d = &mover->desc;
    return (gr_feeler){s,
                       mover,
                       {GR_CORE_SEGMENT, d->radius + GR_SKIN, .half.y = d->height / 2 - d->radius},
                       .feet = s->bodies.items[mover->body].position};
}

// The skin is all above its feet, so that those are on the ground.
static search search_for(const gr_feeler *feeler) {
    goral_vec3 middle = v_add(feeler->feet, v_axis(1, feeler->mover->desc.height / 2 + GR_SKIN));
    return (search){feeler, {feeler->capsule, {middle, goral_quat_identity()}}, .felt.share = 1};
}

// Null if it does not stand in the way.
static const gr_collider *obstacle(const gr_feeler *feeler, uint32_t slot) {
    const gr_collider *collider = &feeler->s->colliders.items[slot];
    bool counts =
        collider->body != feeler->mover->body && !collider->desc.trigger &&
        !(feeler->ignored && collider->body == feeler->ignored) &&
        !(collider->desc.one_way && feeler->mover->drops) &&
        gr_filters_agree(collider->desc.filter, feeler->mover->desc.filter) &&
        !(collider->body && gr_are_kept_apart(feeler->s, collider->body, feeler->mover->body));
    return counts ? collider : NULL;
}

static void cast_at(void *context, uint32_t slot) {
    search *f = context;
    const gr_collider *collider = obstacle(f->feeler, slot);
    if (!collider)
        return;
    gr_placed target = gr_collider_placed(f->feeler->s, collider);
    gr_felt felt = {slot, .share = f->sweep.limit};
    if (!gr_probe_cast(&target, &f->probe, NULL, f->way, &felt.share, &felt.gap) ||
        (collider->desc.one_way &&
         (felt.gap.distance < -GR_SKIN || !gr_holds_up(target.frame.rotation, felt.gap.normal))))
        return;
    f->sweep.limit = felt.share;
    f->felt = felt;
}

gr_felt gr_feeler_go(gr_feeler *feeler, goral_vec3 way) {
    search f = search_for(feeler);
    if (v_square(way) < 1e-14f)
        return f.felt;
    f.way = way;
    f.sweep = gr_sweep_of(
        gr_box_grown(gr_form_bounds(&f.probe.form, f.probe.frame), 2 * GR_CAST_GAP), way);
    for (int i = 0; i < 2; i++)
        gr_box_tree_sweep(&feeler->s->trees[i], &f.sweep, cast_at, &f);
    feeler->feet = v_step(feeler->feet, way, f.felt.share);
    return f.felt;
}

// Whether a one-way collider was beneath its feet until the bodies moved in this step.
static bool has_risen_into(const gr_physics_state *s, const gr_collider *collider,
                           goral_quat rotation, const gr_gap *gap) {
    const gr_body *body = &s->bodies.items[collider->body];
    goral_vec3 velocity =
        v_add(body->velocity, v_cross(body->spin, v_sub(gap->point, body->center)));
    float rise = v_dot(velocity, gap->normal) * s->clock.seconds;
    return rise > 0 && -gap->distance <= rise + GR_SKIN && gr_holds_up(rotation, gap->normal);
}

static void measure(void *context, uint32_t slot) {
    search *f = context;
    const gr_collider *collider = obstacle(f->feeler, slot);
    if (!collider)
        return;
    gr_placed target = gr_collider_placed(f->feeler->s, collider);
    gr_gap gap;
    if (gr_probe_gap(&target, &f->probe, f->felt.gap.distance, &gap) &&
        (!collider->desc.one_way ||
         has_risen_into(f->feeler->s, collider, target.frame.rotation, &gap))) {
        f->felt.collider = slot;
        f->felt.gap = gap;
    }
}

gr_felt gr_feeler_overlap(const gr_feeler *feeler) {
    search f = search_for(feeler);
    f.felt.gap.distance = -GR_SKIN / 10;
    for (int i = 0; i < 2; i++)
        gr_box_tree_overlap(&feeler->s->trees[i], gr_form_bounds(&f.probe.form, f.probe.frame),
                            measure, &f);
    return f.felt;
}

goral_vec3 gr_feeler_footing(const gr_feeler *feeler, const gr_felt *felt) {
    goral_vec3 normal = felt->gap.normal, inward = v_unit((goral_vec3){-normal.x, 0, -normal.z});
    if (normal.y <= 0 || v_is_zero(inward))
        return normal;
    gr_placed target = gr_collider_placed(feeler->s, &feeler->s->colliders.items[felt->collider]);
    goral_vec3 above = v_add(v_step(felt->gap.point, inward, PAST_EDGE), v_axis(1, 2 * PAST_EDGE));
    float share = 1;
    gr_gap top;
    return gr_probe_ray(&target, above, v_axis(1, -4 * PAST_EDGE), &share, &top) && share > 0 &&
                   top.normal.y > normal.y
               ? top.normal
               : normal;
}

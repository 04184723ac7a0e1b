// A constraint is made as its part comes loose, round the pose of that moment, so that nothing
// snaps however the animation has bent or stretched it.
#include "character/ragdoll/members.h"

#include "character/measures.h"

#define GRAVITY 9.81f
#define USUAL_FRICTION 0.8f
// Torques, as multiples of that which holds a part and all beneath it out level.
#define MUSCLE 6.0f
#define STICTION 0.05f
#define SETTING 0.5f // in place of that, once it has all but stopped

#define STIFFNESS 22.0f // hertz, for a person
#define SPIN_DAMPING 0.8f
#define CLASH 0.005f // of its size: an overlap that would push two parts apart visibly

static float mass_of(const goral_ragdoll *r) {
    float scale = r->state.scale;
    return r->desc.mass > 0 ? r->desc.mass : r->anatomy->mass * scale * scale * scale;
}

static goral_collider_desc collider_of(const goral_ragdoll *r, int32_t i) {
    const gr_segment *part = &r->anatomy->parts[i];
    float scale = r->state.scale, girth = scale * r->tunings[i].thickness;
    goral_form form = {part->form.shape, v_mul(part->form.size, (goral_vec3){girth, scale, girth}),
                       part->form.radius * girth,
                       .height = GR_MAX(part->form.height * scale, 2 * part->form.radius * girth)};
    return (goral_collider_desc){form, v_scale(part->place.position, scale), part->place.rotation,
                                 .friction =
                                     GORAL_SET(gr_value_or(r->desc.friction, USUAL_FRICTION)),
                                 .filter = r->desc.filter};
}

bool gr_members_create(goral_ragdoll *r) {
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        gr_member *m = &r->members[i];
        goral_collider_desc collider = collider_of(r, i);
        m->body = goral_body_create(r->physics,
                                    &(goral_body_desc){GORAL_BODY_KINEMATIC, m->shown.position,
                                                       m->shown.rotation, .user = r->user});
        if (!m->body.index || !goral_collider_create(r->physics, m->body, &collider).index)
            return false;
    }
    return gr_members_refit(r) && gr_members_arrange(r, true);
}

void gr_members_destroy(goral_ragdoll *r) {
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        goral_body_destroy(r->physics, r->members[i].body);
        r->members[i] = (gr_member){0};
    }
    r->state = (gr_doll_state){r->state.mode, .upright_mode = r->state.upright_mode};
}

bool gr_members_refit(goral_ragdoll *r) {
    bool whole = true;
    for (int32_t i = 0; whole && i < r->anatomy->count; i++) {
        goral_collider id;
        goral_collider_desc collider = collider_of(r, i);
        goral_body_desc body = goral_body_describe(r->physics, r->members[i].body);
        body.mass =
            r->tunings[i].mass > 0 ? r->tunings[i].mass : r->anatomy->parts[i].share * mass_of(r);
        body.angular_damping = SPIN_DAMPING / gr_doll_tempo(r);
        whole = goral_body_colliders(r->physics, r->members[i].body, &id, 1) &&
                goral_collider_set(r->physics, id, &collider) &&
                goral_body_set(r->physics, r->members[i].body, &body);
    }
    return whole;
}

// A pull with no drive does nothing but keep two bodies from colliding.
static goral_constraint excuse(const goral_ragdoll *r, goral_body a, goral_body b) {
    return goral_constraint_create(r->physics, a, b,
                                   &(goral_constraint_desc){.kind = GORAL_CONSTRAINT_PULL});
}

static bool ignore(goral_ragdoll *r, int32_t place, goral_body body) {
    goral_body *known = &r->state.own[place];
    if (body.index && !goral_body_exists(r->physics, body))
        body = (goral_body){0};
    if (body.index == known->index && body.generation == known->generation)
        return true;
    for (gr_member *m = r->members; m < r->members + r->anatomy->count; m++) {
        goral_constraint_destroy(r->physics, m->to_own[place]);
        m->to_own[place] = body.index ? excuse(r, m->body, body) : (goral_constraint){0};
        if (body.index && !m->to_own[place].index)
            return false;
    }
    *known = body;
    return true;
}

bool gr_members_ignore(goral_ragdoll *r, const goral_ragdoll_step *step) {
    bool whole = ignore(r, 0, step->owner);
    for (int32_t i = 0; whole && i + 1 < GR_MOST_OWN_BODIES; i++)
        whole = ignore(r, i + 1, i < step->worn_count ? step->worn[i] : (goral_body){0});
    return whole;
}

static int32_t part_with(const goral_ragdoll *r, goral_body body) {
    for (int32_t i = 0; body.index && i < r->anatomy->count; i++)
        if (r->members[i].body.index == body.index)
            return i;
    return -1;
}

bool gr_is_member(const goral_ragdoll *r, goral_body body) {
    return part_with(r, body) >= 0;
}

bool gr_is_not_member(const goral_touch *touch, void *ragdoll) {
    const goral_ragdoll *r = ragdoll;
    for (int32_t i = 0; touch->body.index && i < GR_MOST_OWN_BODIES; i++)
        if (r->state.own[i].index == touch->body.index)
            return false;
    return !gr_is_member(r, touch->body);
}

// ---- Coming loose

bool gr_member_is_free(const goral_ragdoll *r, int32_t part) {
    return r->state.phase == GR_DOLL_UP
               ? part && (r->state.mode == GORAL_RAGDOLL_POWERED || r->tunings[part].is_loose ||
                          r->members[part].daze > 0)
               : r->state.phase != GR_DOLL_RISING;
}

// About the axis, of a turn from rest.
static float twist_of(goral_quat turn, goral_vec3 axis) {
    goral_vec3 along = v_scale(axis, v_dot((goral_vec3){turn.x, turn.y, turn.z}, axis));
    return v_dot(q_turn((goral_quat){along.x, along.y, along.z, turn.w}), axis);
}

static bool join(goral_ragdoll *r, int32_t i) {
    const gr_segment *part = &r->anatomy->parts[i];
    const gr_mobility *m = &part->mobility;
    const gr_tuning *t = &r->tunings[i];
    gr_member *own = &r->members[i];
    gr_frame now = gr_frame_seen(r->members[part->parent].shown, own->shown);
    goral_quat turn = q_mul(q_inverse(m->middle), now.rotation);
    float twist = twist_of(turn, m->axis);
    float swing = v_length(q_turn(goral_quat_between(m->axis, q_rotate(turn, m->axis))));
    own->rest = m->middle;
    // A hinge keeps the twist that the animation gave it, and bends in the same plane as before.
    if (m->kind == GORAL_CONSTRAINT_HINGE) {
        turn = gr_twist(m->axis, part->bone, q_rotate(now.rotation, part->bone));
        twist = twist_of(turn, m->axis);
        own->rest = goral_quat_normalize(q_mul(q_inverse(turn), now.rotation));
    }
    goral_constraint_desc desc = {
        m->kind,
        .axis = m->kind == GORAL_CONSTRAINT_HINGE ? q_unrotate(own->rest, m->axis) : m->axis,
        GORAL_SET(now.position),
        GORAL_SET(own->rest),
        GORAL_SET(GR_MIN(t->lower, twist)),
        GORAL_SET(GR_MAX(t->upper, twist)),
        {m->kind == GORAL_CONSTRAINT_BALL, gr_clamp(swing, t->cone, GORAL_PI)}};
    own->joint =
        goral_constraint_create(r->physics, own->body, r->members[part->parent].body, &desc);
    return own->joint.index;
}

// It is put where it was last shown, and goes as it went then.
static bool seat(goral_ragdoll *r, int32_t i, bool is_dynamic) {
    const gr_segment *part = &r->anatomy->parts[i];
    gr_member *m = &r->members[i];
    goral_constraint_destroy(r->physics, m->joint);
    m->joint = (goral_constraint){0};
    goral_body_desc body = goral_body_describe(r->physics, m->body);
    goral_vec3 center = v_scale(part->place.position, r->state.scale);
    float rate = 1 / r->state.seconds;
    body.type = is_dynamic ? GORAL_BODY_DYNAMIC : GORAL_BODY_KINEMATIC;
    body.position = m->shown.position;
    body.rotation = m->shown.rotation;
    body.velocity =
        v_scale(v_sub(gr_frame_out(m->shown, center), gr_frame_out(m->before, center)), rate);
    body.angular_velocity =
        v_scale(q_turn(q_mul(m->shown.rotation, q_inverse(m->before.rotation))), rate);
    body.asleep = false;
    // An animated foot would trample whatever it stands on.
    body.disabled = part->is_foot && !is_dynamic;
    m->is_dynamic = is_dynamic;
    m->give = is_dynamic;
    return goral_body_set(r->physics, m->body, &body) && (!is_dynamic || !i || join(r, i));
}

static bool excuse_clashes(goral_ragdoll *r, int32_t i) {
    goral_collider_desc c = collider_of(r, i);
    gr_frame at = gr_frame_then(gr_member_frame(r, i), (gr_frame){c.position, c.rotation});
    goral_touch touches[GR_MOST_RAGDOLL_PARTS];
    int32_t count =
        goral_physics_overlap(r->physics, &(goral_probe){c.form, at.position, at.rotation}, NULL,
                              touches, GR_COUNT_OF(touches));
    for (int32_t k = 0; k < GR_MIN(count, GR_MOST_RAGDOLL_PARTS); k++) {
        int32_t other = part_with(r, touches[k].body);
        if (other < 0 || other >= i || other == r->anatomy->parts[i].parent ||
            touches[k].distance > -CLASH * gr_doll_unit(r) ||
            !(r->members[i].is_dynamic || r->members[other].is_dynamic) ||
            r->state.excuse_count == GR_MOST_EXCUSES)
            continue;
        goral_constraint made = excuse(r, r->members[i].body, touches[k].body);
        if (!made.index)
            return false;
        r->state.excuses[r->state.excuse_count++] = made;
    }
    return true;
}

bool gr_members_arrange(goral_ragdoll *r, bool afresh) {
    bool whole = true, has_changed = false;
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        const gr_member *m = &r->members[i];
        bool is_dynamic = gr_member_is_free(r, i) ||
                          (r->state.phase == GR_DOLL_UP && i &&
                           (m->give > 0 || r->members[r->anatomy->parts[i].parent].is_dynamic));
        if (!afresh && is_dynamic == (m->is_dynamic != 0))
            continue;
        whole &= seat(r, i, is_dynamic);
        has_changed = true;
    }
    if (!has_changed)
        return true;
    r->state.is_slack = false;
    while (r->state.excuse_count) {
        goral_constraint *last = &r->state.excuses[--r->state.excuse_count];
        goral_constraint_destroy(r->physics, *last);
        *last = (goral_constraint){0};
    }
    for (int32_t i = 1; i < r->anatomy->count; i++)
        whole &= excuse_clashes(r, i);
    return whole;
}

// ---- Each step

static void drive(const goral_ragdoll *r, int32_t i) {
    const gr_member *m = &r->members[i];
    const gr_segment *part = &r->anatomy->parts[i];
    float load = GRAVITY * mass_of(r) * part->load * r->state.scale;
    float strength = r->state.mode == GORAL_RAGDOLL_LIMP || r->state.phase == GR_DOLL_READY
                         ? 0
                         : r->tunings[i].strength;
    if (m->daze > 0)
        strength *= gr_squared(gr_ramp(m->daze / m->whole_daze, 0.8f, 0));
    goral_drive motor = {
        .strength = load * ((gr_doll_has_set(r) ? SETTING : STICTION) + MUSCLE * strength)};
    if (strength > 0) {
        goral_quat turn = q_mul(m->wanted, q_inverse(m->rest));
        motor.hertz = STIFFNESS * sqrtf(strength) / gr_doll_tempo(r);
        motor.rotation = turn;
        motor.angular_velocity = m->wanted_spin;
        motor.target = twist_of(turn, part->mobility.axis);
        motor.speed = v_dot(m->wanted_spin, part->mobility.axis);
    }
    goral_constraint_set_drive(r->physics, m->joint, &motor);
}

void gr_members_drive(goral_ragdoll *r) {
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        const gr_member *m = &r->members[i];
        if (m->joint.index && !r->state.is_slack)
            drive(r, i);
        // The next pose is not known yet, so it is taken to go on as it has.
        if (!m->is_dynamic)
            goral_body_move_to(
                r->physics, m->body, goral_vec3_lerp(m->before.position, m->shown.position, 2),
                q_mul(q_mul(m->shown.rotation, q_inverse(m->before.rotation)), m->shown.rotation),
                r->state.seconds);
    }
    // From then on it is left alone, and may sleep.
    r->state.is_slack = r->state.mode == GORAL_RAGDOLL_LIMP;
}

void gr_members_sleep(const goral_ragdoll *r) {
    for (const gr_member *m = r->members; m < r->members + r->anatomy->count; m++) {
        goral_body_desc body = goral_body_describe(r->physics, m->body);
        if (body.asleep)
            continue;
        body.asleep = true;
        body.velocity = body.angular_velocity = (goral_vec3){0};
        goral_body_set(r->physics, m->body, &body);
    }
}

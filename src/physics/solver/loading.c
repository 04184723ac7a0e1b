// Takes constraints from their descriptors into the lanes of a batch.
#include "physics/solver/batches.h"

#define UNBOUNDED 1e9f
#define TIRELESS 1e18f // an impulse

gr_softness gr_softness_of(float hertz, float damping_ratio, float substep) {
    float omega = 2 * GORAL_PI * hertz, stiffness = 2 * damping_ratio + substep * omega;
    float share = substep * omega * stiffness;
    return (gr_softness){omega / stiffness, share / (1 + share)};
}

static void put(gr_row *rows, size_t lane, const void *floats, size_t size) {
    for (size_t i = 0; i < size / sizeof(float); i++)
        memcpy(&rows[i][lane], (const char *)floats + i * sizeof(float), sizeof(float));
}

#define PUT(rows, value) put(rows, lane, &(value), sizeof(value))

static void load_drive(const gr_solving *solving, gr_joint_batch *j, size_t lane,
                       const gr_constraint *c, goral_quat other) {
    const goral_drive *drive = &c->desc.drive;
    const gr_softness rigid = {0, 1};
    bool is_weld = c->desc.kind == GORAL_CONSTRAINT_WELD,
         is_ball = c->desc.kind == GORAL_CONSTRAINT_BALL;
    bool is_driven = !is_weld && (drive->hertz > 0 || drive->strength > 0);
    gr_softness spring =
        drive->hertz > 0
            ? gr_softness_of(drive->hertz, gr_value_or(drive->damping_ratio, 1), solving->substep)
            : rigid;
    bool is_soft = is_weld && drive->hertz > 0;
    PUT(j->drive_softness, spring);
    put(j->lock_softness[0], lane, is_soft ? &spring : &solving->joint, sizeof spring);
    put(j->lock_softness[1], lane, is_soft ? &spring : &rigid, sizeof spring);
    j->strength[lane] = !is_driven            ? 0
                        : drive->strength > 0 ? drive->strength * solving->substep
                                              : TIRELESS;
    j->flags[0] += is_driven;
    goral_quat target = {.x = drive->target};
    goral_vec3 speed = {c->desc.kind == GORAL_CONSTRAINT_PULL ? 0 : drive->speed, 0, 0};
    if (is_ball && is_driven) {
        target = q_mul(q_inverse(c->frames[0]), q_mul(drive->rotation, c->frames[0]));
        speed = q_rotate(other, drive->angular_velocity);
    }
    PUT(j->target, target);
    PUT(j->speed, speed);
    gr_joint_shape shape = gr_joint_shape_of(c->desc.kind);
    for (int i = 0; i < GR_CONSTRAINT_ROWS; i++) {
        bool is_idle = !is_driven && i >= shape.locks && i < shape.locks + shape.drives;
        j->freedoms[i].impulse[lane] = is_idle ? 0 : c->impulses[i];
        j->freedoms[i].total[lane] = 0;
    }
}

static void load(const gr_solving *solving, gr_joint_batch *j, size_t lane,
                 const gr_constraint *c) {
    const gr_body *bodies[2];
    for (int side = 0; side < 2; side++) {
        const gr_body *body = bodies[side] = &solving->state->bodies.items[c->ends.owners[side]];
        goral_vec3 anchor =
            q_rotate(body->rotation,
                     v_sub(side ? c->desc.anchor : c->desc.other_anchor.value, body->local_center));
        goral_quat frame = q_mul(body->rotation, c->frames[side]);
        j->seats[side][lane] = solving->plan->seat_of.items[c->ends.owners[side]];
        PUT(j->yields[side].mass, body->inverse_mass);
        PUT(j->yields[side].inertia, body->inverse_inertia);
        PUT(j->anchors[side], anchor);
        PUT(j->frames[side], frame);
    }
    goral_vec3 offset = v_sub(bodies[1]->center, bodies[0]->center);
    PUT(j->offset, offset);
    j->lower[0][lane] = gr_value_or(c->desc.lower, -UNBOUNDED);
    j->upper[0][lane] = gr_value_or(c->desc.upper, UNBOUNDED);
    j->lower[1][lane] = -UNBOUNDED;
    j->upper[1][lane] = gr_value_or(c->desc.cone, UNBOUNDED);
    j->middle[lane] = gr_middle_angle(&c->desc);
    load_drive(solving, j, lane, c, bodies[0]->rotation);
}

void gr_joints_load(const gr_solving *solving, uint32_t batch) {
    const gr_plan *plan = solving->plan;
    gr_joint_batch *j = (gr_joint_batch *)(plan->rows + plan->batches.items[batch].offset);
    j->flags[0] = 0;
    for (size_t lane = 0; lane < GR_LANES; lane++) {
        static const gr_constraint nothing = {.frames = {{.w = 1}, {.w = 1}}};
        uint32_t item = plan->lanes.items[(size_t)batch * GR_LANES + lane];
        load(solving, j, lane,
             item == GR_NO_ITEM ? &nothing : &solving->state->constraints.items[item]);
    }
}

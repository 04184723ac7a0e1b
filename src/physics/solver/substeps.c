// The soft step (Catto, "Solver2D", 2024): collide once, and then in each substep accelerate, solve
// as stiff springs, move, and solve again with no springs to take out the speed that they gave.
#include "physics/solver/substeps.h"

#include "base/jobs.h"
#include "physics/mass.h"
#include "physics/solver/batches.h"

enum {
    BATCHES_IN_A_TASK = 16,
    SEAT_BATCHES_IN_A_TASK = 64,
};

// Each stiffness is a frequency, as a share of the rate of substeps, and each damping is a ratio. A
// tall stack rings for ever from a stiffness of 0.25, and leans over with a damping of 10.
#define CONTACT_STIFFNESS 0.18f
#define GROUND_STIFFNESS 0.25f
#define CONTACT_DAMPING 3.5f
#define JOINT_STIFFNESS 0.25f
#define JOINT_DAMPING 1.0f
#define MOST_TURN (GORAL_PI / 4) // in a substep

typedef struct run {
    gr_solving solving;
    const goral_jobs *jobs;
    const gr_batch_kernels *contacts, *joints;
    const gr_seat_kernels *seats;
    gr_pass pass;
    uint32_t first; // batch of the stage
} run;

static void seat_some(void *data, uint32_t first, uint32_t end) {
    const gr_solving *solving = data;
    const gr_plan *plan = solving->plan;
    float h = solving->substep;
    for (uint32_t seat = first * GR_LANES; seat < end * GR_LANES; seat++) {
        const gr_body *body = &solving->state->bodies.items[plan->seated.items[seat]];
        gr_pull pull = {.keep = {v_all(1), .spin = v_all(1)}};
        goral_vec3 spin = body->spin;
        if (gr_is_dynamic(body)) {
            goral_vec3 gravity =
                gr_unfrozen(solving->state->clock.settings.gravity.value, body->frozen_position);
            pull.gain.velocity = v_scale(
                v_step(v_mul(body->force, body->inverse_mass), gravity, body->gravity_scale), h);
            pull.gain.spin = v_scale(gr_tensor_times(&body->inverse_inertia, body->torque), h);
            pull.keep.velocity = v_all(1 / (1 + h * body->linear_damping));
            pull.keep.spin = v_all(1 / (1 + h * body->angular_damping));
        }
        if (v_square(spin) * h * h > MOST_TURN * MOST_TURN)
            spin = v_scale(spin, MOST_TURN / (h * v_length(spin)));
        pull.free.velocity = v_mul(v_add(body->velocity, pull.gain.velocity), pull.keep.velocity);
        pull.free.spin = v_mul(v_add(spin, pull.gain.spin), pull.keep.spin);
        plan->pulls[seat] = pull;
        plan->speeds[seat] = pull.free;
        plan->shifts[seat] = (gr_shift){.rotation.w = 1};
    }
}

static void accelerate_some(void *data, uint32_t first, uint32_t end) {
    const run *r = data;
    r->seats->accelerate(&r->solving, first, end);
}

static void move_some(void *data, uint32_t first, uint32_t end) {
    const run *r = data;
    r->seats->move(&r->solving, first, end);
}

static void pass_over_some(void *data, uint32_t first, uint32_t end) {
    const run *r = data;
    for (uint32_t i = r->first + first; i < r->first + end; i++) {
        const gr_batch_kernels *kernels =
            r->solving.plan->batches.items[i].is_joint ? r->joints : r->contacts;
        if (kernels->passes[r->pass])
            kernels->passes[r->pass](&r->solving, i);
    }
}

// Stage by stage even where there is no need, so that a thread has the same batches in every pass.
static void pass_over_all(run *r, gr_pass pass) {
    const gr_index_array *stages = &r->solving.plan->stages;
    r->pass = pass;
    r->first = 0;
    for (uint32_t i = 0; i < stages->count; r->first = stages->items[i++])
        gr_jobs_spread(r->jobs, stages->items[i] - r->first, BATCHES_IN_A_TASK, pass_over_some, r);
}

void gr_solve(const gr_plan *plan, const gr_physics_state *s, const goral_jobs *jobs) {
    int32_t substeps = s->clock.settings.substeps;
    float h = s->clock.seconds / (float)substeps;
    run r = {
        {plan,
         s,
         h,
         {gr_softness_of(CONTACT_STIFFNESS / h, CONTACT_DAMPING, h),
          gr_softness_of(GROUND_STIFFNESS / h, CONTACT_DAMPING, h)},
         gr_softness_of(JOINT_STIFFNESS / h, JOINT_DAMPING, h)},
        jobs,
        GR_WIDE_PICK(gr_contact_kernels, plan->simd),
        GR_WIDE_PICK(gr_joint_kernels, plan->simd),
        .seats = GR_WIDE_PICK(gr_seat_math, plan->simd),
    };
    uint32_t seats = plan->seated.count / GR_LANES;
    gr_jobs_spread(jobs, seats, SEAT_BATCHES_IN_A_TASK / 4, seat_some, &r.solving);
    pass_over_all(&r, GR_PREPARE);
    pass_over_all(&r, GR_WARM);
    for (int32_t i = 0; i < substeps; i++) {
        if (i > 0)
            gr_jobs_spread(jobs, seats, SEAT_BATCHES_IN_A_TASK, accelerate_some, &r);
        pass_over_all(&r, GR_PUSH);
        gr_jobs_spread(jobs, seats, SEAT_BATCHES_IN_A_TASK, move_some, &r);
        pass_over_all(&r, GR_RELAX);
    }
    if (s->clock.bouncy_count)
        pass_over_all(&r, GR_BOUNCE);
    pass_over_all(&r, GR_STORE);
}

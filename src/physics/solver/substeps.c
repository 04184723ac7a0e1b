// The soft step (Catto, "Solver2D", 2024): collide once, and then in each substep accelerate, solve
// as stiff springs, move, and solve again with no springs to take out the speed that they gave.
#include "physics/solver/substeps.h"

#include "base/jobs.h"
#include "physics/mass.h"
#include "physics/solver/batches.h"

enum {
    BATCHES_TO_SHARE = 32, // in a stage; fewer are solved sooner than they are handed out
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

typedef struct sweep {
    gr_solving solving;
    const goral_jobs *jobs;
    const gr_batch_kernels *contacts, *joints;
    const gr_seat_kernels *seats;
    gr_pass passes[2]; // each batch has both while it is at hand; the second may be GR_PASSES
    uint32_t first;    // of the stage's runs
} sweep;

// Neighbouring seats' bodies lie far apart.
static inline void ask_for(const gr_body *body) {
    __builtin_prefetch(&body->velocity);
    __builtin_prefetch(&body->inverse_inertia);
    __builtin_prefetch(&body->force);
    __builtin_prefetch(&body->gravity_scale);
}

static void seat_some(void *data, uint32_t first, uint32_t end) {
    const gr_solving *solving = data;
    const gr_plan *plan = solving->plan;
    float h = solving->substep;
    for (uint32_t seat = first * GR_LANES; seat < end * GR_LANES; seat++) {
        const gr_body *bodies = solving->state->bodies.items;
        const gr_body *body = &bodies[plan->seated.items[seat]];
        if (seat + GR_LANES < end * GR_LANES)
            ask_for(&bodies[plan->seated.items[seat + GR_LANES]]);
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
    const sweep *r = data;
    r->seats->accelerate(&r->solving, first, end);
}

static void move_some(void *data, uint32_t first, uint32_t end) {
    const sweep *r = data;
    r->seats->move(&r->solving, first, end);
}

static uint32_t first_batch_of(const gr_plan *plan, uint32_t run) {
    return run ? plan->runs.items[run - 1] : 0;
}

static void pass_over_some(void *data, uint32_t first, uint32_t end) {
    const sweep *r = data;
    const gr_plan *plan = r->solving.plan;
    uint32_t last = first_batch_of(plan, r->first + end);
    for (uint32_t i = first_batch_of(plan, r->first + first); i < last; i++) {
        const gr_batch_kernels *kernels = plan->batches.items[i].is_joint ? r->joints : r->contacts;
        for (int k = 0; k < 2; k++)
            if (r->passes[k] != GR_PASSES && kernels->passes[r->passes[k]])
                kernels->passes[r->passes[k]](&r->solving, i);
    }
}

static void pass_over_all(sweep *r, gr_pass pass, gr_pass then) {
    const gr_plan *plan = r->solving.plan;
    r->passes[0] = pass;
    r->passes[1] = then;
    r->first = 0;
    for (uint32_t i = 0; i < plan->stages.count; r->first = plan->stages.items[i++]) {
        uint32_t end = plan->stages.items[i];
        if (first_batch_of(plan, end) - first_batch_of(plan, r->first) < BATCHES_TO_SHARE)
            pass_over_some(r, 0, end - r->first);
        else
            gr_jobs_spread(r->jobs, end - r->first, 1, pass_over_some, r);
    }
}

void gr_solve(const gr_plan *plan, const gr_physics_state *s, const goral_jobs *jobs) {
    int32_t substeps = s->clock.settings.substeps;
    float h = s->clock.seconds / (float)substeps;
    sweep r = {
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
    pass_over_all(&r, GR_PREPARE, GR_WARM);
    for (int32_t i = 0; i < substeps; i++) {
        if (i > 0)
            gr_jobs_spread(jobs, seats, SEAT_BATCHES_IN_A_TASK, accelerate_some, &r);
        pass_over_all(&r, GR_PUSH, GR_PASSES);
        gr_jobs_spread(jobs, seats, SEAT_BATCHES_IN_A_TASK, move_some, &r);
        bool is_last = i == substeps - 1 && !s->clock.bouncy_count;
        pass_over_all(&r, GR_RELAX, is_last ? GR_STORE : GR_PASSES);
    }
    if (s->clock.bouncy_count)
        pass_over_all(&r, GR_BOUNCE, GR_STORE);
}

// A mover's step: it rides its ground, gets out of what has come into it, slides along its way,
// tries a step up if that is barred, and then rises, falls or keeps to the ground.
#include "physics/bodies.h"
#include "physics/feeling.h"
#include "physics/mass.h"
#include "physics/mover.h"
#include "physics/sleep.h"

enum {
    MOST_SLIDES = 5,
    MOST_ESCAPES = 4,
};

#define CEILING (-0.5f)   // the Y of a normal that stops a jump
#define DROP 0.05f        // metres by which it sinks into a one-way collider, to be passing it
#define MOST_BURDEN 10.0f // times a body's own mass, with which it is weighed on
#define SEAM 5e-3f        // by which a normal's Y may be less where two triangles of a slope meet
#define LIFT_OFF 1e-3f    // a sine, at which it leaves a surface, so that it does not meet it again

typedef struct walker {
    goral_physics *physics;
    gr_mover *mover;
    gr_feeler feeler;
    float seconds;
    float least_rise; // the Y of the steepest normal that it can stand on
    gr_felt wall;
} walker;

static goral_vec3 flat(goral_vec3 v) {
    return (goral_vec3){v.x, 0, v.z};
}

static goral_vec3 allowed(const walker *w, goral_vec3 v) {
    return gr_unfrozen(v, w->mover->desc.freeze_position);
}

static uint32_t body_of(const walker *w, uint32_t collider) {
    return w->physics->state.colliders.items[collider].body;
}

// What it goes on with along a surface, or along the crease between that and the last.
static goral_vec3 deflect(goral_vec3 way, goral_vec3 normal, goral_vec3 last) {
    goral_vec3 along = v_across(way, normal);
    if (v_dot(along, last) >= 0)
        return v_step(along, normal, LIFT_OFF * v_length(along));
    goral_vec3 crease = v_unit(v_cross(normal, last));
    return v_scale(crease, v_dot(way, crease));
}

// Up a slope it keeps its speed over the map. What is too steep is an upright wall.
static gr_felt slide(walker *w, goral_vec3 way) {
    gr_felt wall = {0};
    goral_vec3 last = {0}, wish = flat(way);
    for (int i = 0; i < MOST_SLIDES; i++) {
        gr_felt felt = gr_feeler_go(&w->feeler, way);
        if (!felt.collider)
            break;
        goral_vec3 normal = felt.gap.normal;
        way = flat(v_scale(way, 1 - felt.share));
        if (normal.y >= w->least_rise) {
            way.y = LIFT_OFF * v_length(way) - v_dot(way, normal) / normal.y;
            continue;
        }
        wall = felt;
        normal = v_unit(allowed(w, flat(normal)));
        way = deflect(way, normal, last);
        last = normal;
        if (v_is_zero(normal) || v_dot(way, wish) <= 0)
            break;
    }
    return wall;
}

static bool is_ground(const walker *w, const gr_felt *felt) {
    return felt->collider && (felt->gap.normal.y >= w->least_rise ||
                              gr_feeler_footing(&w->feeler, felt).y >= w->least_rise);
}

// Up, along and down. It counts if that goes further, and ends on ground that is not too high.
static void try_step(walker *w, goral_vec3 from, float floor, goral_vec3 way) {
    goral_vec3 barred = w->feeler.feet;
    float height = w->mover->desc.step_height.value;
    w->feeler.feet = from;
    gr_feeler_go(&w->feeler, v_axis(1, height));
    gr_felt wall = slide(w, way);
    gr_felt landing = gr_feeler_go(&w->feeler, v_axis(1, from.y - w->feeler.feet.y - GR_SKIN));
    if (is_ground(w, &landing) && landing.gap.point.y <= floor + height + GR_SKIN &&
        v_dot(flat(v_sub(w->feeler.feet, barred)), v_unit(way)) > v_length(way) / 10)
        w->wall = wall;
    else
        w->feeler.feet = barred;
}

// Gives the ground that it came to, if any.
static gr_felt rise_or_fall(walker *w, float height) {
    goral_vec3 way = allowed(w, v_axis(1, height)), last = {0};
    for (int i = 0; i < MOST_SLIDES; i++) {
        gr_felt felt = gr_feeler_go(&w->feeler, way);
        if (!felt.collider)
            break;
        if (height > 0 && felt.gap.normal.y < CEILING) {
            w->mover->state.hit_ceiling = true;
            break;
        }
        goral_vec3 normal = v_unit(allowed(w, felt.gap.normal));
        way = deflect(v_scale(way, 1 - felt.share), normal, last);
        // Wedged between two steep faces, it stands too, or it could never jump out.
        if (height < 0 &&
            (is_ground(w, &felt) || (i > 0 && way.y > height / 20 * (1 - felt.share))))
            return felt;
        last = normal;
    }
    return (gr_felt){0};
}

static gr_felt keep_to_ground(walker *w, float reach) {
    goral_vec3 from = w->feeler.feet;
    gr_felt felt = gr_feeler_go(&w->feeler, allowed(w, v_axis(1, -reach)));
    if (is_ground(w, &felt))
        return felt;
    w->feeler.feet = from;
    return (gr_felt){0};
}

static void be_carried(walker *w, goral_vec3 way) {
    gr_feeler_go(&w->feeler, v_axis(1, way.y));
    slide(w, flat(way));
}

static void ride(walker *w) {
    const gr_physics_state *s = &w->physics->state;
    gr_mover *m = w->mover;
    uint32_t ground = gr_slot_of_id(&s->collider_ids, m->state.ground);
    if (!ground || !s->colliders.items[ground].leaf)
        return;
    const gr_body *body = &s->bodies.items[body_of(w, ground)];
    goral_vec3 way = {0};
    // What is static only ever jumps, and takes nothing with it.
    if (body->type != GORAL_BODY_STATIC)
        way = allowed(w, v_sub(gr_frame_out(gr_body_frame(body), m->foothold), w->feeler.feet));
    m->drift = body->mover
                   ? (goral_vec3){0}
                   : allowed(w, v_add(body->velocity,
                                      v_cross(body->spin, v_sub(w->feeler.feet, body->center))));
    w->feeler.ignored = body_of(w, ground);
    be_carried(w, way);
    w->feeler.ignored = 0;
}

static void escape(walker *w) {
    for (int i = 0; i < MOST_ESCAPES; i++) {
        gr_felt felt = gr_feeler_overlap(&w->feeler);
        if (!felt.collider)
            return;
        goral_vec3 way = allowed(w, v_scale(felt.gap.normal, GR_CAST_GAP - felt.gap.distance));
        // Nothing that is pressed into it may send it through a wall.
        w->feeler.ignored = body_of(w, felt.collider);
        if (w->physics->state.bodies.items[w->feeler.ignored].type == GORAL_BODY_STATIC)
            w->feeler.feet = v_add(w->feeler.feet, way);
        else
            be_carried(w, way);
        w->feeler.ignored = 0;
    }
}

// Toward its own speed, with no more than its strength.
static void push(const walker *w, goral_vec3 wish) {
    const gr_physics_state *s = &w->physics->state;
    const gr_body *body = &s->bodies.items[body_of(w, w->wall.collider)];
    goral_vec3 way = v_unit(flat(v_negate(w->wall.gap.normal))), point = w->wall.gap.point;
    // As low as its middle, where there is a choice, so that a crate slides and does not tip.
    point.y =
        fabsf(w->wall.gap.normal.y) < 0.1f
            ? gr_clamp(body->center.y, w->feeler.feet.y, w->feeler.feet.y + w->mover->desc.height)
            : point.y;
    goral_body id = gr_body_id(s, body_of(w, w->wall.collider));
    goral_vec3 arm = v_cross(v_sub(point, body->center), way);
    float yield = v_dot(v_mul(body->inverse_mass, way), way) +
                  v_dot(gr_tensor_times(&body->inverse_inertia, arm), arm);
    float lag = v_dot(v_sub(wish, goral_body_velocity_at(w->physics, id, point)), way);
    if (yield > 0 && lag > 0)
        goral_body_add_impulse_at(
            w->physics, id,
            v_scale(way, GR_MIN(lag / yield, w->mover->desc.strength.value * w->seconds)), point);
}

static void stand(const walker *w, const gr_felt *ground, float gravity) {
    gr_physics_state *s = &w->physics->state;
    gr_mover *m = w->mover;
    gr_body *body = &s->bodies.items[body_of(w, ground->collider)];
    m->state.on_ground = true;
    m->state.ground = gr_collider_id(s, ground->collider);
    m->state.ground_normal = gr_feeler_footing(&w->feeler, ground);
    m->foothold = gr_frame_in(gr_body_frame(body), w->feeler.feet);
    m->floor = ground->gap.point.y - w->feeler.feet.y;
    m->desc.rising_speed = 0;
    // It does not wake its ground by standing, only by moving.
    if (gr_is_dynamic(body) && body->flags & GR_BODY_AWAKE) {
        goral_vec3 weight = v_axis(1, gravity * GR_MIN(m->desc.mass, MOST_BURDEN * body->mass));
        body->force = v_add(body->force, weight);
        body->torque = v_add(body->torque, v_cross(v_sub(ground->gap.point, body->center), weight));
    }
}

static gr_felt travel(walker *w, bool was_on_ground, float gravity) {
    gr_mover *m = w->mover;
    goral_vec3 from = w->feeler.feet, way = flat(m->desc.walk);
    way = allowed(w, v_scale(was_on_ground ? way : v_add(way, flat(m->drift)), w->seconds));
    w->wall = slide(w, way);
    if (w->wall.collider && was_on_ground && m->desc.step_height.value > 0)
        try_step(w, from, from.y + GR_MAX(m->floor, 0), way);
    if (m->drops)
        gr_feeler_go(&w->feeler, allowed(w, v_axis(1, -DROP)));
    gr_felt ground = {0};
    if (was_on_ground && !m->drops)
        ground = keep_to_ground(w, GR_MAX(m->desc.step_height.value, v_length(way)) + 2 * GR_SKIN);
    if (ground.collider)
        return ground;
    float speed = m->desc.rising_speed + gravity * w->seconds / 2;
    m->desc.rising_speed = gr_clamp(speed + gravity * w->seconds / 2, -1e4f, 1e4f);
    ground = rise_or_fall(w, (gravity == 0 ? speed + m->desc.walk.y : speed) * w->seconds);
    if (m->state.hit_ceiling)
        m->desc.rising_speed = GR_MIN(m->desc.rising_speed, 0);
    return ground;
}

static void move(goral_physics *physics, gr_mover *m) {
    gr_physics_state *s = &physics->state;
    gr_body *body = &s->bodies.items[m->body];
    walker w = {physics, m, gr_feeler_of(s, m), s->clock.seconds,
                .least_rise = GR_MAX(goral_cos(m->desc.slope_limit.value) - SEAM, 0.01f)};
    float gravity = s->clock.settings.gravity.value.y * m->desc.gravity_scale.value;
    bool was_on_ground = m->state.on_ground && m->desc.rising_speed <= 0 && gravity < 0;
    ride(&w);
    escape(&w);
    m->state = (goral_mover_state){0};
    gr_felt ground = travel(&w, was_on_ground, gravity);
    m->drops = false;
    if (!gr_is_in_world(w.feeler.feet)) {
        gr_body_lose(physics, m->body);
        return;
    }
    goral_vec3 way = v_sub(w.feeler.feet, body->position);
    if (w.wall.collider) {
        m->state.wall = gr_collider_id(s, w.wall.collider);
        m->state.wall_normal = w.wall.gap.normal;
        m->drift = (goral_vec3){0};
        push(&w, m->desc.walk);
    }
    if (ground.collider && (!was_on_ground || !v_is_zero(m->desc.walk)) &&
        gr_is_dynamic(&s->bodies.items[body_of(&w, ground.collider)]))
        gr_wake(s, body_of(&w, ground.collider));
    if (ground.collider)
        stand(&w, &ground, gravity);
    m->state.velocity = v_scale(way, 1 / w.seconds);
    body->flags &= (uint8_t)~GR_BODY_FAST;
    if (v_is_zero(way))
        return;
    body->travel = way;
    body->flags |= v_length(way) > m->desc.radius / 2 ? GR_BODY_FAST : 0;
    gr_body_place(s, m->body, (gr_frame){w.feeler.feet, body->rotation});
    s->moved_bodies.items[s->moved_bodies.count++] = gr_body_id(s, m->body);
}

void gr_movers_move(goral_physics *physics) {
    gr_physics_state *s = &physics->state;
    for (uint32_t i = 0; i < s->movers.count; i++)
        if (!(s->bodies.items[s->movers.items[i].body].flags & GR_BODY_DISABLED))
            move(physics, &s->movers.items[i]);
}

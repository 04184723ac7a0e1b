// A walker's public calls, which are in metres and seconds.
#include "character/walker/walker.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "character/walker/carriage.h"
#include "character/walker/grips.h"
#include "character/walker/stepping.h"
#include "character/walker/support.h"

enum {
    MOST_POINTS = 1 << 20
};

#define GRAVITY 9.81f
#define EASY_SPEED 0.44f // legs a beat
#define USUAL_SLOPE (42 * GORAL_PI / 180)
#define BREATH_SECONDS 4.2f
#define HARDEST_SHOVE 0.55f   // legs a beat
#define SLIGHTEST_SHOVE 0.13f // that needs a step
#define LONGEST_STAGGER 5.0f  // beats

static bool check_factor(const char *name, goral_optional_float factor, goral_error *error) {
    return gr_check_between(name, gr_value_or(factor, 1), 0, 3, error);
}

static bool check_style(const goral_walk_style *s, goral_error *error) {
    return gr_check_between("stride", gr_value_or(s->stride, 1), 0.5f, 1.5f, error) &&
           check_factor("lift", s->lift, error) && check_factor("bounce", s->bounce, error) &&
           check_factor("sway", s->sway, error) && check_factor("arm_swing", s->arm_swing, error) &&
           gr_check_between("crouch", s->crouch, 0, 1, error) &&
           gr_check_between("lean", s->lean, -0.5f, 1, error) &&
           gr_check_between("width", s->width, 0, 0.5f, error);
}

static bool check_steering(goral_vec3 velocity, goral_vec3 facing, goral_error *error) {
    return gr_check_numbers("velocity", &velocity, 1, sizeof velocity, error) &&
           gr_check_numbers("facing", &facing, 1, sizeof facing, error);
}

static bool check(const goral_walker_desc *d, goral_error *error) {
    if (!gr_check_array("path", d->path, d->path_count, MOST_POINTS, error))
        return false;
    if (d->next_point < 0 || d->next_point > d->path_count)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "next_point is %d, and the path has %d points",
                       d->next_point, d->path_count);
    return gr_check_numbers("path", d->path, (size_t)d->path_count, sizeof *d->path, error) &&
           gr_check_between("speed", gr_value_or(d->speed, 0), 0, 1e4f, error) &&
           check_steering(d->velocity, d->facing, error) &&
           gr_check_between("step_height", gr_value_or(d->step_height, 0), 0, 1e4f, error) &&
           gr_check_between("slope_limit", gr_value_or(d->slope_limit, 0), 0, 1.0472f, error) &&
           gr_check_between("weight", gr_value_or(d->weight, 1), 0, 1, error) &&
           check_style(&d->style, error);
}

static bool require(const goral_walker *walker, goral_error *error) {
    return walker || gr_fail(error, GORAL_ERROR_ARGUMENT, "walker is null");
}

static void take_manner(goral_walker *w) {
    if (!w->humanoid)
        return;
    const goral_walker_desc *d = &w->desc;
    const goral_walk_style *s = &d->style;
    w->unit = w->humanoid->info.leg_length * w->placed.scale.y;
    w->beat = sqrtf(w->unit / GRAVITY);
    w->manner = (gr_manner){
        d->speed.set ? d->speed.value * w->beat / w->unit : EASY_SPEED,
        d->step_height.set ? gr_clamp(d->step_height.value / w->unit, 0.02f, 0.7f) : 0.5f,
        goral_tan(gr_value_or(d->slope_limit, USUAL_SLOPE)) + 0.001f,
        w->humanoid->physique.track + s->width / 2,
        gr_value_or(s->stride, 1),
        gr_value_or(s->lift, 1),
        gr_value_or(s->bounce, 1),
        gr_value_or(s->sway, 1),
        gr_value_or(s->arm_swing, 1),
        s->crouch,
        s->lean,
    };
}

// ---- Making and setting

static size_t path_size(const goral_walker_desc *desc) {
    return (size_t)desc->path_count * sizeof *desc->path;
}

bool goral_walker_set(goral_walker *w, const goral_walker_desc *desc, goral_error *error) {
    goral_walker_desc d = desc ? *desc : (goral_walker_desc){0};
    if (!require(w, error) || !check(&d, error))
        return false;
    size_t size = path_size(&d);
    bool is_same = size == path_size(&w->desc) && (!size || !memcmp(d.path, w->desc.path, size));
    void *path = (void *)w->desc.path;
    if (!is_same) {
        if (!(path = size ? gr_allocate(&w->allocator, size) : NULL) && size)
            return gr_out_of_memory(error);
        if (size)
            memcpy(path, d.path, size);
        gr_free(&w->allocator, (void *)w->desc.path, path_size(&w->desc));
    }
    gr_gait *gait = &w->gait;
    if (!is_same || d.next_point != gait->next_point ||
        gr_value_or(d.speed, -1) != gr_value_or(w->desc.speed, -1)) {
        gait->path_start = gr_gait_root(gait, gait->time);
        gait->next_point = d.next_point;
        gait->next.is_closing = gait->is_redirected = true;
    }
    gr_manner before = w->manner;
    w->desc = d;
    w->desc.path = path;
    take_manner(w);
    // At rest, another style shows at once.
    if (!gr_gait_is_stepping(gait) &&
        (before.crouch != w->manner.crouch || before.lean != w->manner.lean)) {
        gait->duration = gait->time;
        gait->rests = 0;
    }
    return true;
}

goral_walker_desc goral_walker_describe(const goral_walker *w) {
    goral_walker_desc desc = w ? w->desc : (goral_walker_desc){0};
    desc.next_point = w ? w->gait.next_point : 0;
    return desc;
}

bool goral_walker_steer(goral_walker *w, goral_vec3 velocity, goral_vec3 facing,
                        goral_error *error) {
    if (!require(w, error) || !check_steering(velocity, facing, error))
        return false;
    gr_free(&w->allocator, (void *)w->desc.path, path_size(&w->desc));
    w->desc.path = NULL;
    w->desc.path_count = w->gait.next_point = 0;
    w->desc.velocity = velocity;
    w->desc.facing = facing;
    return true;
}

bool goral_walker_shove(goral_walker *w, goral_vec3 velocity, goral_error *error) {
    if (!require(w, error) || !gr_check_numbers("velocity", &velocity, 1, sizeof velocity, error))
        return false;
    gr_gait *gait = &w->gait;
    if (!gait->is_placed)
        return true;
    velocity = v_at_most(v_scale(v_level(velocity), w->beat / w->unit), HARDEST_SHOVE);
    gait->reel_rate = v_at_most(v_add(gait->reel_rate, velocity), HARDEST_SHOVE);
    if (v_length(velocity) > SLIGHTEST_SHOVE) {
        gait->shove = velocity;
        gait->shove_time = LONGEST_STAGGER;
        gait->is_redirected = true;
    }
    return true;
}

goral_walker *gr_walker_create(const goral_allocator *allocator, const goral_walker_desc *desc,
                               goral_error *error) {
    goral_walker *w = gr_allocate(allocator, sizeof *w);
    if (!w) {
        gr_out_of_memory(error);
        return NULL;
    }
    w->allocator = *allocator;
    w->placed = goral_transform_identity();
    if (goral_walker_set(w, desc, error))
        return w;
    goral_walker_destroy(w);
    return NULL;
}

void gr_walker_wear(goral_walker *w, const goral_humanoid *humanoid) {
    const goral_humanoid *old = w->humanoid;
    w->gait.is_placed &= old && humanoid && old->info.skeleton == humanoid->info.skeleton &&
                         !memcmp(old->joints, humanoid->joints, sizeof old->joints);
    w->humanoid = goral_humanoid_retain(humanoid);
    gr_shared_release(old);
    take_manner(w);
}

goral_walker *goral_walker_create(const goral_humanoid *humanoid, const goral_walker_desc *desc,
                                  goral_error *error) {
    if (!humanoid) {
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "a walker needs a humanoid");
        return NULL;
    }
    goral_walker *w = gr_walker_create(&humanoid->arena.allocator, desc, error);
    if (w)
        gr_walker_wear(w, humanoid);
    return w;
}

void goral_walker_destroy(goral_walker *w) {
    if (!w)
        return;
    goral_allocator allocator = w->allocator;
    gr_shared_release(w->humanoid);
    gr_free(&allocator, (void *)w->desc.path, path_size(&w->desc));
    gr_free(&allocator, w, sizeof *w);
}

bool goral_walker_place(goral_walker *w, goral_transform transform, goral_error *error) {
    if (!require(w, error) || !gr_check_standing(w->humanoid, &transform, error))
        return false;
    w->placed = transform;
    w->gait.is_placed = false;
    take_manner(w);
    return true;
}

// ---- Updating

static void put_down(goral_walker *w, const gr_ground *ground) {
    goral_vec3 at = v_scale(w->placed.position, 1 / w->unit);
    goral_vec3 way = q_rotate(w->placed.rotation, w->humanoid->info.facing);
    w->gait.path_start = at;
    // So that those who stand together do not breathe together.
    w->gait.breath = gr_angle_wrap(7 * at.x + 3 * at.z) / (2 * GORAL_PI) + 0.5f;
    gr_gait_place(w, ground, at, goral_atan2(way.x, way.z));
}

static goral_walker_status status_of(const goral_walker *w) {
    const gr_gait *gait = &w->gait;
    return gait->is_blocked && (!gr_gait_is_stepping(gait) || gait->status == GORAL_WALKER_BLOCKED)
               ? GORAL_WALKER_BLOCKED
           : gr_gait_is_stepping(gait)                                    ? GORAL_WALKER_WALKING
           : w->desc.path_count && gait->next_point == w->desc.path_count ? GORAL_WALKER_ARRIVED
                                                                          : GORAL_WALKER_STANDING;
}

bool goral_walker_update(goral_walker *w, const goral_ground *given, float seconds,
                         goral_error *error) {
    if (!require(w, error) || !gr_check_between("seconds", seconds, 0, 1, error))
        return false;
    if (!w->humanoid)
        return true;
    gr_gait *gait = &w->gait;
    gr_ground ground = gr_ground_of(given, w->unit);
    if (!gait->is_placed)
        put_down(w, &ground);
    gait->landed[0] = gait->landed[1] = false;
    gait->breath += seconds / BREATH_SECONDS;
    gait->breath -= floorf(gait->breath);
    if (gr_gait_support(w, &ground, seconds / w->beat)) {
        gr_gait_advance(w, &ground, seconds / w->beat);
        gait->status = (int32_t)status_of(w);
    }
    return true;
}

// ---- Reading

bool goral_walker_pose(const goral_walker *w, goral_pose *pose) {
    if (!w || !w->humanoid || goral_pose_skeleton(pose) != w->humanoid->info.skeleton)
        return false;
    if (!w->gait.is_placed)
        return goral_pose_copy(pose, w->humanoid->physique.at_ease);
    gr_posture posture;
    gr_gait_posture(w, &posture);
    gr_posture_show(w->humanoid, &posture, pose);
    gr_grips_pose(w, &posture, pose);
    return true;
}

goral_walker_state goral_walker_get_state(const goral_walker *w) {
    if (!w || !w->gait.is_placed)
        return (goral_walker_state){.transform = w ? w->placed : (goral_transform){.scale.x = 0}};
    const gr_gait *gait = &w->gait;
    float time = gait->time;
    goral_vec3 rate = {gr_curve_at(&gait->curves[GR_ROOT_X], time).rate,
                       gr_curve_at(&gait->curves[GR_ROOT_Y], time).rate - gait->fall_rate,
                       gr_curve_at(&gait->curves[GR_ROOT_Z], time).rate};
    goral_walker_state state = {(goral_walker_status)gait->status,
                                {v_scale(gr_gait_root(gait, time), w->unit),
                                 q_mul(q_about(1, gr_gait_value(gait, GR_HEADING, time)),
                                       q_inverse(w->humanoid->physique.axes)),
                                 w->placed.scale},
                                .velocity = v_scale(rate, w->unit / w->beat)};
    for (int side = 0; side < 2; side++) {
        bool is_in_air = gr_gait_is_in_air(gait, side, time);
        const gr_footprint *print = is_in_air ? &gait->swing.to : &gait->prints[side];
        state.feet[side] = (goral_foot){!is_in_air && gait->status < GORAL_WALKER_FALLING,
                                        gait->landed[side], v_scale(print->position, w->unit),
                                        gr_grade_normal(print->grade), print->anchor.collider};
        const gr_grip *grip = &gait->grips[side];
        if (grip->is_held)
            state.hands[side] = (goral_foot){gr_grip_holds(grip), grip->has_landed,
                                             v_scale(grip->to.position, w->unit), grip->normal,
                                             grip->anchor.collider};
    }
    state.scrambling = gait->is_scrambling;
    state.staggering = gait->shove_time > 0;
    return state;
}

uint64_t gr_walker_hash(const goral_walker *w) {
    return gr_hash_bytes(0, &w->gait, sizeof w->gait);
}

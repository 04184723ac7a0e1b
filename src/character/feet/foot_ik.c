// Foot IK: places each foot, lowers the hips to the one that reaches least, and bends the legs.
#include "character/feet/foot_ik.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "character/body/reach.h"
#include "character/feet/foot_lock.h"

// Seconds.
#define LETTING_GO 0.12f
#define FORESIGHT 0.11f
#define STEADYING 0.15f // a half-life

#define SETTLING 22.0f // radians a second: the spring that carries the hips
// In legs.
#define LEAP 1.5f // in one update, which is a teleport
#define LOWEST_HIPS 0.6f
#define IDLE 0.05f // a second

// It has no padding.
typedef struct footwork {
    gr_foot_lock locks[2];
    gr_tread before[2];    // as animated, in body space
    gr_frame frame;        // from that to the world, in legs
    float rise, rise_rate; // of the hips, from their animation
    float rooms[2];        // the most that each leg allowed that to be
    float climb;           // the model's steady rate upwards
    float hold;            // from 0, in the air, to 1
    float unit;            // zero before the first update
} footwork;

struct goral_foot_ik {
    goral_allocator allocator;
    const goral_humanoid *humanoid;
    footwork work;
};

goral_foot_ik *gr_foot_ik_create(const goral_humanoid *humanoid, const goral_allocator *allocator,
                                 goral_error *error) {
    goral_foot_ik *ik = gr_allocate(allocator, sizeof *ik);
    if (ik)
        *ik = (goral_foot_ik){*allocator, .humanoid = goral_humanoid_retain(humanoid)};
    else
        gr_out_of_memory(error);
    return ik;
}

goral_foot_ik *goral_foot_ik_create(const goral_humanoid *humanoid, goral_error *error) {
    if (!humanoid)
        gr_error_set(error, GORAL_ERROR_ARGUMENT, "foot IK needs a humanoid");
    return humanoid ? gr_foot_ik_create(humanoid, &humanoid->arena.allocator, error) : NULL;
}

void goral_foot_ik_destroy(goral_foot_ik *ik) {
    if (!ik)
        return;
    goral_allocator allocator = ik->allocator;
    gr_shared_release(ik->humanoid);
    gr_free(&allocator, ik, sizeof *ik);
}

const goral_humanoid *gr_foot_ik_humanoid(const goral_foot_ik *ik) {
    return ik ? ik->humanoid : NULL;
}

uint64_t gr_foot_ik_hash(const goral_foot_ik *ik) {
    return ik ? gr_hash_bytes(0, &ik->work, sizeof ik->work) : 0;
}

goral_foot goral_foot_ik_foot(const goral_foot_ik *ik, int32_t side) {
    if (!ik || (side != 0 && side != 1))
        return (goral_foot){0};
    const gr_foot_lock *lock = &ik->work.locks[side];
    return (goral_foot){lock->is_planted && lock->has_ground, lock->has_landed && lock->has_ground,
                        v_scale(lock->contact, ik->work.unit), gr_grade_normal(lock->grade),
                        lock->anchor.collider};
}

// How the model has moved over what it stands on.
typedef struct passage {
    goral_vec3 way;
    float spin;
} passage;

static passage ride(footwork *work, const gr_ground *ground, gr_frame frame) {
    passage p = {v_sub(frame.position, work->frame.position),
                 q_turn(q_yaw(q_mul(frame.rotation, q_inverse(work->frame.rotation)))).y};
    gr_carriage carried[] = {gr_foot_lock_ride(&work->locks[0], ground),
                             gr_foot_lock_ride(&work->locks[1], ground)};
    const gr_carriage *c = &carried[!work->locks[0].is_planted];
    goral_vec3 arm = v_sub(work->frame.position, c->from);
    if (c->has_moved)
        p.way = v_sub(p.way, v_add(c->shift, v_sub(q_rotate(c->turn, arm), arm)));
    return p;
}

static bool is_outrun(const footwork *work, int side, passage p) {
    const gr_foot_lock *own = &work->locks[side], *other = &work->locks[!side];
    return other->is_planted && other->gap == 0 && work->rooms[side] < work->rise + 0.002f &&
           work->rooms[side] < work->rooms[!side] - 0.02f &&
           v_dot(v_sub(other->shown.ankle, own->shown.ankle), v_unit(v_level(p.way))) > 0.4f;
}

static void place_feet(goral_foot_ik *ik, const goral_foot_ik_step *step, const gr_ground *ground,
                       gr_frame frame, passage p) {
    footwork *work = &ik->work;
    goral_vec3 travel =
        v_level(q_unrotate(frame.rotation, v_scale(v_level(p.way), 1 / step->seconds)));
    for (int side = 0; side < 2; side++) {
        const gr_sole *sole = &ik->humanoid->physique.soles[side];
        gr_foot_lock *lock = &work->locks[side];
        gr_tread now = gr_tread_read(ik->humanoid, step->pose, side);
        gr_tread_motion motion = gr_tread_motion_of(
            sole, &now, lock->is_known ? &work->before[side] : &now, step->seconds);
        // A character that is moved with no walk playing still has its feet on the ground.
        bool grips =
            gr_tread_grips(motion, travel, lock->grips) ||
            (v_length(travel) < 4 * IDLE && gr_tread_grips(motion, (goral_vec3){0}, lock->grips));
        gr_foot_input input = {{gr_frame_out(frame, now.ankle), q_mul(frame.rotation, now.foot),
                                q_mul(frame.rotation, now.toes), q_mul(frame.rotation, now.shin)},
                               motion.height,
                               frame,
                               q_rotate(frame.rotation, travel),
                               p.spin,
                               step->seconds,
                               grips && !step->airborne,
                               work->locks[!side].is_planted,
                               is_outrun(work, side, p),
                               v_length(travel) < IDLE};
        gr_foot_lock_update(lock, sole, ground, &input);
        work->before[side] = now;
    }
}

static goral_vec3 to_world(const goral_humanoid *h, gr_frame frame, goral_vec3 point) {
    point = v_step(point, h->info.up, -v_dot(h->origin, h->info.up));
    return gr_frame_out(frame,
                        v_scale(q_unrotate(h->physique.axes, point), 1 / h->info.leg_length));
}

static goral_vec3 to_model(const goral_humanoid *h, gr_frame frame, goral_vec3 point) {
    point = q_rotate(h->physique.axes, v_scale(gr_frame_in(frame, point), h->info.leg_length));
    return v_step(point, h->info.up, v_dot(h->origin, h->info.up));
}

// The most that the hips may rise for that leg to be no straighter than `reach` of its length.
static float room_for(const goral_foot_ik *ik, const goral_pose *pose, int side, float reach) {
    const goral_humanoid *h = ik->humanoid;
    goral_vec3 hip =
        to_world(h, ik->work.frame, gr_role_at(h, pose, gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side)));
    goral_vec3 animated = gr_frame_out(ik->work.frame, ik->work.before[side].ankle);
    float length = h->physique.thighs[side] + h->physique.shins[side];
    length = gr_clamp(goral_vec3_distance(hip, animated), reach * length, 0.9995f * length);
    goral_vec3 way = v_sub(ik->work.locks[side].shown.ankle, hip);
    return way.y + sqrtf(GR_MAX(length * length - v_square(v_level(way)), 0));
}

// A sudden rise of the model, as onto a stair, is taken out of the hips and given back gradually.
static void settle_hips(goral_foot_ik *ik, const goral_foot_ik_step *step, passage p, bool is_new) {
    footwork *work = &ik->work;
    float wanted = (work->locks[0].floor + work->locks[1].floor) / 2 - work->frame.position.y;
    float most = FLT_MAX, seconds = step->seconds;
    for (int side = 0; side < 2; side++) {
        const gr_foot_lock *lock = &work->locks[side];
        float room = room_for(ik, step->pose, side, 0.997f);
        float closing = is_new ? 0 : gr_clamp((work->rooms[side] - room) / seconds, 0, 1);
        float easy = room_for(ik, step->pose, side, 0.975f) - FORESIGHT * closing;
        wanted = GR_MIN(wanted, easy - lock->descent - (lock->is_planted ? lock->gap : 0));
        most = lock->is_planted ? GR_MIN(most, room + lock->gap) : most;
        work->rooms[side] = room;
    }
    work->climb = gr_mix(work->climb, p.way.y / seconds, gr_closing(seconds, STEADYING));
    float before = work->rise - (p.way.y - work->climb * seconds), lag = before - wanted;
    gr_spring_relax(&lag, &work->rise_rate, SETTLING, seconds);
    work->rise = gr_clamp(is_new ? wanted : wanted + lag, -LOWEST_HIPS, LOWEST_HIPS);
    if (work->rise > most && most > -LOWEST_HIPS) {
        work->rise = most;
        work->rise_rate = is_new ? 0 : gr_clamp((most - before) / seconds, -1, 0);
    }
}

static void bend_legs(goral_foot_ik *ik, goral_pose *pose, float weight) {
    const goral_humanoid *h = ik->humanoid;
    footwork *work = &ik->work;
    goral_vec3 up = q_rotate(h->physique.axes, q_unrotate(work->frame.rotation, v_axis(1, 1)));
    gr_hips_move(
        h, pose,
        v_step(gr_role_at(h, pose, GORAL_ROLE_HIPS), up, weight * work->rise * h->info.leg_length));
    for (int side = 0; side < 2; side++) {
        const gr_tread *from = &work->before[side], *to = &work->locks[side].shown;
        goral_quat turn =
            goral_quat_nlerp(from->foot, q_mul(q_inverse(work->frame.rotation), to->foot), weight);
        goral_vec3 ankle =
            goral_vec3_lerp(gr_frame_out(work->frame, from->ankle), to->ankle, weight);
        goral_body_target target = {gr_sided(GORAL_ROLE_LEFT_FOOT, side),
                                    {to_model(h, work->frame, ankle),
                                     .rotation = q_seen(q_inverse(h->physique.axes), turn)},
                                    .softness = GORAL_SET(0)};
        gr_role_reach(h, pose, &target, NULL);
        gr_foot_lock *lock = &work->locks[side];
        lock->shown.shin = q_mul(work->frame.rotation,
                                 q_seen(h->physique.axes, gr_role_turn(h, pose, target.role - 1)));
        lock->flexion = q_mul(lock->shown.shin, q_inverse(q_mul(work->frame.rotation, from->shin)));
    }
}

bool goral_foot_ik_update(goral_foot_ik *ik, const goral_foot_ik_step *step, goral_error *error) {
    if (!ik || !step)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is null", ik ? "step" : "ik");
    const goral_humanoid *h = ik->humanoid;
    goral_transform t = step->transform;
    if (!gr_check_humanoid_pose(h, step->pose, error) || !gr_check_standing(h, &t, error) ||
        !gr_check_between("seconds", step->seconds, 1e-5f, 1, error) ||
        !gr_ik_check_optional("weight", step->weight, 1, error))
        return false;
    footwork *work = &ik->work;
    float unit = h->info.leg_length * t.scale.y;
    bool is_resized = fabsf(unit - work->unit) > 1e-3f * unit;
    gr_ground ground = gr_ground_of(&step->ground, is_resized ? unit : work->unit);
    goral_vec3 floor = v_scale(h->info.up, v_dot(h->origin, h->info.up) * t.scale.y);
    gr_frame frame = {v_scale(v_add(t.position, q_rotate(t.rotation, floor)), 1 / ground.unit),
                      q_mul(t.rotation, h->physique.axes)};
    bool is_new = step->teleported || is_resized ||
                  goral_vec3_distance(frame.position, work->frame.position) > LEAP;
    if (is_new)
        *work = (footwork){.frame = frame, .hold = !step->airborne, .unit = ground.unit};
    passage p = ride(work, &ground, frame);
    work->frame = frame;
    place_feet(ik, step, &ground, frame, p);
    bool lets_go = step->airborne || !(work->locks[0].has_ground || work->locks[1].has_ground);
    work->hold = gr_clamp(work->hold + (lets_go ? -1 : 2) * step->seconds / LETTING_GO, 0, 1);
    settle_hips(ik, step, p, is_new);
    float weight = gr_ease(work->hold) * gr_value_or(step->weight, 1);
    if (weight > 0)
        bend_legs(ik, step->pose, weight);
    return true;
}

// A ragdoll's phases: up, down and rising.
#include "base/hash.h"
#include "base/numbers.h"
#include "character/ragdoll/members.h"
#include "character/ragdoll/rising.h"
#include "character/ragdoll/showing.h"
#include "physics/world.h"

enum {
    MOST_THREATS = 8
};

// For a person.
#define STILL_SPEED 0.15f // metres a second, over what it lies on
#define SLOW_SPEED 0.7f
#define LENIENCE 6.0f // seconds after which that counts as still
#define STILL_TIME 0.35f
#define DOZE 2.0f        // seconds of that, after which it is put to sleep
#define RETURN_TIME 0.3f // in which a part that was loose comes back to the animation

#define STANCE 1.15f // of its size: the most that its hips are above its feet
#define LEAP 2.0f    // of its size, in one update: it has been teleported

static bool require(const goral_ragdoll *r, goral_error *error) {
    return r || gr_fail(error, GORAL_ERROR_ARGUMENT, "ragdoll is null");
}

static bool wants_to_be_down(const goral_ragdoll *r) {
    return r->state.mode == GORAL_RAGDOLL_LIMP ||
           (r->state.mode == GORAL_RAGDOLL_POWERED && r->desc.unpinned);
}

static bool go_down(goral_ragdoll *r) {
    r->state.phase = GR_DOLL_DOWN;
    r->state.still = r->state.slow = 0;
    bool whole = gr_members_arrange(r, true);
    gr_members_drive(r);
    return whole;
}

bool goral_ragdoll_set_mode(goral_ragdoll *r, goral_ragdoll_mode mode, goral_error *error) {
    if (!require(r, error))
        return false;
    if ((unsigned)mode > GORAL_RAGDOLL_LIMP)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "mode is no goral_ragdoll_mode");
    gr_doll_state *s = &r->state;
    s->is_slack &= s->mode == mode;
    s->mode = mode;
    s->upright_mode = wants_to_be_down(r) ? s->upright_mode : mode;
    if (s->scale == 0)
        return true;
    if (wants_to_be_down(r) && s->phase == GR_DOLL_RISING)
        goral_pose_copy(r->held, r->working);
    return (wants_to_be_down(r) && s->phase != GR_DOLL_DOWN ? go_down(r)
                                                            : gr_members_arrange(r, false)) ||
           gr_out_of_memory(error);
}

bool goral_ragdoll_strike(goral_ragdoll *r, int32_t joint, goral_vec3 impulse, float seconds,
                          goral_error *error) {
    int32_t struck = goral_ragdoll_find_part(r, joint);
    if (!require(r, error) || !gr_check_numbers("impulse", &impulse, 1, sizeof impulse, error) ||
        !gr_check_between("seconds", seconds, 0, 1e6f, error))
        return false;
    if (struck < 0)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "the skeleton has no joint %d", joint);
    if (r->state.scale == 0)
        return true;
    bool is_beneath[GR_MOST_RAGDOLL_PARTS];
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        gr_member *m = &r->members[i];
        is_beneath[i] = struck && (i == struck || (i && is_beneath[r->anatomy->parts[i].parent]));
        if (is_beneath[i] && seconds > m->daze)
            m->daze = m->whole_daze = seconds;
    }
    if (!gr_members_arrange(r, false))
        return gr_out_of_memory(error);
    gr_members_drive(r);
    return goral_body_add_impulse(r->physics, r->members[struck].body, impulse);
}

// ---- While it is up

// By the momentum of whatever will reach one of its parts within two steps.
static bool is_about_to_be_struck(goral_ragdoll *r, const goral_ragdoll_step *step) {
    goral_ragdoll_state own = goral_ragdoll_get_state(r);
    goral_query_filter filter = {.ignored = step->owner, .accepts = gr_is_not_member, .context = r};
    goral_probe near = {{GORAL_FORM_SPHERE, .radius = 2 * gr_doll_unit(r)}, .position = own.center};
    goral_touch touches[MOST_THREATS];
    int32_t count = goral_physics_overlap(r->physics, &near, &filter, touches, MOST_THREATS);
    for (int32_t k = 0; k < GR_MIN(count, MOST_THREATS); k++) {
        goral_body_desc other = goral_body_describe(r->physics, touches[k].body);
        goral_collider_desc c = goral_collider_describe(r->physics, touches[k].collider);
        float mass = goral_body_mass(r->physics, touches[k].body).mass;
        // Walking into a thing is no blow, so only its own speed counts.
        if (!touches[k].body.index || other.type != GORAL_BODY_DYNAMIC ||
            !gr_filters_agree(c.filter, r->desc.filter) ||
            v_length(other.velocity) * mass / (mass + own.mass) < r->desc.topple_speed)
            continue;
        gr_frame at = gr_frame_then((gr_frame){other.position, other.rotation},
                                    (gr_frame){c.position, c.rotation});
        goral_touch hits[MOST_THREATS];
        int32_t found = goral_physics_cast_all(
            r->physics, &(goral_probe){c.form, at.position, at.rotation},
            v_scale(v_sub(other.velocity, own.velocity), 2 * step->seconds),
            &(goral_query_filter){.ignored = touches[k].body}, hits, MOST_THREATS);
        for (int32_t i = 0; i < GR_MIN(found, MOST_THREATS); i++)
            if (gr_is_member(r, hits[i].body))
                return true;
    }
    return false;
}

static void recover(goral_ragdoll *r, float seconds) {
    float change = seconds / (RETURN_TIME * gr_doll_tempo(r));
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        gr_member *m = &r->members[i];
        m->daze = GR_MAX(m->daze - seconds, 0);
        if (m->is_dynamic)
            m->give = gr_clamp(m->give + (gr_member_is_free(r, i) ? change : -change), 0, 1);
    }
}

// ---- While it is down

// Gives what is beneath its hips, within the reach of its legs.
static goral_touch note_stillness(goral_ragdoll *r, const goral_ragdoll_step *step) {
    goral_query_filter filter = {step->ground, step->owner, .accepts = gr_is_not_member,
                                 .context = r};
    goral_touch beneath = {0};
    goral_physics_ray(r->physics, r->members[0].shown.position,
                      v_axis(1, -STANCE * gr_doll_unit(r)), &filter, &beneath);
    float fastest = 0;
    for (const gr_member *m = r->members; m < r->members + r->anatomy->count; m++) {
        goral_vec3 carried = goral_body_velocity_at(r->physics, beneath.body, m->shown.position);
        fastest =
            GR_MAX(fastest, goral_vec3_distance(goral_body_velocity(r->physics, m->body), carried));
    }
    bool had_set = gr_doll_has_set(r);
    r->state.slow = fastest < SLOW_SPEED * gr_doll_tempo(r) ? r->state.slow + step->seconds : 0;
    r->state.is_slack &= had_set == gr_doll_has_set(r);
    float before = r->state.still;
    float allowed = gr_mix(STILL_SPEED, SLOW_SPEED,
                           gr_ramp(r->state.slow / gr_doll_tempo(r), LENIENCE / 2, LENIENCE));
    r->state.still = fastest < allowed * gr_doll_tempo(r) ? before + step->seconds : 0;
    // A propped knee can quiver for ever, just too fast for the physics to let it sleep.
    if (floorf(r->state.still / DOZE) > floorf(before / DOZE) && r->state.is_slack &&
        v_is_zero(goral_body_velocity_at(r->physics, beneath.body, beneath.point)) &&
        !goral_physics_get_settings(r->physics).no_sleep)
        gr_members_sleep(r);
    return beneath;
}

static void show_down(goral_ragdoll *r, const goral_ragdoll_step *step) {
    if (r->state.mode == GORAL_RAGDOLL_LIMP || r->state.phase == GR_DOLL_READY)
        memcpy(step->pose->blocks, r->held->blocks,
               (size_t)r->anatomy->skeleton->block_count * sizeof(gr_pose_block));
    gr_doll_show(r, step->pose, *step->transform);
}

static void lie(goral_ragdoll *r, const goral_ragdoll_step *step) {
    gr_doll_state *s = &r->state;
    goral_touch beneath = note_stillness(r, step);
    bool is_still = s->still >= STILL_TIME * gr_doll_tempo(r);
    if (s->mode == GORAL_RAGDOLL_LIMP && r->desc.rise_after.set &&
        s->still >= STILL_TIME * gr_doll_tempo(r) + r->desc.rise_after.value)
        s->mode = r->desc.unpinned ? GORAL_RAGDOLL_ANIMATED : s->upright_mode;
    bool is_falling =
        goral_body_velocity(r->physics, r->members[0].body).y <
        goral_body_velocity(r->physics, beneath.body).y - SLOW_SPEED * gr_doll_tempo(r);
    if (wants_to_be_down(r) || !(is_still || (beneath.collider.index && !is_falling))) {
        // The model goes along beneath its hips, and comes down to their height as they tip over.
        gr_frame hips = gr_member_frame(r, 0);
        goral_vec3 *at = &step->transform->position;
        *at = (goral_vec3){hips.position.x,
                           gr_clamp(beneath.collider.index ? GR_MAX(at->y, beneath.point.y) : at->y,
                                    hips.position.y - 1.2f * gr_doll_unit(r),
                                    hips.position.y - 0.1f * gr_doll_unit(r)),
                           hips.position.z};
        s->is_face_up = gr_doll_is_face_up(r);
    } else {
        gr_rise_choose_place(r, step);
        s->phase = GR_DOLL_READY;
    }
    show_down(r, step);
}

// ---- An update

static bool check_step(const goral_ragdoll *r, const goral_ragdoll_step *step, goral_error *error) {
    if (!step || !step->transform || goral_pose_skeleton(step->pose) != r->anatomy->skeleton)
        return gr_fail(error, GORAL_ERROR_ARGUMENT,
                       "it needs a transform, and a pose of its model's skeleton");
    return gr_check_array("worn", step->worn, step->worn_count, INT32_MAX, error) &&
           gr_check_between("seconds", step->seconds, 1e-4f, 1, error) &&
           gr_check_standing(NULL, step->transform, error) &&
           gr_check_between("its size in metres", r->anatomy->size * step->transform->scale.y, 0.1f,
                            50, error);
}

static bool has_its_bodies(const goral_ragdoll *r, float scale) {
    bool whole = fabsf(scale - r->state.scale) <= 1e-3f * scale;
    for (int32_t i = 0; whole && i < r->anatomy->count; i++)
        whole = goral_body_exists(r->physics, r->members[i].body);
    return whole;
}

static bool begin(goral_ragdoll *r, const goral_ragdoll_step *step) {
    if (r->state.phase == GR_DOLL_DOWN) // it has changed its size, and goes on lying as it lay
        goral_pose_copy(step->pose, r->held);
    gr_members_destroy(r);
    r->state.scale = step->transform->scale.y;
    r->state.seconds = step->seconds;
    gr_doll_read_wishes(r, step->pose, true);
    gr_doll_note_shown(r, step->pose, *step->transform, true);
    goral_pose_copy(r->held, step->pose);
    return gr_members_create(r) && (!wants_to_be_down(r) || go_down(r));
}

// One that is down goes as a whole, by as much as the game has moved its model.
static bool jump(goral_ragdoll *r, const goral_ragdoll_step *step) {
    const goral_pose *const poses[] = {[GR_DOLL_UP] = step->pose,
                                       [GR_DOLL_DOWN] = r->held,
                                       [GR_DOLL_READY] = r->held,
                                       [GR_DOLL_RISING] = r->working};
    gr_doll_note_shown(r, poses[r->state.phase], *step->transform, true);
    r->state.still = 0;
    return gr_members_arrange(r, true);
}

static bool advance(goral_ragdoll *r, const goral_ragdoll_step *step) {
    gr_doll_state *s = &r->state;
    goral_transform *transform = step->transform;
    goral_vec3 hips = gr_frame_out(
        (gr_frame){transform->position, transform->rotation},
        v_scale(gr_segment_frame(&r->anatomy->parts[0], step->pose).position, s->scale));
    bool has_jumped = step->teleported;
    has_jumped |= s->phase == GR_DOLL_UP &&
                  goral_vec3_distance(hips, r->members[0].shown.position) > LEAP * gr_doll_unit(r);
    s->seconds = step->seconds;
    gr_doll_read_wishes(r, step->pose, has_jumped);
    if (has_jumped && !jump(r, step))
        return false;
    recover(r, step->seconds);
    if (s->phase == GR_DOLL_READY) {
        goral_pose_copy(r->working, r->held);
        gr_doll_show(r, r->working, *transform);
        goral_pose_copy(r->held, r->working);
        gr_rise_begin(r, step);
        s->phase = GR_DOLL_RISING;
    }
    if (s->phase == GR_DOLL_UP)
        gr_doll_show(r, step->pose, *transform);
    else if (s->phase == GR_DOLL_DOWN)
        lie(r, step);
    else if (!gr_rise_advance(r, step))
        s->phase = GR_DOLL_UP;
    goral_pose_copy(s->phase == GR_DOLL_RISING ? r->working : r->held, step->pose);
    gr_doll_note_shown(r, step->pose, *transform, has_jumped);
    if (!gr_members_arrange(r, false))
        return false;
    gr_members_drive(r);
    return r->desc.topple_speed == 0 || s->phase == GR_DOLL_DOWN ||
           !is_about_to_be_struck(r, step) || goral_ragdoll_set_mode(r, GORAL_RAGDOLL_LIMP, NULL);
}

bool goral_ragdoll_update(goral_ragdoll *r, const goral_ragdoll_step *step, goral_error *error) {
    if (!require(r, error) || !check_step(r, step, error))
        return false;
    if ((has_its_bodies(r, step->transform->scale.y) ? advance(r, step) : begin(r, step)) &&
        gr_members_ignore(r, step))
        return true;
    gr_members_destroy(r);
    if (error)
        *error = *goral_physics_error(r->physics);
    return false;
}

// ---- Reading

goral_ragdoll_state goral_ragdoll_get_state(const goral_ragdoll *r) {
    if (!r)
        return (goral_ragdoll_state){0};
    const gr_doll_state *s = &r->state;
    goral_ragdoll_state state = {(goral_ragdoll_mode)s->mode,
                                 s->phase == GR_DOLL_DOWN,
                                 s->phase == GR_DOLL_DOWN &&
                                     s->still >= STILL_TIME * gr_doll_tempo(r),
                                 s->phase > GR_DOLL_DOWN,
                                 s->phase != GR_DOLL_UP && s->is_face_up,
                                 .part_count = r->anatomy->count};
    for (int32_t i = 0; s->scale > 0 && i < r->anatomy->count; i++) {
        const gr_member *m = &r->members[i];
        float mass = goral_body_describe(r->physics, m->body).mass;
        goral_vec3 center = v_scale(r->anatomy->parts[i].place.position, s->scale);
        goral_vec3 at = gr_frame_out(m->shown, center);
        goral_vec3 velocity =
            m->is_dynamic ? goral_body_velocity(r->physics, m->body)
                          : v_scale(v_sub(at, gr_frame_out(m->before, center)), 1 / s->seconds);
        state.mass += mass;
        state.center = goral_vec3_lerp(state.center, at, mass > 0 ? mass / state.mass : 0);
        state.velocity =
            goral_vec3_lerp(state.velocity, velocity, mass > 0 ? mass / state.mass : 0);
    }
    return state;
}

goral_ragdoll_link goral_ragdoll_get_part(const goral_ragdoll *r, int32_t part) {
    return r && part >= 0 && part < r->anatomy->count
               ? (goral_ragdoll_link){r->anatomy->parts[part].joint, r->anatomy->parts[part].parent,
                                      r->members[part].body, r->members[part].joint}
               : (goral_ragdoll_link){0};
}

int32_t goral_ragdoll_find_part(const goral_ragdoll *r, int32_t joint) {
    return r && joint >= 0 && joint < r->anatomy->skeleton->joint_count ? r->anatomy->part_of[joint]
                                                                        : -1;
}

uint64_t gr_ragdoll_hash(const goral_ragdoll *r) {
    return r ? gr_hash_bytes(gr_hash_bytes(0, &r->state, sizeof r->state), r->members,
                             (size_t)r->anatomy->count * sizeof *r->members)
             : 0;
}

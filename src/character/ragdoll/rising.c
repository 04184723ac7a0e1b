// A rise plays its keys, or a clip, with an offset at each joint that begins as all the difference
// from how the body lay and dies away. Fixed offsets cannot flip, as a blend of two moving poses
// can. Hands and feet are then lifted out of the ground.
#include "character/ragdoll/rising.h"

#include "character/body/hold.h"
#include "character/body/reach.h"
#include "character/ragdoll/members.h"
#include "character/ragdoll/showing.h"

// Seconds, for a person.
#define SHORTEST_FADE 0.7f
#define FADE_FOR_A_RADIAN 0.3f
#define HANDOVER 0.5f // to the animation
#define PLAIN_RISE 1.2f

#define LIFT_SPEED 1.5f // legs a second

static goral_quat axes_of(const goral_ragdoll *r) {
    return r->anatomy->humanoid ? r->anatomy->humanoid->physique.axes : goral_quat_identity();
}

static const goral_clip *clip_of(const goral_ragdoll *r) {
    return r->state.is_face_up ? r->desc.face_up.clip : r->desc.face_down.clip;
}

static bool has_keys(const goral_ragdoll *r) {
    return r->anatomy->humanoid && !clip_of(r);
}

static gr_floor floor_of(goral_ragdoll *r, const goral_ragdoll_step *step) {
    float unit = gr_doll_unit(r);
    goral_query_filter filter = {step->ground, step->owner, .accepts = gr_is_not_member,
                                 .context = r};
    return (gr_floor){{r->physics, filter, unit},
                      {v_scale(step->transform->position, 1 / unit),
                       q_mul(step->transform->rotation, axes_of(r))}};
}

// Of its trunk: the sum of that axis of the hips and of the first part above them.
static goral_vec3 trunk_axis(const goral_ragdoll *r, int axis) {
    return v_add(
        q_rotate(r->members[0].shown.rotation, v_axis(axis, 1)),
        q_rotate(r->members[r->anatomy->humanoid != NULL].shown.rotation, v_axis(axis, 1)));
}

// One on all fours is face up when it lies on its back.
bool gr_doll_is_face_up(const goral_ragdoll *r) {
    return r->anatomy->humanoid ? trunk_axis(r, 2).y > 0 : trunk_axis(r, 1).y < 0;
}

// Where its head lies if it is on its front, where its feet do if it is on its back, and where it
// faces if it sits.
static float heading_of(const goral_ragdoll *r, goral_vec3 up, goral_vec3 ahead) {
    goral_vec3 way = r->anatomy->humanoid
                         ? v_step(v_scale(ahead, up.y), up, r->state.is_face_up ? -2.0f : 2.0f)
                         : v_step(ahead, up, -ahead.y);
    return goral_atan2(way.x, way.z);
}

// The clip is moved so that it ends where the animation stands. Gives where its hips begin.
static gr_frame fit_clip(goral_ragdoll *r, const goral_clip *clip) {
    goral_quat axes = axes_of(r);
    const gr_segment *hips = &r->anatomy->parts[0];
    goral_pose_sample(r->working, clip, goral_clip_get_info(clip).duration);
    gr_frame last = gr_segment_frame(hips, r->working);
    goral_quat turn = q_inverse(q_yaw(q_mul(q_inverse(axes), last.rotation)));
    goral_vec3 shift = v_level(q_rotate(turn, q_unrotate(axes, last.position)));
    r->state.clip_frame =
        (gr_frame){q_rotate(axes, v_negate(shift)), q_seen(q_inverse(axes), turn)};
    goral_pose_sample(r->working, clip, 0);
    return gr_frame_seen((gr_frame){.rotation = axes},
                         gr_frame_then(r->state.clip_frame, gr_segment_frame(hips, r->working)));
}

void gr_rise_choose_place(goral_ragdoll *r, const goral_ragdoll_step *step) {
    r->state.is_face_up = gr_doll_is_face_up(r);
    float heading = heading_of(r, trunk_axis(r, 1), trunk_axis(r, 2)), unit = gr_doll_unit(r);
    goral_vec3 hips = v_axis(2, has_keys(r) ? -gr_rise_travel(r->state.is_face_up) * unit : 0);
    if (clip_of(r)) {
        gr_frame first = fit_clip(r, clip_of(r));
        heading -= heading_of(r, q_rotate(first.rotation, v_axis(1, 1)),
                              q_rotate(first.rotation, v_axis(2, 1)));
        hips = v_scale(v_level(first.position), r->state.scale);
    }
    goral_transform *to = step->transform;
    to->position = r->members[0].shown.position;
    to->rotation = q_mul(q_about(1, heading), q_inverse(axes_of(r)));
    gr_floor floor = floor_of(r, step);
    // At a drop, it stands where it lay.
    float beneath = gr_floor_height(&floor, v_axis(1, -0.3f), -0.15f);
    goral_vec3 way = v_scale(hips, -1 / unit);
    way.y = gr_floor_height(&floor, v_add(way, v_axis(1, beneath)), GR_ABYSS);
    to->position =
        v_scale(gr_frame_out(floor.frame, way.y > GR_ABYSS ? way : v_axis(1, beneath)), unit);
}

// Into `working`.
static void sample(goral_ragdoll *r, const goral_pose *animated) {
    const gr_doll_state *s = &r->state;
    const gr_anatomy *a = r->anatomy;
    if (has_keys(r)) {
        float first = s->plan.keys[1].time;
        float time = s->time < s->fade ? first * s->time / s->fade
                                       : first + (s->time - s->fade) / gr_doll_tempo(r);
        gr_rise_plan_pose(&s->plan, a->humanoid, time, r->working);
        return;
    }
    if (!clip_of(r)) {
        goral_pose_copy(r->working, animated);
        return;
    }
    // It lies along the slope at first, and stands upright in the end.
    goral_quat tilt = goral_quat_nlerp(s->plan.tilt, goral_quat_identity(),
                                       gr_ease(gr_ramp(s->time / s->duration, 0.3f, 0.9f)));
    gr_frame frame =
        gr_frame_then((gr_frame){.rotation = q_seen(q_inverse(axes_of(r)), tilt)}, s->clip_frame);
    goral_pose_sample(r->working, clip_of(r), s->time);
    for (int32_t i = 0; i < a->count; i++) {
        if (i && !a->parts[i].is_apart)
            continue;
        gr_frame to = gr_frame_then(frame, gr_segment_frame(&a->parts[i], r->working));
        gr_pose_orient(r->working, a->parts[i].joint,
                       q_mul(to.rotation, q_inverse(a->parts[i].offset)));
        gr_pose_move(r->working, a->parts[i].joint, to.position);
    }
}

void gr_rise_begin(goral_ragdoll *r, const goral_ragdoll_step *step) {
    gr_doll_state *s = &r->state;
    gr_floor floor = floor_of(r, step);
    float tempo = gr_doll_tempo(r);
    if (has_keys(r))
        s->plan = gr_rise_plan_make(r->anatomy, &floor, s->is_face_up, step->pose);
    else
        s->plan.tilt = gr_floor_tilt(&floor, -0.5f, 0.5f);
    s->time = 0;
    s->duration = s->fade = PLAIN_RISE * tempo;
    memset(s->lifts, 0, sizeof s->lifts);
    sample(r, step->pose);
    for (int32_t joint = 0; joint < r->anatomy->skeleton->joint_count; joint++) {
        goral_transform lies = gr_pose_get(r->held, joint), begins = gr_pose_get(r->working, joint);
        gr_pose_put(r->held, joint,
                    (goral_transform){v_sub(lies.position, begins.position),
                                      q_mul(lies.rotation, q_inverse(begins.rotation)),
                                      v_sub(lies.scale, begins.scale)});
    }
    float roll = v_length(q_turn(gr_pose_get(r->held, r->anatomy->parts[0].joint).rotation));
    if (has_keys(r)) {
        s->fade = (SHORTEST_FADE + FADE_FOR_A_RADIAN * roll) * tempo;
        s->duration =
            s->fade + (s->plan.keys[GR_RISE_KEYS - 1].time - s->plan.keys[1].time) * tempo;
    } else if (clip_of(r)) {
        s->duration =
            GR_MAX(goral_clip_get_info(clip_of(r)).duration, (SHORTEST_FADE + HANDOVER) * tempo);
        s->fade = GR_MIN((SHORTEST_FADE / 2 + FADE_FOR_A_RADIAN * roll) * tempo, s->duration);
    }
}

static void add_offsets(goral_ragdoll *r, float share) {
    for (int32_t joint = 0; share > 0 && joint < r->anatomy->skeleton->joint_count; joint++) {
        goral_transform offset = gr_pose_get(r->held, joint), own = gr_pose_get(r->working, joint);
        own.position = v_step(own.position, offset.position, share);
        own.scale = v_step(own.scale, offset.scale, share);
        own.rotation = q_mul(q_of_turn(v_scale(q_turn(offset.rotation), share)), own.rotation);
        gr_pose_put(r->working, joint, own);
    }
}

static void lift_limbs(goral_ragdoll *r, const goral_ragdoll_step *step, float weight) {
    static const goral_role ends[] = {GORAL_ROLE_LEFT_FOOT, GORAL_ROLE_RIGHT_FOOT,
                                      GORAL_ROLE_LEFT_HAND, GORAL_ROLE_RIGHT_HAND};
    const goral_humanoid *h = r->anatomy->humanoid;
    gr_floor floor = floor_of(r, step);
    float most = LIFT_SPEED * step->seconds / gr_doll_tempo(r);
    for (int limb = 0; limb < 4; limb++) {
        goral_vec3 at = gr_to_body(h, gr_role_at(h, r->working, ends[limb]));
        float room =
            limb < 2 ? GR_MIN(0.7f * h->physique.at[ends[limb]].y, 0.06f) : 0.7f * GR_PALM_DEPTH;
        float wanted = gr_clamp(gr_floor_height(&floor, at, GR_ABYSS) + room - at.y, 0, 0.4f);
        float *lift = &r->state.lifts[limb];
        *lift += gr_clamp(wanted - *lift, -most, most);
        // A limb that is nearly straight only swings, since the least shortening would flick it.
        goral_vec3 root = gr_to_body(h, gr_role_at(h, r->working, ends[limb] - 2));
        goral_vec3 middle = gr_to_body(h, gr_role_at(h, r->working, ends[limb] - 1));
        float span = goral_vec3_distance(root, at);
        float straight =
            gr_ramp(span / (goral_vec3_distance(root, middle) + goral_vec3_distance(middle, at)),
                    0.75f, 0.95f);
        at.y += *lift * weight;
        at = v_step(root, v_unit(v_sub(at, root)),
                    gr_mix(goral_vec3_distance(root, at), span, straight));
        goral_body_target target = {
            ends[limb], {.position = gr_to_model(h, at)}, .softness = GORAL_SET(0)};
        if (*lift * weight > 0)
            gr_role_reach(h, r->working, &target, NULL);
        if (h->physique.fittings[ends[limb]].is_apart)
            gr_pose_move(r->working, h->joints[ends[limb]], gr_role_at(h, r->working, ends[limb]));
    }
}

bool gr_rise_advance(goral_ragdoll *r, const goral_ragdoll_step *step) {
    gr_doll_state *s = &r->state;
    float tempo = gr_doll_tempo(r);
    s->time += step->seconds;
    sample(r, step->pose);
    add_offsets(r, gr_ease(gr_ramp(s->time, s->fade, 0)));
    if (r->anatomy->humanoid)
        lift_limbs(r, step, gr_ease(gr_ramp(s->time, 0, 0.2f * tempo)));
    memcpy(r->working->weights, step->pose->weights,
           (size_t)r->anatomy->skeleton->weight_count * sizeof(float));
    goral_pose_blend(step->pose, r->working, step->pose,
                     gr_ease(gr_ramp(s->time, s->duration - HANDOVER * tempo, s->duration)), NULL);
    return s->time < s->duration;
}

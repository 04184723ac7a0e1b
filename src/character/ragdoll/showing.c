// Only turns are taken from the bodies, but for the root's place, so no bone is ever seen to
// stretch.
#include "character/ragdoll/showing.h"

#include "anim/ik/site.h"

gr_frame gr_segment_frame(const gr_segment *part, const goral_pose *pose) {
    gr_site site = gr_pose_site(pose, part->joint, -1);
    return (gr_frame){site.position, goral_quat_normalize(q_mul(site.rotation, part->offset))};
}

void gr_doll_read_wishes(goral_ragdoll *r, const goral_pose *pose, bool has_jumped) {
    goral_quat turns[GR_MOST_RAGDOLL_PARTS];
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        const gr_segment *part = &r->anatomy->parts[i];
        gr_member *m = &r->members[i];
        turns[i] = gr_segment_frame(part, pose).rotation;
        goral_quat wanted = i ? q_mul(q_inverse(turns[part->parent]), turns[i]) : turns[i];
        m->wanted_spin =
            has_jumped ? (goral_vec3){0}
                       : v_scale(q_turn(q_mul(wanted, q_inverse(m->wanted))), 1 / r->state.seconds);
        m->wanted = wanted;
    }
}

void gr_doll_show(const goral_ragdoll *r, goral_pose *pose, goral_transform transform) {
    const gr_anatomy *a = r->anatomy;
    gr_frame pins[GR_MOST_RAGDOLL_PARTS];
    for (int32_t i = 1; i < a->count; i++)
        if (a->parts[i].is_apart)
            pins[i] = gr_frame_seen(gr_segment_frame(&a->parts[a->parts[i].parent], pose),
                                    gr_segment_frame(&a->parts[i], pose));
    for (int32_t i = 0; i < a->count; i++) {
        const gr_segment *part = &a->parts[i];
        const gr_member *m = &r->members[i];
        if (!m->is_dynamic)
            continue;
        gr_frame body = gr_member_frame(r, i), frame;
        if (i) {
            gr_frame parent = gr_segment_frame(&a->parts[part->parent], pose);
            goral_quat turn =
                q_mul(q_inverse(gr_member_frame(r, part->parent).rotation), body.rotation);
            frame.rotation =
                q_mul(parent.rotation, goral_quat_slerp(m->wanted, turn, gr_ease(m->give)));
            frame.position =
                part->is_apart ? gr_frame_out(parent, pins[i].position) : parent.position;
        } else {
            frame = gr_frame_seen((gr_frame){transform.position, transform.rotation}, body);
            frame.position = v_scale(frame.position, 1 / transform.scale.y);
        }
        gr_pose_orient(pose, part->joint, q_mul(frame.rotation, q_inverse(part->offset)));
        if (!i || part->is_apart)
            gr_pose_move(pose, part->joint, frame.position);
    }
}

void gr_doll_note_shown(goral_ragdoll *r, const goral_pose *pose, goral_transform transform,
                        bool has_jumped) {
    for (int32_t i = 0; i < r->anatomy->count; i++) {
        gr_member *m = &r->members[i];
        gr_frame frame = gr_segment_frame(&r->anatomy->parts[i], pose);
        frame.position = v_scale(frame.position, transform.scale.y);
        frame = gr_frame_then((gr_frame){transform.position, transform.rotation}, frame);
        m->before = has_jumped ? frame : m->shown;
        m->shown = frame;
    }
}

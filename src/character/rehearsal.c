// Moments spread over a model's clips, for what its still pose does not tell.
#include "character/rehearsal.h"

#include "character/measures.h"
#include "character/trunk.h"

enum {
    SWING_STRIDE = 8 // moments
};

static int32_t clip_count(const gr_survey *s) {
    return s->model ? goral_model_contents(s->model)->clip_count : 0;
}

static const goral_clip *clip_at(const gr_survey *s, int32_t moment, float *time) {
    float place = ((float)moment + 0.5f) / GR_MOST_MOMENTS * (float)clip_count(s);
    const goral_clip *clip = goral_model_clips(s->model)[(int32_t)place].clip;
    *time = (place - floorf(place)) * goral_clip_get_info(clip).duration;
    return clip;
}

static float swing_of(const gr_survey *s, int32_t joint, goral_vec3 bone, goral_quat rotation) {
    return goral_vec3_distance(goral_quat_rotate(s->shape.local[joint].rotation, bone),
                               goral_quat_rotate(rotation, bone));
}

void gr_rehearse_swings(gr_survey *s) {
    for (int32_t joint = 0; joint < s->tree->count; joint++) {
        if (s->joints[joint].heir < 0)
            continue;
        goral_vec3 bone = goral_vec3_normalize(goral_vec3_mul(
            s->shape.local[s->joints[joint].heir].position, s->shape.local[joint].scale));
        float most = swing_of(s, joint, bone, s->skeleton->joints[joint].rotation), time;
        for (int32_t moment = 0; clip_count(s) && moment < GR_MOST_MOMENTS;
             moment += SWING_STRIDE) {
            const goral_clip *clip = clip_at(s, moment, &time);
            float swing =
                swing_of(s, joint, bone, gr_clip_sample_joint(clip, joint, time).rotation);
            most = GR_MAX(most, swing);
        }
        s->joints[joint].swing = most;
    }
}

bool gr_rehearse(gr_rehearsal *r, const int32_t *joints) {
    if (!clip_count(r->survey) || r->moment == GR_MOST_MOMENTS)
        return false;
    float time;
    const goral_clip *clip = clip_at(r->survey, r->moment++, &time);
    const gr_lineage *tree = r->survey->tree;
    for (int32_t i = 0; i < tree->count;) {
        int32_t joint = tree->order[i];
        if (gr_carries_a_role(tree, joints, joint)) {
            r->figure.local[joint] = gr_clip_sample_joint(clip, joint, time);
            gr_figure_place(&r->figure, joint);
            i++;
        } else {
            i += tree->size[joint];
        }
    }
    return true;
}

goral_vec3 gr_rehearsed_hinge(const gr_survey *s, gr_figure room, const int32_t *joints,
                              goral_role upper, goral_vec3 wrist) {
    int32_t limb[GR_ROLE_COUNT];
    for (int role = 0; role < GR_ROLE_COUNT; role++)
        limb[role] = joints[upper + 1];
    goral_vec3 pin = gr_figure_pin(&s->shape, joints[upper + 1], wrist), sum = {0, 0, 0};
    for (gr_rehearsal r = {s, room, 0}; gr_rehearse(&r, limb);) {
        goral_vec3 lower = goral_mat4_transform_vector(room.world[joints[upper + 1]], pin);
        goral_vec3 axis = gr_bend(gr_figure_span(&room, joints[upper], joints[upper + 1]), lower);
        sum = goral_vec3_add(sum, q_unrotate(gr_figure_rotation(&room, joints[upper]), axis));
    }
    return goral_vec3_scale(sum, 1.0f / GR_MOST_MOMENTS);
}

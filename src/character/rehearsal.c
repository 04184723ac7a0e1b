// Moments spread over a model's clips, for what its still pose does not tell.
#include "character/rehearsal.h"

#include "character/measures.h"
#include "character/trunk.h"

bool gr_rehearse(gr_rehearsal *r, const int32_t *joints) {
    const goral_model *model = r->survey->model;
    int32_t clips = model ? goral_model_contents(model)->clip_count : 0;
    if (!clips || r->moment == GR_MOST_MOMENTS)
        return false;
    float place = ((float)r->moment++ + 0.5f) / GR_MOST_MOMENTS * (float)clips;
    const goral_clip *clip = goral_model_clips(model)[(int32_t)place].clip;
    float time = (place - floorf(place)) * goral_clip_get_info(clip).duration;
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
        sum = goral_vec3_add(sum, gr_unrotate(gr_figure_rotation(&room, joints[upper]), axis));
    }
    return goral_vec3_scale(sum, 1.0f / GR_MOST_MOMENTS);
}

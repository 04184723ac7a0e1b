// A humanoid's insides: its joints, a pose in which every rig stands alike, and its measures.
#ifndef GR_CHARACTER_HUMANOID_H
#define GR_CHARACTER_HUMANOID_H

#include "character/body/physique.h"
#include "character/figure.h"
#include "character/names.h"

enum {
    GR_MOST_FINGERS = 5,
    GR_FINGER_JOINTS = 3,
};

typedef struct gr_finger {
    int32_t joints[GR_FINGER_JOINTS + 1]; // after the last of `count` comes its end, or -1
    int32_t count;
} gr_finger;

typedef struct gr_arm {
    goral_vec3 wrist; // in the lower arm's space
    goral_quat palm;  // from flat, facing down, to how it lies; the identity if there is a hand
    gr_finger fingers[GR_MOST_FINGERS]; // the thumb first
    int32_t finger_count;
} gr_arm;

typedef enum gr_sole_point {
    GR_HEEL,
    GR_BALL,
    GR_TIP,
    GR_SOLE_POINTS,
} gr_sole_point;

typedef struct gr_leg {
    goral_vec3 ankle;    // in the lower leg's space
    bool has_foot_apart; // it is not beneath the lower leg, and must be put at the ankle
    bool bends_backward; // as a bird's seems to
    struct {
        int32_t joint;
        goral_vec3 pin; // in that joint's space
    } sole[GR_SOLE_POINTS];
} gr_leg;

struct goral_humanoid {
    gr_shared shared;
    gr_arena arena;
    goral_humanoid_info info;
    goral_joint_alias aliases[GR_ROLE_COUNT];
    int32_t joints[GR_ROLE_COUNT];
    int32_t root; // a joint near the ground that carries the whole body, or -1
    gr_lineage tree;
    // A T-pose on the ground: limbs straight, knees to the front, elbows to the back, palms down
    // and feet flat. Joints that neither have a role nor carry one, fingers aside, are at rest.
    gr_figure stand;
    goral_vec3 left;
    goral_vec3 origin; // on the ground, beneath the pelvis
    gr_arm arms[2];
    gr_leg legs[2];
    gr_physique physique;
};

// For one that is to stand on the ground: the scale must be even, and leave it a size that physics
// can feel. The rotation is brought to length one. With a null humanoid, the size is not checked.
bool gr_check_standing(const goral_humanoid *humanoid, goral_transform *transform,
                       goral_error *error);

// A point of the model's space in body space, with its origin at the model's; and back.
static inline goral_vec3 gr_to_body(const goral_humanoid *h, goral_vec3 point) {
    return v_scale(q_unrotate(h->physique.axes, point), 1 / h->info.leg_length);
}

static inline goral_vec3 gr_to_model(const goral_humanoid *h, goral_vec3 point) {
    return q_rotate(h->physique.axes, v_scale(point, h->info.leg_length));
}

// The upper leg, lower leg, foot and toes.
static inline const int32_t *gr_leg_joints(const goral_humanoid *humanoid, int side) {
    return &humanoid->joints[gr_sided(GORAL_ROLE_LEFT_UPPER_LEG, side)];
}

// The upper arm, lower arm and hand.
static inline const int32_t *gr_arm_joints(const goral_humanoid *humanoid, int side) {
    return &humanoid->joints[gr_sided(GORAL_ROLE_LEFT_UPPER_ARM, side)];
}

// The hand, or the lower arm if there is none.
static inline int32_t gr_palm_joint(const goral_humanoid *humanoid, int side) {
    const int32_t *arm = gr_arm_joints(humanoid, side);
    return arm[2] >= 0 ? arm[2] : arm[1];
}

static inline goral_vec3 gr_outward(const goral_humanoid *humanoid, int side) {
    return goral_vec3_scale(humanoid->left, side ? -1.0f : 1.0f);
}

static inline goral_vec3 gr_sole_at(const goral_humanoid *humanoid, const gr_figure *figure,
                                    int side, gr_sole_point point) {
    const gr_leg *leg = &humanoid->legs[side];
    return gr_figure_point(figure, leg->sole[point].joint, leg->sole[point].pin);
}

static inline goral_vec3 gr_ankle_at(const goral_humanoid *humanoid, const gr_figure *figure,
                                     int side) {
    return gr_figure_point(figure, gr_leg_joints(humanoid, side)[1], humanoid->legs[side].ankle);
}

// After the leg has moved.
static inline void gr_attach_foot(const goral_humanoid *humanoid, gr_figure *figure, int side) {
    if (humanoid->legs[side].has_foot_apart)
        gr_figure_move(figure, gr_leg_joints(humanoid, side)[2],
                       gr_ankle_at(humanoid, figure, side));
}

#endif

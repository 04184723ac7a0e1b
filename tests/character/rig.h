// Makes varied humanoid rigs from a seed, and poses them, knowing which joint is which.
//
// A rig is laid out as a T-pose in *body space*: metres, Y up, facing +Z, its left at +X. Its
// model is that, in other units and axes, with other axes and scales for each joint.
#ifndef TESTS_CHARACTER_RIG_H
#define TESTS_CHARACTER_RIG_H

#include "support/testing.h"

#include <goral/character.h>

enum {
    ROLES = GORAL_ROLE_RIGHT_TOES + 1,
    MOST_NODES = 320,
    FINGERS = 5,
};

typedef enum naming {
    NO_NAMES,
    TRUE_NAMES,
    SHUFFLED_NAMES,
} naming;

typedef struct rig_plan {
    float thigh, shin, ankle, foot, hip_width; // metres
    float trunk, shoulder_width, upper_arm, forearm, hand, neck, skull;
    int spine_joints, neck_joints, fingers; // the thumb is one of the fingers
    int twists;                             // along each bone of a limb
    bool twists_in_line;                    // and not beside it, as leaves
    bool collars, toes, ends, palm_bones, pelvis_bones, root;
    bool tail, hair, skirt, face, ik_helpers, feet_apart;
    bool no_hands; // the fingers hang from the forearms
    bool odd_axes, scaled_joints, mirrored;
    bool skinned;
    bool rests_at_origin;               // with its hips there, as motion capture does
    float droop, elbow_bend, knee_bend; // at rest, in radians
    float unit;                         // of the model, to a metre
    goral_quat frame;                   // from body space to the model's
    naming names;
    uint64_t seed;
} rig_plan;

// Each turn is in the axes of the T-pose, and relative to the role above.
typedef struct posture {
    goral_vec3 travel; // of the root
    goral_vec3 shift;  // of the hips, from that
    goral_quat turns[ROLES];
    float curls[2][FINGERS]; // radians, at each joint of a finger
} posture;

typedef struct rig_node {
    char name[32];
    int parent;
    int carrier;        // what it moves with: its parent, but for a foot that is apart
    int role, finger;   // or -1; a finger is side * FINGERS + its number
    bool is_end;        // it is in no skin
    goral_vec3 at, tip; // of its bone, in the T-pose
    float girth;        // of its flesh; zero for none
    goral_quat axes;
    float scale;
    int32_t joint; // its number in the model
} rig_node;

typedef struct rig {
    rig_plan plan;
    rig_node nodes[MOST_NODES];
    int count;
    int roles[ROLES];           // nodes, or -1
    int fingers[2][FINGERS][4]; // likewise: three joints and an end
    goral_model *model;
} rig;

// A plain adult with every role, and one whose every feature is drawn from the seed.
rig_plan plain_plan(void);
rig_plan varied_plan(uint64_t seed);
rig_plan telling_plan(uint64_t seed); // likewise, but with flesh or true names to go by

// Fills in the nodes alone.
void lay_out(rig *r);

rig *rig_create(rig_plan plan);
void rig_destroy(rig *r);

// Of the rig's model. It must be found.
goral_humanoid *humanoid_of(const rig *r);

// -1 for none.
int32_t rig_joint(const rig *r, goral_role role);

// A direction of body space, in the model's.
goral_vec3 rig_direction(const rig *r, goral_vec3 v);

// With a key each 60th of a second.
goral_clip *rig_clip(const rig *r, posture (*at)(const rig *r, float time), float seconds);

// Where a node is, and how it has turned from the T-pose, in body space.
goral_transform rig_placement(const rig *r, const goral_pose *pose, int node);

static inline goral_role sided(goral_role left, int side) {
    return (goral_role)((int)left + 4 * side);
}

static inline goral_quat turn_about(float x, float y, float z, float radians) {
    return goral_quat_from_axis_angle((goral_vec3){x, y, z}, radians);
}

#endif

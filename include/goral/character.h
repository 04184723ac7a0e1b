// Humanoid rigs: which joint is which, and clips carried from one rig to another.
#ifndef GORAL_CHARACTER_H
#define GORAL_CHARACTER_H

#include <goral/model.h>

GORAL_BEGIN_DECLARATIONS

// Left and right are the character's own. A rig may have further joints between any two of these.
typedef enum goral_role {
    GORAL_ROLE_HIPS,
    GORAL_ROLE_SPINE,
    GORAL_ROLE_CHEST,       // optional
    GORAL_ROLE_UPPER_CHEST, // optional
    GORAL_ROLE_NECK,        // optional
    GORAL_ROLE_HEAD,
    GORAL_ROLE_LEFT_SHOULDER, // optional: the collar bone
    GORAL_ROLE_LEFT_UPPER_ARM,
    GORAL_ROLE_LEFT_LOWER_ARM,
    GORAL_ROLE_LEFT_HAND, // optional
    GORAL_ROLE_RIGHT_SHOULDER,
    GORAL_ROLE_RIGHT_UPPER_ARM,
    GORAL_ROLE_RIGHT_LOWER_ARM,
    GORAL_ROLE_RIGHT_HAND,
    GORAL_ROLE_LEFT_UPPER_LEG,
    GORAL_ROLE_LEFT_LOWER_LEG,
    GORAL_ROLE_LEFT_FOOT, // need not be beneath the lower leg
    GORAL_ROLE_LEFT_TOES, // optional
    GORAL_ROLE_RIGHT_UPPER_LEG,
    GORAL_ROLE_RIGHT_LOWER_LEG,
    GORAL_ROLE_RIGHT_FOOT,
    GORAL_ROLE_RIGHT_TOES,
} goral_role;

// As VRM has it: "hips", "leftUpperLeg". Null past the last.
const char *goral_role_name(goral_role role);

typedef struct goral_role_choice {
    goral_role role;
    const char *joint; // null or "" leaves an optional role empty
} goral_role_choice;

// One of the first two is required. A model is better: its skins, meshes and VRM data are evidence.
typedef struct goral_humanoid_desc {
    const goral_model *model;
    const goral_skeleton *skeleton;
    const goral_role_choice *choices; // in place of what would be found; the rest is found anew
    int32_t choice_count;
    goral_allocator allocator;
} goral_humanoid_desc;

// Never changes, and is owned as an image is. It retains the skeleton.
typedef struct goral_humanoid goral_humanoid;

// Finds the roles by structure and geometry, with names as hints. A rig that is not humanoid is
// refused, with GORAL_ERROR_UNSUPPORTED and the reason.
goral_humanoid *goral_humanoid_create(const goral_humanoid_desc *desc, goral_error *error);
goral_humanoid *goral_humanoid_retain(const goral_humanoid *humanoid);
void goral_humanoid_release(goral_humanoid *humanoid);

// -1 if the rig has none.
int32_t goral_humanoid_joint(const goral_humanoid *humanoid, goral_role role);

// In the model's space and units, as the rig stands upright. Pairs are left, then right.
typedef struct goral_humanoid_info {
    const goral_skeleton *skeleton;
    goral_vec3 up, facing;
    goral_vec3 knee_directions[2], elbow_directions[2]; // to which each juts as it bends
    float height;
    float leg_length; // from the hip joint to the ankle
    // Each role's name, for goral_graph_desc, so that one graph suits any rig.
    const goral_joint_alias *aliases;
    int32_t alias_count;
} goral_humanoid_info;

// All zero for null. What it points to lasts as long as the humanoid.
goral_humanoid_info goral_humanoid_get_info(const goral_humanoid *humanoid);

// A clip of one humanoid's skeleton, remade for another's, whatever their proportions, axes, units
// and rest poses. Travel is scaled by the length of the legs, and planted feet stay planted.
goral_clip *goral_clip_retarget(const goral_clip *clip, const goral_humanoid *from,
                                const goral_humanoid *to, goral_error *error);

// A clip of one model, for another: as goral_clip_transfer if the two hold one rig, in the same
// axes and units, and else retargeted.
goral_clip *goral_clip_adapt(const goral_clip *clip, const goral_model *from, const goral_model *to,
                             goral_error *error);

GORAL_END_DECLARATIONS

#endif

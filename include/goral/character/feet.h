// Foot IK: keeps the feet of an animated humanoid on uneven ground. In a scene, see
// <goral/scene/motion.h>. The world has Y up, and pairs are left, then right.
#ifndef GORAL_CHARACTER_FEET_H
#define GORAL_CHARACTER_FEET_H

#include <goral/character.h>
#include <goral/physics.h>

GORAL_BEGIN_DECLARATIONS

// What feet stand on. It is only read, so characters may be updated on several threads.
typedef struct goral_ground {
    const goral_physics *physics;
    goral_query_filter filter; // give the character's own body as `ignored`
} goral_ground;

typedef struct goral_foot {
    bool planted;
    bool landed; // in the latest update
    // Where it stands or, for a walker's foot in the air, where it will.
    goral_vec3 position, normal;
    goral_collider collider;
} goral_foot;

// ---- A clip's contacts

// Seconds. In a clip that loops, one that runs over the end has `end` below `begin`.
typedef struct goral_foot_contact {
    int32_t side; // 0 is left
    float begin, end;
} goral_foot_contact;

typedef struct goral_clip_gait {
    int32_t contact_count;
    // At which the model must go, besides any root motion, for planted feet to be still. In its own
    // space and units.
    goral_vec3 velocity;
} goral_clip_gait;

// Finds when each foot is on the ground, as foot IK does while the clip plays. Fills in up to
// `capacity` contacts, side by side and then in the order of time.
bool goral_clip_find_contacts(const goral_clip *clip, const goral_humanoid *humanoid,
                              goral_foot_contact *contacts, int32_t capacity, goral_clip_gait *gait,
                              goral_error *error);

// ---- Foot IK

// What one character's feet remember from one update to the next.
typedef struct goral_foot_ik goral_foot_ik;

// It retains the humanoid, and uses its allocator.
goral_foot_ik *goral_foot_ik_create(const goral_humanoid *humanoid, goral_error *error);
void goral_foot_ik_destroy(goral_foot_ik *ik);

typedef struct goral_foot_ik_step {
    goral_pose *pose;          // as the animation has it, for level ground at the model's feet
    goral_transform transform; // from the model to the world; its scale is even and above zero
    goral_ground ground;
    float seconds;               // since the last update; above zero
    goral_optional_float weight; // 0 to 1; unset is 1
    bool airborne;               // the character has jumped or fallen, so the feet let go
    bool teleported;             // so they forget where they were
} goral_foot_ik_step;

// Changes the legs and the height of the hips. It allocates nothing.
bool goral_foot_ik_update(goral_foot_ik *ik, const goral_foot_ik_step *step, goral_error *error);

// All zero for null, or for a side other than 0 and 1.
goral_foot goral_foot_ik_foot(const goral_foot_ik *ik, int32_t side);

GORAL_END_DECLARATIONS

#endif

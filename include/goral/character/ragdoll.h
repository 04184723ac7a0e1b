// A ragdoll: rigid bodies for a model's skeleton, which follow its animation, are driven towards
// it, or go limp, and from which it gets up again. In a scene, see <goral/scene/motion.h>.
//
// A call that fails changes nothing. A null ragdoll is a failure too, or reads as zero. A `joint`
// is any of the skeleton's, and stands for the part that it moves with.
#ifndef GORAL_CHARACTER_RAGDOLL_H
#define GORAL_CHARACTER_RAGDOLL_H

#include <goral/animator.h>
#include <goral/character.h>
#include <goral/physics.h>

GORAL_BEGIN_DECLARATIONS

typedef enum goral_ragdoll_mode {
    GORAL_RAGDOLL_ANIMATED, // its bodies follow the pose exactly, and push what they meet
    GORAL_RAGDOLL_POWERED,  // motors follow the pose, as well as their strength allows
    GORAL_RAGDOLL_LIMP,
} goral_ragdoll_mode;

// Changes to what would be fitted.
typedef struct goral_ragdoll_part {
    const char *joint; // required: its name or, in a humanoid, its role
    // These two hold for all beneath it too.
    goral_optional_float strength;
    bool loose; // it is powered while the rest is animated

    float mass;                     // kilograms; zero is its share
    goral_optional_float thickness; // a factor, 0.1 to 10
    // Radians: how far a ball joint swings from the middle of its range, and the bounds of its
    // twist or of a hinge's bend.
    goral_optional_float cone, lower, upper;
} goral_ragdoll_part;

typedef struct goral_ragdoll_desc {
    goral_ragdoll_mode mode;
    float mass;                    // kilograms in all; zero suits its size
    goral_optional_float strength; // of its motors, 0 to 10; unset is 1, at which it keeps a pose
    bool unpinned;                 // when powered, nothing holds up its hips
    goral_optional_float friction; // unset is 0.8
    goral_collision_filter filter;

    // It goes limp just before it is struck by a body that would change its speed by so many metres
    // a second. Zero is never.
    float topple_speed;
    goral_optional_float rise_after; // seconds for which it lies still; unset is until it is told
    // By which it gets up, in place of its own way. With no `clip`, the name is that of one of the
    // model's or, in a scene, of its animator's.
    goral_named_clip face_up, face_down;

    const goral_ragdoll_part *parts;
    int32_t part_count;
} goral_ragdoll_desc;

typedef struct goral_ragdoll goral_ragdoll;

typedef struct goral_ragdoll_subject {
    goral_physics *physics;         // required; it must outlast the ragdoll
    const goral_model *model;       // required
    const goral_humanoid *humanoid; // of that model; with null, parts come from its hierarchy
    uint64_t user;                  // for its bodies
    goral_allocator allocator;
} goral_ragdoll_subject;

// Fits shapes to the model's mesh. Its bodies are made in the first update.
goral_ragdoll *goral_ragdoll_create(const goral_ragdoll_subject *subject,
                                    const goral_ragdoll_desc *desc, goral_error *error);
void goral_ragdoll_destroy(goral_ragdoll *ragdoll);

// It goes on from where it is.
bool goral_ragdoll_set(goral_ragdoll *ragdoll, const goral_ragdoll_desc *desc, goral_error *error);

typedef struct goral_ragdoll_step {
    goral_pose *pose; // as it is animated; it is changed to what is to be shown
    // From the model to the world, with an even scale. It is changed while the ragdoll is down, and
    // as it begins to get up.
    goral_transform *transform;
    float seconds;    // of a physics step
    goral_body owner; // the character's own capsule, which its parts pass through; may be zero
    uint64_t ground;  // the categories of colliders that it gets up on; zero is any
    bool teleported;
    // Bodies that it wears or holds, which its parts pass through too. The first 15 count.
    const goral_body *worn;
    int32_t worn_count;
} goral_ragdoll_step;

// After each step of the physics. It allocates only when its parts change what they do.
bool goral_ragdoll_update(goral_ragdoll *ragdoll, const goral_ragdoll_step *step,
                          goral_error *error);

// Going limp keeps the pose and its velocity. From the first update on it acts at once, so a push
// may follow. One that is down lands and gets up before it is animated or powered again.
bool goral_ragdoll_set_mode(goral_ragdoll *ragdoll, goral_ragdoll_mode mode, goral_error *error);

// An impulse at the middle of a part. That and all beneath it go slack, and are themselves again
// after so many seconds. The hips cannot be struck loose from the animation, and a blow before the
// first update is not felt.
bool goral_ragdoll_strike(goral_ragdoll *ragdoll, int32_t joint, goral_vec3 impulse, float seconds,
                          goral_error *error);

typedef struct goral_ragdoll_state {
    goral_ragdoll_mode mode;
    bool down;    // it is limp or unpinned
    bool still;   // and has come to rest
    bool rising;  // it is getting up
    bool face_up; // of one that is down or rising
    float mass;
    goral_vec3 center, velocity; // of that
    int32_t part_count;
} goral_ragdoll_state;

goral_ragdoll_state goral_ragdoll_get_state(const goral_ragdoll *ragdoll);

// The first is the root, and each comes after that from which it hangs.
typedef struct goral_ragdoll_link {
    int32_t joint;
    int32_t parent; // a part, or -1
    goral_body body;
    goral_constraint constraint; // to its parent's body, while physics moves it
} goral_ragdoll_link;

// All zero for a number out of range. To find a part, the second gives -1 for a wrong joint.
goral_ragdoll_link goral_ragdoll_get_part(const goral_ragdoll *ragdoll, int32_t part);
int32_t goral_ragdoll_find_part(const goral_ragdoll *ragdoll, int32_t joint);

GORAL_END_DECLARATIONS

#endif

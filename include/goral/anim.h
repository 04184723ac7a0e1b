// Skeletons, clips and poses, with no scene and no renderer. A loaded model has a skeleton and
// clips (<goral/model.h>); <goral/animator.h> plays and blends them.
//
// A joint is any node that a clip can move, and is known by its number: for a model's skeleton,
// that of the node. Results have the same bits on every processor.
#ifndef GORAL_ANIM_H
#define GORAL_ANIM_H

#include <goral/base.h>
#include <goral/math.h>

GORAL_BEGIN_DECLARATIONS

// ---- Skeletons

typedef struct goral_joint {
    const char *name;
    goral_optional_int parent; // any other joint, earlier or later
    goral_vec3 position;       // these three are its rest pose, relative to the parent
    goral_quat rotation;       // zero is no rotation
    goral_optional_vec3 scale;
    int32_t weight_count; // of the morphs that it carries
    const float *weights; // at rest; null is all zero
} goral_joint;

typedef struct goral_skeleton_desc {
    const goral_joint *joints;
    int32_t joint_count;
    goral_allocator allocator;
} goral_skeleton_desc;

// Never changes, and is owned as an image is.
typedef struct goral_skeleton goral_skeleton;

// Everything is checked and copied.
goral_skeleton *goral_skeleton_create(const goral_skeleton_desc *desc, goral_error *error);
goral_skeleton *goral_skeleton_retain(const goral_skeleton *skeleton);
void goral_skeleton_release(goral_skeleton *skeleton);

int32_t goral_skeleton_joint_count(const goral_skeleton *skeleton);

// Null for a number out of range. It lasts as long as the skeleton, and all of it is filled in.
const goral_joint *goral_skeleton_joint(const goral_skeleton *skeleton, int32_t joint);

// The joint of that name, or of that number as "#3". Of several with one name, the first that has
// children, or else the first. If there is none: -1, and the error lists the names there are.
int32_t goral_skeleton_find_joint(const goral_skeleton *skeleton, const char *name,
                                  goral_error *error);

// ---- Clips

typedef enum goral_channel_path {
    GORAL_CHANNEL_POSITION, // three floats a value
    GORAL_CHANNEL_ROTATION, // four
    GORAL_CHANNEL_SCALE,    // three
    GORAL_CHANNEL_WEIGHTS,  // one for each morph of the joint
} goral_channel_path;

typedef enum goral_interpolation {
    GORAL_INTERPOLATE_LINEAR, // rotations turn at a steady rate, the shorter way round
    GORAL_INTERPOLATE_STEP,
    GORAL_INTERPOLATE_CUBIC, // a key has three values: the tangent in, its own, and the tangent out
} goral_interpolation;

// Before its first key and after its last, it holds that key.
typedef struct goral_channel {
    int32_t joint;
    goral_channel_path path;
    goral_interpolation interpolation;
    const float *times; // seconds, from zero up, and never going back
    int32_t key_count;  // at least one
    const float *values;
} goral_channel;

// Reported each time that an animator passes that moment.
typedef struct goral_clip_event {
    const char *name; // required
    float time;       // seconds, from zero to the clip's duration
} goral_clip_event;

// What no channel moves stays at rest. Of two channels for one joint and path, the later counts.
typedef struct goral_clip_desc {
    const char *name;
    const goral_channel *channels;
    int32_t channel_count;
    float duration; // seconds; zero is the time of its last key
    const goral_clip_event *events;
    int32_t event_count;
} goral_clip_desc;

// Never changes, and is owned as an image is. It retains its skeleton, and uses its allocator.
typedef struct goral_clip goral_clip;

// Everything is checked, and packed for sampling.
goral_clip *goral_clip_create(const goral_skeleton *skeleton, const goral_clip_desc *desc,
                              goral_error *error);
goral_clip *goral_clip_retain(const goral_clip *clip);
void goral_clip_release(goral_clip *clip);

// The same motion for another skeleton, such as that of another file of the same rig. Joints are
// paired by name, whatever prefix ("mixamorig:") a tool has put on it. It is an error, which lists
// the names, if none that the clip moves has a partner. For another rig, see <goral/character.h>.
goral_clip *goral_clip_transfer(const goral_clip *clip, const goral_skeleton *skeleton,
                                goral_error *error);

typedef struct goral_clip_info {
    const char *name; // never null
    const goral_skeleton *skeleton;
    float duration;                 // seconds
    const goral_clip_event *events; // in the order of time
    int32_t event_count;
    size_t bytes; // of memory that it takes
} goral_clip_info;

// All zero for null. What it points to lasts as long as the clip.
goral_clip_info goral_clip_get_info(const goral_clip *clip);

// ---- Joint masks: a weight for each joint

typedef struct goral_joint_mask goral_joint_mask;

typedef struct goral_joint_mask_desc {
    goral_allocator allocator;
} goral_joint_mask_desc;

// All zero at first. It retains its skeleton.
goral_joint_mask *goral_joint_mask_create(const goral_skeleton *skeleton,
                                          const goral_joint_mask_desc *desc, goral_error *error);
void goral_joint_mask_destroy(goral_joint_mask *mask);

// Gives a weight from 0 to 1 to a joint and all beneath it. For one joint alone, set its children
// back afterwards. False if either number is out of range.
bool goral_joint_mask_set(goral_joint_mask *mask, int32_t joint, float weight);
float goral_joint_mask_get(const goral_joint_mask *mask, int32_t joint);

// ---- Poses: each joint's transform relative to its parent, and its morphs' weights
//
// These allocate nothing. Those that return bool are false, and change nothing, if a pose, clip or
// mask is of another skeleton, a joint is out of range, or a number is not finite. The pose that is
// written may be one of those that are read, and a mask may be null for all joints.

typedef struct goral_pose goral_pose;

typedef struct goral_pose_desc {
    goral_allocator allocator;
} goral_pose_desc;

// At rest. It retains its skeleton, and is one block of memory.
goral_pose *goral_pose_create(const goral_skeleton *skeleton, const goral_pose_desc *desc,
                              goral_error *error);
void goral_pose_destroy(goral_pose *pose);

const goral_skeleton *goral_pose_skeleton(const goral_pose *pose);

void goral_pose_reset(goral_pose *pose); // to rest
bool goral_pose_copy(goral_pose *pose, const goral_pose *from);

// Writes the whole pose. The time is clamped to the clip, and any order of times is as fast.
bool goral_pose_sample(goral_pose *pose, const goral_clip *clip, float seconds);

// From `a` at a weight of 0 to `b` at 1. Rotations go the shorter way round.
bool goral_pose_blend(goral_pose *pose, const goral_pose *a, const goral_pose *b, float weight,
                      const goral_joint_mask *mask);

// Adds to the pose that share of how `addition` differs from `reference`, which may be null for the
// rest pose. Adding all of it to the reference itself gives `addition`.
bool goral_pose_add(goral_pose *pose, const goral_pose *addition, const goral_pose *reference,
                    float weight, const goral_joint_mask *mask);

// The identity for a number out of range.
goral_transform goral_pose_joint(const goral_pose *pose, int32_t joint);
bool goral_pose_set_joint(goral_pose *pose, int32_t joint, goral_transform transform);

// Zero for a number out of range.
float goral_pose_weight(const goral_pose *pose, int32_t joint, int32_t morph);
bool goral_pose_set_weight(goral_pose *pose, int32_t joint, int32_t morph, float weight);

// From each joint to the model, by number. False if `capacity` is below the count of joints.
bool goral_pose_to_model(const goral_pose *pose, goral_mat4 *matrices, int32_t capacity);

// The same for one joint.
goral_mat4 goral_pose_joint_matrix(const goral_pose *pose, int32_t joint);

// ---- Pose snapshots: a pose with its velocities, to hold or to blend out of

typedef struct goral_pose_snapshot goral_pose_snapshot;

typedef struct goral_pose_snapshot_desc {
    goral_allocator allocator;
} goral_pose_snapshot_desc;

// At rest, and still. It retains its skeleton.
goral_pose_snapshot *goral_pose_snapshot_create(const goral_skeleton *skeleton,
                                                const goral_pose_snapshot_desc *desc,
                                                goral_error *error);
void goral_pose_snapshot_destroy(goral_pose_snapshot *snapshot);

// Keeps `pose`, moving as it has since `earlier`, that many seconds before. With null it is still.
bool goral_pose_snapshot_take(goral_pose_snapshot *snapshot, const goral_pose *pose,
                              const goral_pose *earlier, float seconds);

// It lasts as long as the snapshot.
const goral_pose *goral_pose_snapshot_pose(const goral_pose_snapshot *snapshot);

// Both are in the parent's space, and for each second.
typedef struct goral_joint_velocity {
    goral_vec3 linear;
    goral_vec3 angular; // radians about its own direction
} goral_joint_velocity;

goral_joint_velocity goral_pose_snapshot_velocity(const goral_pose_snapshot *snapshot,
                                                  int32_t joint);

GORAL_END_DECLARATIONS

#endif

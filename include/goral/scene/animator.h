// Animating an object's model or sprite, and attaching objects to joints.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_ANIMATOR_H
#define GORAL_SCENE_ANIMATOR_H

#include <goral/animator.h>
#include <goral/model.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// ---- The animator component

// Clips of another file, to play on the object's model. They are paired by joint names if the two
// are one rig, and else retargeted between humanoids.
typedef struct goral_clip_source {
    const goral_model *model; // required
    const char *clip;         // null is all of them
    const char *name;         // a new one for that clip, or for the only one
} goral_clip_source;

typedef struct goral_animator_desc {
    // The scene supplies its skeleton and allocator, the model's clips ahead of any given here, and
    // a humanoid's roles as aliases. Objects with equal ones share one graph.
    goral_graph_desc graph;
    const goral_clip_source *sources;
    int32_t source_count;
    bool stays; // root motion is taken out of the pose, but it is the game that moves the object
} goral_animator_desc;

// Gives layers, blend spaces, a state machine or further clips to an object that has a model, or a
// state machine to one that has a sprite. A model needs none merely to play and fade its clips.
bool goral_animator_add(goral_scene *scene, goral_object object, const goral_animator_desc *desc);
void goral_animator_remove(goral_scene *scene, goral_object object);

// The object's animator, for the calls of <goral/animator.h>; their failures go to the scene's log.
// Every model has one, and so has a sprite that was given one. The scene updates and destroys it.
// Ask for it where it is used: the pointer holds until the next step begins, or until the object's
// components change.
goral_animator *goral_object_animator(goral_scene *scene, goral_object object);

// ---- Joints

// By name, or by a humanoid's role, as "leftHand". -1 is a failure that lists the names.
int32_t goral_object_find_joint(goral_scene *scene, goral_object object, const char *name);

// From a joint of the object's model to the world, in its present pose. A behaviour's `pose` call
// may change that pose, through goral_animator_pose.
goral_mat4 goral_object_joint_matrix(const goral_scene *scene, goral_object object, int32_t joint);

typedef struct goral_attachment_desc {
    const char *joint;   // required; of the parent's model, as for goral_object_find_joint
    goral_vec3 position; // these three are relative to the joint
    goral_quat rotation; // zero is no rotation
    goral_optional_vec3 scale;
} goral_attachment_desc;

// The object follows a joint of its parent's model: a sword in a hand. That sets its transform.
bool goral_attachment_add(goral_scene *scene, goral_object object,
                          const goral_attachment_desc *desc);
void goral_attachment_remove(goral_scene *scene, goral_object object);

GORAL_END_DECLARATIONS

#endif

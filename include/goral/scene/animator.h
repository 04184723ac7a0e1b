// Animating an object's model or sprite, and attaching objects to joints.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_ANIMATOR_H
#define GORAL_SCENE_ANIMATOR_H

#include <goral/animator.h>
#include <goral/character.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// ---- The animator component

// Clips of another file, to play on the object's model. They are paired by joint names if the two
// are one rig, and else retargeted between humanoids.
typedef struct goral_clip_source {
    const goral_model *model;       // required
    const char *clip;               // null is all of them
    const char *name;               // a new one for that clip, or for the only one
    const goral_role_choice *roles; // of that model, in place of those that would be found
    int32_t role_count;
} goral_clip_source;

typedef struct goral_parameter_value {
    const char *parameter; // required
    float value;
} goral_parameter_value;

// What is left unset is as the state has it or, with no state, as goral_play has.
typedef struct goral_layer_playing {
    const char *layer; // null is the base
    const char *clip;  // or blend space; "" is nothing
    const char *state; // null is the machine's first
    goral_optional_bool loop;
    bool fade_at_end;
    goral_optional_float speed;
    goral_optional_float weight; // of the layer
    goral_optional_double time;  // seconds into the present loop
    double played;               // times through since the state began, for its exit times
} goral_layer_playing;

typedef struct goral_animator_desc {
    // The scene supplies its skeleton and allocator, the model's clips ahead of any given here, and
    // a humanoid's roles as aliases. Objects with equal ones share one graph.
    goral_graph_desc graph;
    const goral_clip_source *sources;
    int32_t source_count;
    bool stays; // root motion is taken out of the pose, but it is the game that moves the object

    // Where this object starts, which does not keep it from sharing a graph. A save fills these in.
    const goral_parameter_value *values;
    int32_t value_count;
    const goral_layer_playing *playing;
    int32_t playing_count;
} goral_animator_desc;

// Gives layers, blend spaces, a state machine or further clips to an object that has a model, or a
// state machine to one that has a sprite. A model needs none merely to play and fade its clips.
// Everything is copied or retained. If it comes before the model or sprite, it is checked with
// that.
bool goral_animator_add(goral_scene *scene, goral_object object, const goral_animator_desc *desc);
void goral_animator_remove(goral_scene *scene, goral_object object);

// The object's animator, for the calls of <goral/animator.h>; their failures go to the scene's log.
// Every model has one, and so has a sprite that was given one. The scene updates and destroys it.
// Ask for it where it is used: the pointer holds until the callback that got it returns or, outside
// a step, until the next step; and only until the object's components change.
goral_animator *goral_object_animator(goral_scene *scene, goral_object object);

// As goral_animator_playing. It only reads, so it neither makes an animator nor wakes one.
goral_playing goral_object_playing(const goral_scene *scene, goral_object object,
                                   const char *layer);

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
// While the parent has no model, it stays where it is.
bool goral_attachment_add(goral_scene *scene, goral_object object,
                          const goral_attachment_desc *desc);
void goral_attachment_remove(goral_scene *scene, goral_object object);

GORAL_END_DECLARATIONS

#endif

// An animator plays a character's clips: in layers, through blend spaces, and under a state
// machine. It needs no scene. In one, see <goral/scene/animator.h>.
//
// A call that fails changes nothing. A name that is not found is an error that lists those there
// are. A null animator is a failure too, or reads as zero.
#ifndef GORAL_ANIMATOR_H
#define GORAL_ANIMATOR_H

#include <goral/anim.h>
#include <goral/states.h>

GORAL_BEGIN_DECLARATIONS

// ---- Graphs: all that the animators of one kind of character share

typedef struct goral_blend_point {
    const char *clip; // required
    float x, y;
    goral_optional_float speed; // unset is 1; below zero, the clip runs backwards
    float phase; // how far through the clip, 0 to 1, is the moment at which the others start
    // An idle keeps its own time, and has no say in the cycle's length. Unset, it is one if it does
    // not travel and is much calmer than the liveliest.
    goral_optional_bool idle;
} goral_blend_point;

// Clips blended by where one parameter, or two, lie among their points. They are kept in phase:
// each is as far through as the others, and the cycle's length is blended too. It is played by
// name, as a clip is.
typedef struct goral_blend_space {
    const char *name;  // required
    const char *x, *y; // parameters, which need not be declared; `y` is null along a line
    const goral_blend_point *points;
    int32_t point_count;
    float smoothing; // seconds in which it closes half the way to its parameters; zero is at once
} goral_blend_space;

// For a joint and all beneath it. Later ones take precedence.
typedef struct goral_joint_weight {
    const char *joint;
    goral_optional_float weight; // unset is 1
} goral_joint_weight;

// Layers apply in order over the base, whose name is "base". With no `from` or `mask`, a layer has
// all the joints.
typedef struct goral_animation_layer {
    const char *name; // required
    const char *from; // it has this joint and all beneath it: "spine"
    const goral_joint_weight *mask;
    int32_t mask_count;
    bool additive; // it adds how its pose differs from its clip's first, and does not override
    const char *reference;       // a clip whose first pose an additive layer differs from instead
    goral_optional_float weight; // at first, 0 to 1; unset is 1
} goral_animation_layer;

// An event for a clip that came without it.
typedef struct goral_graph_event {
    const char *clip, *name; // required
    float time;              // seconds
} goral_graph_event;

// What of the root joint's motion is taken out of the pose and handed to the character.
typedef enum goral_root_motion {
    GORAL_ROOT_MOTION_NONE,
    GORAL_ROOT_MOTION_TRAVEL, // along the ground, in X and Z
    GORAL_ROOT_MOTION_GROUND, // that, and turning about Y
    GORAL_ROOT_MOTION_FULL,   // those, and rising and falling
} goral_root_motion;

// A second name for a joint. A joint's own name comes first.
typedef struct goral_joint_alias {
    const char *name, *joint;
} goral_joint_alias;

typedef struct goral_named_clip {
    const goral_clip *clip; // required
    const char *name;       // null is its own
} goral_named_clip;

// A clip is known by its name or, as "#3", by its number.
typedef struct goral_graph_desc {
    const goral_skeleton *skeleton; // required
    const goral_named_clip *clips;  // of that skeleton; see goral_model_clips
    int32_t clip_count;
    const goral_joint_alias *aliases;
    int32_t alias_count;

    const goral_parameter *parameters;
    int32_t parameter_count;
    const goral_blend_space *blend_spaces;
    int32_t blend_space_count;
    const goral_animation_layer *layers;
    int32_t layer_count;
    const goral_state *states;
    int32_t state_count;
    const goral_transition *transitions;
    int32_t transition_count;
    const goral_graph_event *events;
    int32_t event_count;

    goral_root_motion root_motion;
    const char *root_joint; // null is the topmost joint whose position the clips move
    goral_allocator allocator;
} goral_graph_desc;

// Never changes, and is owned as an image is.
typedef struct goral_graph goral_graph;

// Everything is checked, and copied or retained.
goral_graph *goral_graph_create(const goral_graph_desc *desc, goral_error *error);
goral_graph *goral_graph_retain(const goral_graph *graph);
void goral_graph_release(goral_graph *graph);

// ---- Animators: one for each character

typedef struct goral_animator goral_animator;

typedef struct goral_animator_create_desc {
    goral_log log; // hears of failures that have no goral_error to go to
} goral_animator_create_desc;

// It retains the graph and uses its allocator. Each machine starts in its first state, and a layer
// with none plays nothing.
goral_animator *goral_animator_create(const goral_graph *graph,
                                      const goral_animator_create_desc *desc, goral_error *error);
void goral_animator_destroy(goral_animator *animator);

// Takes transitions, moves the clocks on by zero seconds or more, and makes the pose. False if the
// number is wrong, or if memory ran out, which may have cost events or made a fade a cut.
bool goral_animator_update(goral_animator *animator, double seconds, goral_error *error);

// That of the latest update, and of any cut or seek since. What the caller writes to it lasts until
// the next of those, and is part of a snapshot. The pointer lasts as long as the animator.
goral_pose *goral_animator_pose(goral_animator *animator);

// ---- Playing. A `layer` of null is the base.

typedef struct goral_play {
    const char *clip; // or a blend space. With no snapshot either, the layer fades to nothing
    const goral_pose_snapshot *snapshot; // a pose to hold, in place of a clip; it is copied
    const char *layer;
    // Unset is true. At its end, one that does not loop holds its last pose.
    goral_optional_bool loop;
    bool fade_at_end;           // it plays once, and fades to nothing as it ends: for a gesture
    goral_optional_float speed; // -1000 to 1000; unset is 1, and below zero plays from the end
    goral_optional_double time; // seconds in, at which it starts
    bool in_phase;              // it starts as far through as the layer's old clip was
    bool restart;               // else, if it is playing already, only its speed and loop change
    // Seconds. Unset is 0.2, or zero before the animator's first update.
    goral_optional_float fade;
    goral_fade_kind fade_kind;
} goral_play;

// A layer's machine stays in its state, and plays again at its next transition.
bool goral_animator_play(goral_animator *animator, const goral_play *play, goral_error *error);

// Jumps to a time in the layer's clip, with no event and no root motion.
bool goral_animator_seek(goral_animator *animator, const char *layer, double seconds,
                         goral_error *error);

// Of what the layer plays now; zero pauses it.
bool goral_animator_set_speed(goral_animator *animator, const char *layer, float speed,
                              goral_error *error);

// Takes a layer's weight to a number from 0 to 1, smoothly over so many seconds.
bool goral_animator_set_weight(goral_animator *animator, const char *layer, float weight,
                               float fade, goral_error *error);

typedef struct goral_playing {
    const char *clip;  // or blend space; null for a snapshot or nothing
    const char *state; // null if the layer has no machine
    double time;       // seconds into the present loop
    float duration;    // of one loop, at a speed of 1
    float speed;
    float weight; // the layer's
    bool loop;
    bool finished;
    bool fading;
} goral_playing;

// All zero if there is no such layer. The texts last as long as the graph.
goral_playing goral_animator_playing(const goral_animator *animator, const char *layer);

// ---- Parameters and states

// A trigger is raised by 1 and lowered by 0.
bool goral_animator_set(goral_animator *animator, const char *parameter, float value,
                        goral_error *error);
float goral_animator_get(const goral_animator *animator, const char *parameter);

// Goes to a state now, whatever the transitions say, with an inertial fade of so many seconds.
bool goral_animator_enter(goral_animator *animator, const char *state, float fade,
                          goral_error *error);

// ---- Snapshots

// Keeps the latest pose, as the caller left it, with its velocities.
bool goral_animator_capture(goral_animator *animator, goral_pose_snapshot *snapshot,
                            goral_error *error);

// The final pose goes on from the snapshot, at its velocities, and comes back to whatever the
// layers play within so many seconds. For the end of a ragdoll, or of a cut scene.
bool goral_animator_blend_from(goral_animator *animator, const goral_pose_snapshot *snapshot,
                               float seconds, goral_error *error);

// ---- What the latest update gave

// How far the character moved and turned, in the model's space as it was before: the transform
// that follows the character's own. Its scale is 1.
goral_transform goral_animator_root_motion(const goral_animator *animator);

typedef enum goral_animator_event_type {
    GORAL_ANIMATOR_EVENT, // a clip passed one of its events, `name`
    GORAL_ANIMATOR_LOOP,
    GORAL_ANIMATOR_FINISH,
    GORAL_ANIMATOR_ENTER, // the state `name`
    GORAL_ANIMATOR_EXIT,
} goral_animator_event_type;

typedef struct goral_animator_event {
    goral_animator_event_type type;
    const char *layer, *clip, *name;
} goral_animator_event;

typedef struct goral_animator_events {
    const goral_animator_event *items;
    int32_t count;
} goral_animator_events;

// Each layer's are in the order of time. A layer reports only what it is fading to, and a blend
// space only one clip at a time, so a footfall is heard once.
goral_animator_events goral_animator_get_events(const goral_animator *animator);

GORAL_END_DECLARATIONS

#endif

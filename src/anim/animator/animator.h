// What a scene needs of graphs and animators, beyond their public calls.
#ifndef GR_ANIM_ANIMATOR_ANIMATOR_H
#define GR_ANIM_ANIMATOR_ANIMATOR_H

#include <goral/animator.h>

// ---- Scratch: the poses that an animator needs only during a call

// One for each thread, for any number of animators and graphs. All zero is empty.
typedef struct gr_scratch {
    void *memory;
    size_t size;
} gr_scratch;

// Makes it large enough for that graph too. False if out of memory.
bool gr_scratch_reserve(gr_scratch *scratch, const goral_allocator *allocator,
                        const goral_graph *graph);
void gr_scratch_free(gr_scratch *scratch, const goral_allocator *allocator);

// ---- Sprites: a machine whose clips someone else plays

// The descriptor has no skeleton, and may have only parameters, states and transitions.
goral_graph *gr_graph_create_for_sprite(const goral_graph_desc *desc, const char *const *clips,
                                        int32_t clip_count, goral_error *error);

typedef struct gr_sprite_start {
    int32_t clip; // among the names that the graph was given; -1 is none
    const char *name;
    goral_optional_bool loop; // unset is as the clip says
    float speed;
    // Where it starts: this far through, 0 to 1, or else at its beginning, which is its end for a
    // speed below zero. Then it has already played for `late` seconds of the owner's clock.
    goral_optional_double phase;
    double late;
} gr_sprite_start;

typedef struct gr_sprite_progress {
    double played;   // times through since it started, in either direction: 2.5 in its third loop
    double time;     // seconds into the present loop
    double duration; // of one loop, at a speed of 1
    bool loop;
    bool finished;
} gr_sprite_progress;

// `owner` is the host's. Advance the animator after the sprite has been moved on for the step.
typedef struct gr_sprite_hook {
    void (*play)(void *context, uint64_t owner, const gr_sprite_start *start);
    void (*set_speed)(void *context, uint64_t owner, float speed);
    gr_sprite_progress (*progress)(void *context, uint64_t owner);
} gr_sprite_hook;

// ---- Making

typedef struct gr_animator_host {
    // Hears of failures that have no goral_error to go to. With null, the log does.
    void (*hear)(void *context, uint64_t owner, const goral_error *failure);
    goral_log log;
    // That of the thread which makes the calls, already reserved for the graph. It outlasts the
    // animator, and may be reserved again at any time. With null the animator has its own.
    gr_scratch *scratch;
    const gr_sprite_hook *sprite; // for a sprite's graph; it outlasts the animator
    void *context;                // for that and for `hear`
    uint64_t owner;
    goral_allocator allocator;
} gr_animator_host;

// A sprite's hook is first called by the first gr_animator_advance, or by a call that plays.
goral_animator *gr_animator_create(const goral_graph *graph, const gr_animator_host *host,
                                   goral_error *error);

const goral_graph *gr_animator_graph(const goral_animator *animator);

// ---- An update, in two halves

// Asks for the memory that either half reads first. A crowd's animators are far apart.
void gr_animator_prefetch(const goral_animator *animator);

// On the calling thread: transitions, clocks, events and root motion. It may allocate and log, and
// is false as goral_animator_update is. The pose of now becomes the pose of before.
bool gr_animator_advance(goral_animator *animator, double seconds, goral_error *error);

// On any thread: makes the pose if it is GR_POSE_STALE, and else returns at once. It touches only
// the animator and the scratch. Called with no advance, after a play or a seek, it makes the pose
// again with no time passing. If nothing has been posed yet, the pose of before is set to it too.
void gr_animator_evaluate(goral_animator *animator, gr_scratch *scratch);

enum {
    GR_POSE_STALE = 1, // gr_animator_evaluate has work to do
    // These three have happened since the latest advance began.
    GR_POSE_CHANGED = 2, // evaluated: the pose may differ from that of before
    GR_POSE_CUT = 4,     // it jumped, by a seek or a fade of zero, and is not to be interpolated
    GR_POSE_LENT = 8,    // goral_animator_pose gave it out, so the next advance makes it stale
    // An advance would do nothing, and need not be called until a call changes the animator.
    GR_ANIMATOR_ASLEEP = 16,
    GR_ANIMATOR_MOVED = 32, // the latest advance gave root motion
};

uint32_t gr_animator_flags(const goral_animator *animator);

// Null for a sprite. Both pointers hold until the next evaluation. While the pose has neither
// changed nor been lent, the pose of before is the pose of now.
const goral_pose *gr_animator_pose_now(const goral_animator *animator);
const goral_pose *gr_animator_pose_before(const goral_animator *animator);

// What has been written to the pose of now is a jump from that of before.
void gr_animator_cut(goral_animator *animator);

// A pose that is made elsewhere, and lies beneath the layers in place of the rest pose.
typedef struct gr_underlay {
    const goral_pose *pose;       // null for none. It and the mask last until the next is given
    const goral_joint_mask *kept; // the joints at which it also lies over them,
    float weight;                 // by this much
    bool jumps;
} gr_underlay;

// Whenever that pose has changed.
void gr_animator_underlay(goral_animator *animator, gr_underlay underlay);

// ---- What a saved game keeps. Texts last as long as the graph.

int32_t gr_graph_parameter_count(const goral_graph *graph); // with those of blend spaces
const char *gr_graph_parameter_name(const goral_graph *graph, int32_t parameter);
int32_t gr_graph_layer_count(const goral_graph *graph); // with the base, which is the first

// Parameters are read and restored by goral_animator_get and goral_animator_set.
typedef struct gr_saved_layer {
    const char *layer; // null is the base
    const char *state; // null if it has no machine, or to leave the machine as it is
    const char *clip;  // or blend space; null is nothing, as which a snapshot is saved too
    double time;       // seconds into the present loop
    double played;     // times through since the state began, for exit times
    float speed;       // without the state's `speed_by`
    float weight;      // that to which it is going
    bool loop;
    bool fade_at_end;
    bool fresh; // it has yet to move, and to report its state and the events at its start
} gr_saved_layer;

gr_saved_layer gr_animator_save_layer(const goral_animator *animator, int32_t index);

// A cut. Restore parameters first. A sprite keeps its own clip and time.
bool gr_animator_restore_layer(goral_animator *animator, const gr_saved_layer *saved,
                               goral_error *error);

// Restores to a new animator, of any graph, whatever of the old one's it has names for.
void gr_animator_carry_over(goral_animator *animator, const goral_animator *from);

// ---- All its state

uint64_t gr_animator_hash(const goral_animator *animator, uint64_t hash);

// Between animators of one graph; each keeps its host. False, with no change, if out of memory.
bool gr_animator_copy(goral_animator *animator, const goral_animator *from);

#endif

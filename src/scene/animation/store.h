// What a scene keeps for animation.
//
// An *actor* is an object whose model is animated or has roles, or that has an animator component.
// A *rig* is what actors with equal descriptors share: the graph, with its borrowed clips.
#ifndef GR_SCENE_ANIMATION_STORE_H
#define GR_SCENE_ANIMATION_STORE_H

#include "anim/animator/animator.h"
#include "scene/keeper.h"
#include "scene/state.h"

// The parts of the two descriptors that an actor keeps, as they were given.
typedef enum gr_given {
    GR_GIVEN_CUE,   // the model's clip, loop, speed and time
    GR_GIVEN_ROLES, // the model's
    GR_GIVEN_SETUP, // the animator's graph and sources
    GR_GIVEN_START, // the animator's values and what it is playing
    GR_GIVEN_PARTS
} gr_given;

typedef struct gr_rig {
    const goral_model *model; // one of these two, retained
    const goral_sheet *sheet;
    uint32_t roles, setup;      // in the keeper
    goral_humanoid *humanoid;   // null until needed
    goral_error *refusal;       // why the model is not one, once that is known
    goral_graph *graph;         // null until needed
    struct gr_anatomy *anatomy; // likewise
    bool moves_object;          // by root motion
} gr_rig;

typedef struct gr_actor {
    goral_animator *animator; // null while nothing plays, or it has nothing to play on
    // One block, which comes with the animator. The two lists are room for a description.
    goral_layer_playing *playing;
    goral_parameter_value *values;
    goral_mat4 *matrices; // null for a sprite
    size_t block_size;
    int32_t joint_count;

    uint32_t rig;
    uint32_t given[GR_GIVEN_PARTS]; // in the keeper
    uint64_t unplayed_hash;         // the animator's, when it was first lent; or zero
    int64_t loops;                  // of a sprite's endless clip, since its state began
    bool directed;                  // it has the animator component
    bool stepped;                   // so `given` no longer says what it is playing
    bool uncast;                    // it waits for gr_actors_end_gathering
    bool stale_matrices;
    bool glides; // it is drawn between two poses
} gr_actor;

// Slots, each once. Setting the count to zero empties it, and it has room for every actor's.
typedef struct gr_slot_set {
    gr_index_array slots;
    gr_index_array places; // by slot; one that does not lead back to its slot means nothing
} gr_slot_set;

static inline bool gr_slot_set_has(const gr_slot_set *set, uint32_t slot) {
    uint32_t place = set->places.items[slot];
    return place < set->slots.count && set->slots.items[place] == slot;
}

static inline void gr_slot_set_add(gr_slot_set *set, uint32_t slot) {
    if (gr_slot_set_has(set, slot))
        return;
    set->places.items[slot] = set->slots.count;
    set->slots.items[set->slots.count++] = slot;
}

enum {
    GR_MOST_POSE_TASKS = 32
};

typedef struct gr_animation {
    gr_type type;
    gr_members members;
    GR_ARRAY(gr_actor) actors; // by dense index; its count is not used
    gr_keeper keeper;

    gr_interner rig_keys;  // each has one use more than it has actors; see gr_rigs_retire
    GR_ARRAY(gr_rig) rigs; // by number; its count is not used
    bool has_idle_rigs;

    // Any of these may have lost its actor.
    gr_slot_set awake; // those that a step must look at
    gr_slot_set lent;  // those whose animators the game may be holding
    gr_slot_set reposed;

    bool gathering; // an object's components are being put, and are checked together at the end
    bool model_at_fault;  // in the latest failure, rather than the animator
    bool posing;          // the step is between its poses and its matrices
    bool advancing;       // it is moving animators on
    bool started_sprites; // in doing so

    gr_scratch scratch[GR_MOST_POSE_TASKS]; // the first serves the scene's own thread too
    gr_index_array event_order;
    GR_ARRAY(goral_event) ordered_events;
} gr_animation;

static inline gr_animation *gr_animation_of(const goral_scene *scene) {
    return (gr_animation *)scene->types.items[GR_ANIMATOR_TYPE];
}

// Null if the object is none.
static inline gr_actor *gr_actor_in(const goral_scene *scene, uint32_t slot) {
    const gr_animation *all = gr_animation_of(scene);
    uint32_t index = gr_members_find(&all->members, slot);
    return index == GR_ABSENT ? NULL : &all->actors.items[index];
}

// Null too if it has no animator.
static inline gr_actor *gr_actor_animated(const goral_scene *scene, uint32_t slot) {
    gr_actor *actor = gr_actor_in(scene, slot);
    return actor && actor->animator ? actor : NULL;
}

static inline gr_rig *gr_rig_at(const goral_scene *scene, uint32_t number) {
    return &gr_animation_of(scene)->rigs.items[number];
}

// A descriptor with only that part filled in.
static inline goral_model_desc gr_given_model(const goral_scene *scene, uint32_t number) {
    goral_model_desc desc = {0};
    gr_keeper_read(&gr_animation_of(scene)->keeper, number, &desc);
    return desc;
}

static inline goral_animator_desc gr_given_animator(const goral_scene *scene, uint32_t number) {
    goral_animator_desc desc = {0};
    gr_keeper_read(&gr_animation_of(scene)->keeper, number, &desc);
    return desc;
}

#endif

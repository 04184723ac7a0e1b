// Making and replacing actors. A change is made to a draft, which is cast and then committed, so
// that a failure on the way leaves the object as it was.
#ifndef GR_SCENE_ANIMATION_ACTORS_H
#define GR_SCENE_ANIMATION_ACTORS_H

#include "scene/animation/store.h"

// What the object was given, with no rig or animator.
gr_actor gr_actor_draft(goral_scene *scene, uint32_t slot);
void gr_actor_discard(goral_scene *scene, gr_actor *draft);

// Takes one part from a descriptor of the model or the animator; null is none.
bool gr_actor_give(goral_scene *scene, gr_actor *draft, gr_given part, const void *desc,
                   goral_error *error);

typedef enum gr_entrance {
    GR_STARTS,     // as it was given
    GR_CARRIES_ON, // with whatever of the old animator's it has names for
    GR_RELOADS,    // likewise, and warns of what is lost
} gr_entrance;

typedef struct gr_casting {
    const goral_model *model; // what the object will show; either may be null
    const goral_sheet *sheet;
    gr_entrance entrance;
    bool needs_animator; // even with nothing to play
} gr_casting;

// With the object's present model and sheet.
gr_casting gr_casting_of(const goral_scene *scene, uint32_t slot, gr_entrance entrance);

// Gives the draft its rig and animator. It is still to be discarded on failure.
bool gr_actor_cast(goral_scene *scene, uint32_t slot, gr_actor *draft, gr_casting casting,
                   goral_error *error);

// Once the object shows what the draft was cast for.
void gr_actor_commit(goral_scene *scene, uint32_t slot, gr_actor *draft);

// Casts and commits, or else discards.
bool gr_actor_recast(goral_scene *scene, uint32_t slot, gr_actor *draft, gr_casting casting,
                     goral_error *error);

// For a removal, which cannot fail: if it cannot be cast, it is left with no animator.
void gr_actor_recast_anyway(goral_scene *scene, uint32_t slot, gr_actor *draft);

// The rig of an object that has a model, made if need be. Null if out of memory.
gr_rig *gr_actor_rig(goral_scene *scene, uint32_t slot);

// Between these two, an object's components may be put in any order, and those that refer to each
// other need agree only at the end. A failure sets `*culprit` to the type at fault. To give up, end
// with slot zero, and destroy the object.
void gr_actors_begin_gathering(goral_scene *scene);
bool gr_actors_end_gathering(goral_scene *scene, uint32_t slot, const gr_type **culprit,
                             goral_error *error);

#endif

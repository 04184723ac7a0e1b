// What an actor is playing: from its descriptors to its animator, and back.
#ifndef GR_SCENE_ANIMATION_PLAYING_H
#define GR_SCENE_ANIMATION_PLAYING_H

#include "scene/animation/store.h"

// Sets a new animator going as the actor was given.
bool gr_actor_start(goral_scene *scene, gr_actor *actor, goral_error *error);

// Plays the clip of the actor's model, unless the base has a state machine.
bool gr_actor_take_cue(goral_scene *scene, const gr_actor *actor, goral_error *error);

// Sets a new animator going from where an old one is.
void gr_actor_carry_on(goral_scene *scene, gr_actor *actor, const gr_actor *old, bool warns);

// Whether its animator has changed since it started.
bool gr_actor_has_played(const gr_actor *actor);

// Fill in the actor's parts of a descriptor: as they were given or, once it has played, as they are
// now. With an animator component, it is that which tells of the base layer.
void gr_actor_describe_model(const goral_scene *scene, const gr_actor *actor,
                             goral_model_desc *desc);
void gr_actor_describe_animator(const goral_scene *scene, const gr_actor *actor,
                                goral_animator_desc *desc);

#endif

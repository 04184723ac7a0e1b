// A sprite whose clips an animator's state machine chooses. It keeps its own clock.
#ifndef GR_SCENE_ANIMATION_PUPPET_H
#define GR_SCENE_ANIMATION_PUPPET_H

#include "scene/animation/store.h"

// Its context is the scene, and its owner the object's slot.
extern const gr_sprite_hook gr_puppet_hook;

// Null if the object has no sprite.
const goral_sheet *gr_puppet_sheet(const goral_scene *scene, uint32_t slot);

// Puts the clip of a new animator's state on show, unless the sprite is going on with its own.
void gr_puppet_show_state(goral_scene *scene, uint32_t slot);

// Before the sprite is moved on to the scene's time.
void gr_puppet_count_loops(const goral_scene *scene, uint32_t slot, gr_actor *actor);

#endif

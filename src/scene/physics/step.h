// Keeps objects and their bodies together.
#ifndef GR_SCENE_PHYSICS_STEP_H
#define GR_SCENE_PHYSICS_STEP_H

#include "scene/physics/store.h"

// Brings an object's body, if it has one, up to what the game has done to the object. A failure is
// a warning, and leaves the body as it was.
void gr_body_follow(goral_scene *scene, uint32_t slot);

// As gr_embody, after that.
gr_embodied *gr_embody_in_place(goral_scene *scene, uint32_t slot, goral_error *error);

// Has its mover go that much further in this step. False if the object has none.
bool gr_mover_drive(goral_scene *scene, uint32_t slot, goral_vec3 way);

// Makes those that can now be made.
void gr_constraints_follow(goral_scene *scene);

// Steps the physics, moves the objects, and adds the events. False if out of memory.
bool gr_bodies_step(goral_scene *scene);

// The outline of each collider, for one picture. False if out of memory.
bool gr_colliders_draw(goral_scene *scene);

#endif

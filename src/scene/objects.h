// Making, moving and destroying objects, by slot.
#ifndef GR_SCENE_OBJECTS_H
#define GR_SCENE_OBJECTS_H

#include "scene/state.h"

bool gr_check_depth(uint32_t depth, goral_error *error);

// The slot of a parent that a user gave, where zero is the top. False if it is stale.
bool gr_parent_slot(const goral_scene *scene, goral_object parent, uint32_t *slot,
                    goral_error *error);

// A nameless object at its parent's origin, or zero if out of memory. The caller checks the depth.
uint32_t gr_object_create(goral_scene *scene, uint32_t parent, goral_error *error);

// As goral_object_create, with nothing logged.
uint32_t gr_object_create_from(goral_scene *scene, const goral_object_desc *desc,
                               goral_error *error);

// Makes it the last child of `parent`, with no check and no change to its own transform.
void gr_object_move(goral_scene *scene, uint32_t slot, uint32_t parent);

// Behaviours that stop may do anything to the scene, so slots held over this call may be stale.
void gr_object_destroy(goral_scene *scene, uint32_t slot);

#endif

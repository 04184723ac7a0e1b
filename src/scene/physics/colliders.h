// The collider component.
#ifndef GR_SCENE_PHYSICS_COLLIDERS_H
#define GR_SCENE_PHYSICS_COLLIDERS_H

#include "scene/physics/store.h"

// clang-format off
#define GR_FILTER_FIELDS(owner)                                                              \
    {.name = "categories", .type = GORAL_FIELD_BITS, .offset = offsetof(owner, filter.categories)}, \
    {.name = "ignores", .type = GORAL_FIELD_BITS, .offset = offsetof(owner, filter.ignores)}
// clang-format on

// Gives the body those that `own` lists, at the scale that it has seen, in place of any that it
// has. On failure it keeps those.
bool gr_colliders_build(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_error *error);

// For a new scale or source. They keep their ids if they can, so that nothing is told that they
// have gone and come.
bool gr_colliders_refit(goral_scene *scene, uint32_t slot, gr_embodied *own, goral_error *error);

#endif

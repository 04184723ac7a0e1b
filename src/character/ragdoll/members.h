// A ragdoll's bodies and constraints. What fails has run out of memory, and says so in the physics.
#ifndef GR_CHARACTER_RAGDOLL_MEMBERS_H
#define GR_CHARACTER_RAGDOLL_MEMBERS_H

#include "character/ragdoll/doll.h"

// Kinematic, where its parts were last shown.
bool gr_members_create(goral_ragdoll *r);
void gr_members_destroy(goral_ragdoll *r);

// Gives them the sizes and masses that its scale and settings call for.
bool gr_members_refit(goral_ragdoll *r);

// Makes them pass through the step's owner and what it wears.
bool gr_members_ignore(goral_ragdoll *r, const goral_ragdoll_step *step);

// Hands each part to the physics, or takes it back, as its mode and its blows require. With
// `afresh`, all start again from how they were last shown.
bool gr_members_arrange(goral_ragdoll *r, bool afresh);

// For the next step of the physics.
void gr_members_drive(goral_ragdoll *r);

bool gr_is_member(const goral_ragdoll *r, goral_body body);

void gr_members_sleep(const goral_ragdoll *r);

// Whether the mode and its blows call for the physics to move it.
bool gr_member_is_free(const goral_ragdoll *r, int32_t part);

// A query's `accepts`, whose context is the ragdoll: all but its own bodies, and those that it
// wears.
bool gr_is_not_member(const goral_touch *touch, void *ragdoll);

#endif

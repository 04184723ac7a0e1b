// Getting up: from the pose in which a ragdoll lies to that of its animation.
#ifndef GR_CHARACTER_RAGDOLL_RISING_H
#define GR_CHARACTER_RAGDOLL_RISING_H

#include "character/ragdoll/doll.h"

bool gr_doll_is_face_up(const goral_ragdoll *r);

// Moves the transform to where it will stand.
void gr_rise_choose_place(goral_ragdoll *r, const goral_ragdoll_step *step);

// `held` is how it lies, and the step's pose how it will stand.
void gr_rise_begin(goral_ragdoll *r, const goral_ragdoll_step *step);

// Changes the step's pose. False once it stands.
bool gr_rise_advance(goral_ragdoll *r, const goral_ragdoll_step *step);

#endif

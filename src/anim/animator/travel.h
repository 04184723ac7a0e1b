// Root motion: how far an animator's layers will carry their character.
#ifndef GR_ANIM_ANIMATOR_TRAVEL_H
#define GR_ANIM_ANIMATOR_TRAVEL_H

#include "anim/animator/instance.h"

// Over the coming ticks, which are few enough for its weights to be taken at their middle.
gr_stride gr_travel(const goral_animator *animator, double ticks);

// Sets the drift of a layer's successor, so that the root's velocity does not jump between them.
void gr_travel_match(const goral_animator *animator, int32_t index, const gr_layer *old,
                     gr_layer *next);

#endif

// An animator whose clips a sprite plays. Its one track has no clock, and keeps in `laps` how many
// times through the sprite had played at the latest advance.
#ifndef GR_ANIM_ANIMATOR_SPRITE_DRIVER_H
#define GR_ANIM_ANIMATOR_SPRITE_DRIVER_H

#include "anim/animator/instance.h"

static inline gr_sprite_progress gr_driver_progress(const goral_animator *animator) {
    return animator->host.sprite->progress(animator->host.context, animator->host.owner);
}

// Makes that the track, and has the sprite play it. `start` gives its loop, phase and lateness.
void gr_driver_play(goral_animator *animator, gr_track track, gr_sprite_start start);

// Likewise for a state, which becomes the layer's.
void gr_driver_enter(goral_animator *animator, int32_t state, gr_sprite_start start);

// Plays the same clip on from so many seconds in.
void gr_driver_seek(goral_animator *animator, double seconds, bool loop);

// How far through the present loop it is, 0 to 1.
goral_optional_double gr_driver_phase(const goral_animator *animator);

// Tells the sprite the track's speed.
void gr_driver_pace(const goral_animator *animator);

// The sprite has just played that long. False if memory ran out, and events were lost.
bool gr_driver_advance(goral_animator *animator, double seconds);

#endif

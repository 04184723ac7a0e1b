// Reading and setting a layer's lead in the game's terms. Checks fill in an error that is not null.
#ifndef GR_ANIM_ANIMATOR_PLAYING_H
#define GR_ANIM_ANIMATOR_PLAYING_H

#include "anim/animator/instance.h"

bool gr_check_time(const char *field, double seconds, goral_error *error);

// As goral_animator_play.
bool gr_animator_play(goral_animator *animator, const goral_play *play, goral_error *error);

// As goral_animator_playing.
goral_playing gr_animator_playing(const goral_animator *animator, int32_t index);

#endif

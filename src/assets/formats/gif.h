// The limits of an animation, for its decoder to check before it starts.
#ifndef GR_ASSETS_FORMATS_GIF_H
#define GR_ASSETS_FORMATS_GIF_H

#include <goral/image.h>

bool gr_animation_check_size(goral_size canvas, uint64_t frames, goral_error *error);

#endif

// A sound is its file, still encoded, so that a scene which has sounds needs no mixer.
#ifndef GR_SOUND_SOUND_H
#define GR_SOUND_SOUND_H

#include "base/shared.h"

#include <goral/sound.h>

struct goral_sound {
    gr_shared shared;
    goral_sound_info info;
    uint8_t content[]; // the file's bytes, and then its path
};

// All of `info` is copied. Null if out of memory.
goral_sound *gr_sound_create(const goral_sound_info *info, const goral_allocator *allocator);

#endif

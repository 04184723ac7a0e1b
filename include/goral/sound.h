// Sounds. To play one, see <goral/scene/sound.h>; to load one, <goral/assets.h>.
#ifndef GORAL_SOUND_H
#define GORAL_SOUND_H

#include <goral/base.h>

GORAL_BEGIN_DECLARATIONS

// Never changes, and is owned as an image is.
typedef struct goral_sound goral_sound;

goral_sound *goral_sound_retain(const goral_sound *sound);
void goral_sound_release(goral_sound *sound);

typedef struct goral_sound_info {
    const char *path;
    double duration;   // seconds
    const void *bytes; // the whole file, for a game with a mixer of its own
    size_t size;
} goral_sound_info;

// All zero for null. What it points to lasts as long as the sound.
goral_sound_info goral_sound_get_info(const goral_sound *sound);

GORAL_END_DECLARATIONS

#endif

// Plays a scene's voices through SDL2_mixer. All zero is closed, and silent until its volumes are
// set.
#ifndef GR_APP_MIXER_H
#define GR_APP_MIXER_H

#include "base/array.h"

#include <goral/app.h>

#include <SDL.h>
#include <SDL_mixer.h>

enum {
    GR_CHANNELS = 32
};

// A sound, and what SDL2_mixer has made of it. That is null if it could not be decoded.
typedef struct gr_effect {
    const goral_sound *sound;
    Mix_Chunk *chunk;
} gr_effect;

typedef struct gr_mixer {
    goral_allocator allocator;
    goral_log log;
    float volumes[GORAL_BUS_MUSIC + 1];

    bool was_tried, has_audio, is_open;
    GR_ARRAY(gr_effect) effects;
    goral_voice channels[GR_CHANNELS]; // what each was last given
    goral_voice tune;                  // it owns that sound, which `music` reads as it plays
    Mix_Music *music;
} gr_mixer;

// After each step and each frame. The device is opened for the first voice, so a silent game never
// has one.
void gr_mixer_follow(gr_mixer *mixer, goral_scene *scene, const goral_view *view);

// After a change to either volume.
void gr_mixer_adjust(gr_mixer *mixer);

void gr_mixer_close(gr_mixer *mixer);

#endif

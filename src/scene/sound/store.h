// What a scene keeps of its sounds.
#ifndef GR_SCENE_SOUND_STORE_H
#define GR_SCENE_SOUND_STORE_H

#include "scene/keeper.h"
#include "scene/plain.h"

// An object's sounds are a block of its own, so that a volume can change in place. Their names and
// assets belong to the kept copy, which is shared.
typedef struct gr_sounding {
    goral_object_sound *items;
    int32_t count;
    uint32_t kept;
} gr_sounding;

typedef struct gr_played {
    goral_sound_play play; // it owns the sound
    bool has_seen_step;    // one has begun since, or it was played in one
} gr_played;

typedef struct gr_sounds {
    gr_plain plain; // of gr_sounding
    gr_keeper keeper;

    // The rest is never rewound, and is of the lasting allocator.
    GR_ARRAY(gr_played) played;
    uint32_t heard; // of those, from the first
    bool has_new_events;
} gr_sounds;

extern const gr_type gr_sound_type;

// Lets go of so many of the sounds with no object, from the first.
void gr_sounds_drop_played(gr_sounds *all, uint32_t count);

static inline gr_sounds *gr_sounds_of(const goral_scene *scene) {
    return (gr_sounds *)scene->types.items[GR_SOUND_TYPE];
}

// It has none if the object has no sounds.
static inline gr_sounding gr_sounding_in(const goral_scene *scene, uint32_t slot) {
    const gr_sounding *own = gr_plain_find(&gr_sounds_of(scene)->plain, slot);
    return own ? *own : (gr_sounding){0};
}

#endif

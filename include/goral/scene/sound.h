// What a scene sounds like. An app plays it; the scene itself needs no device, and nothing in a
// step depends on one. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_SOUND_H
#define GORAL_SCENE_SOUND_H

#include <goral/draw.h>
#include <goral/scene/event.h>
#include <goral/sound.h>

GORAL_BEGIN_DECLARATIONS

// ---- The component

typedef struct goral_object_sound {
    const goral_sound *sound; // required; at most five minutes, unless it is music
    // It plays once for each such event that the object has a part in. Unset, it loops for as long
    // as the object has it.
    GORAL_OPTIONAL(goral_event_type) on;
    const char *name; // only for events of this name or, if they have none, of this clip
    // Metres a second at which a contact is at its loudest; zero makes all as loud.
    float full_speed;

    goral_optional_float volume; // 0 to 1; unset is 1
    float range;   // world units from the camera at which it has faded out; zero never fades
    bool centered; // it comes from no side, as one on a screen layer should
    bool music; // it loops, comes from no side, and is decoded as it plays. One is heard at a time
} goral_object_sound;

// Replaces all the object's, of which it may have 256. Everything is copied or retained.
bool goral_sounds_add(goral_scene *scene, goral_object object, const goral_object_sound *sounds,
                      int32_t count);
void goral_sounds_remove(goral_scene *scene, goral_object object);

// Fills in up to `capacity`, and returns how many it has. Names last until its sounds change.
int32_t goral_sounds_describe(const goral_scene *scene, goral_object object,
                              goral_object_sound *sounds, int32_t capacity);

// Of the object's sound of that number. It allocates nothing.
bool goral_sounds_set_volume(goral_scene *scene, goral_object object, int32_t sound, float volume);

// ---- Playing with no object

typedef struct goral_sound_play {
    const goral_sound *sound;     // required; at most five minutes
    goral_optional_vec3 position; // in the world; unset, it comes from no side and does not fade
    goral_optional_float volume;  // these two are as an object's sound has them
    float range;
} goral_sound_play;

// It begins at once, in a paused app too, but not from a step that a seek runs again. A step may
// begin 256.
bool goral_scene_play_sound(goral_scene *scene, const goral_sound_play *play);

// ---- Listening, for a game with a mixer of its own

typedef enum goral_voice_kind {
    GORAL_VOICE_ONCE,  // begin it now
    GORAL_VOICE_LOOP,  // keep it going while it is listed
    GORAL_VOICE_MUSIC, // likewise
} goral_voice_kind;

typedef struct goral_voice {
    goral_voice_kind kind;
    const goral_sound *sound;
    goral_object object; // with `number`, that tells one loop from another; may be zero
    int32_t number;      // among the object's sounds
    float volume;        // 0 to 1; a loop is listed while it is silent too, and so keeps its time
    float pan;           // -1 is left and 1 is right
} goral_voice;

// What the scene's camera hears in that view. Call it after each step, and in each frame that has
// none: a sound to begin is listed by one call only, and is lost if it is still waiting when a
// second step begins. Fills in the loudest `capacity`, with the music first, and returns how many
// there are. Their sounds last until the next call, or the next change to the scene.
int32_t goral_scene_listen(goral_scene *scene, const goral_view *view, goral_voice *voices,
                           int32_t capacity);

GORAL_END_DECLARATIONS

#endif

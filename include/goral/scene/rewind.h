// Snapshots of a whole scene, its history, and recorded input.
// Include <goral/scene.h>, which says how calls fail. None of these may be called from a behaviour,
// but for goral_scene_history.
#ifndef GORAL_SCENE_REWIND_H
#define GORAL_SCENE_REWIND_H

#include <goral/input.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

// ---- Snapshots

// Holds all that a step can change, and retains the assets in it. It is empty at first, and keeps
// its memory from use to use. It may outlive its scene, and is for that scene's thread.
typedef struct goral_scene_snapshot goral_scene_snapshot;

typedef struct goral_scene_snapshot_desc {
    goral_allocator allocator;
} goral_scene_snapshot_desc;

goral_scene_snapshot *goral_scene_snapshot_create(const goral_scene_snapshot_desc *desc,
                                                  goral_error *error);
void goral_scene_snapshot_destroy(goral_scene_snapshot *snapshot);

// A game's own components are copied byte for byte, so they should hold ids and not pointers. On
// failure the snapshot is as it was.
bool goral_scene_capture(goral_scene *scene, goral_scene_snapshot *snapshot);

// The same inputs then give the same bits and the same events as before. The ids and pointers of
// that moment are valid again, and later ids will be given out anew. No behaviour is started or
// stopped, and types stay registered. On failure the scene is as it was.
// It is refused for another scene's snapshot, and once an asset in it has been reloaded.
bool goral_scene_restore(goral_scene *scene, const goral_scene_snapshot *snapshot);

// ---- History: snapshots now and then, and the input of each step between them
//
// Only what steps do is played again. What a game changes between steps is in the next snapshot,
// and is lost if an amendment reaches back past it. After a seek or an amendment ids hold, but ask
// again for any pointer into the scene, such as a walker's or a ragdoll's.

typedef struct goral_history_desc {
    float seconds;    // how far back it reaches, at least; up to an hour, and zero is 10
    int32_t interval; // steps between snapshots, up to 10000; zero is 10. More saves memory
} goral_history_desc;

// Begins one from now, in place of any that it has.
bool goral_scene_keep_history(goral_scene *scene, const goral_history_desc *desc);
void goral_scene_drop_history(goral_scene *scene);

// Moments are counted as by goral_scene_steps.
typedef struct goral_history {
    int64_t first, last; // that can be sought; both are now if it keeps none
    bool repeating;      // this step has been run before, so a game may leave out its sounds
} goral_history;

goral_history goral_scene_history(const goral_scene *scene);

// Goes back, or forward again. The next step from there forgets what came after it.
bool goral_scene_seek(goral_scene *scene, int64_t steps);

// Rollback: changes the inputs of `count` steps, of which the first began at that moment, and comes
// to now again by them.
bool goral_scene_amend(goral_scene *scene, int64_t steps, const goral_input *inputs, int32_t count);

// ---- Recordings. The game keeps each alive while the scene has it, and null ends its use.

// Empties it, and adds each step's input. What is rewound is recorded over.
bool goral_scene_record(goral_scene *scene, goral_recording *recording);

// Steps take their input from it, in place of what they are given, for as long as it lasts.
bool goral_scene_replay(goral_scene *scene, const goral_recording *recording);

GORAL_END_DECLARATIONS

#endif

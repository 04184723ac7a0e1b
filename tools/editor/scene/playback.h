// Runs the scene that is on show. The document is not touched, so loading it again is stopping.
#ifndef ED_SCENE_PLAYBACK_H
#define ED_SCENE_PLAYBACK_H

#include "edits/scene.h"
#include "shell/mode.h"

enum {
    ED_MOST_STAGES = 16
};

typedef struct ed_playback {
    bool has_begun, is_running;
    double owed; // seconds

    // Each stage's seconds, smoothed over the latest steps.
    struct {
        const char *name;
        double seconds;
    } stages[ED_MOST_STAGES];
    int32_t stage_count, stage;
    double stage_began;
} ed_playback;

// For a goral_profiler whose context is the playback.
void ed_playback_mark(const goral_stage *stage, void *context);

void ed_playback_advance(ed_playback *p, ed_shell *shell, goral_scene *scene);

#endif

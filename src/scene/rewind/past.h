// What a scene keeps of its steps: a history, and the recordings that it writes and plays.
#ifndef GR_SCENE_REWIND_PAST_H
#define GR_SCENE_REWIND_PAST_H

#include "scene/state.h"

// As a step begins. It may put another input in place of that. False if out of memory.
bool gr_past_note_step(goral_scene *scene, const goral_input **input);

// No step would load a level again that was loaded between two, so the history begins afresh.
void gr_past_note_load(goral_scene *scene);

void gr_past_free(goral_scene *scene);

#endif

// Plays a model's clips in the viewer.
#ifndef VIEW_CLIPS_H
#define VIEW_CLIPS_H

#include "studio.h"

#include <goral/input.h>

#define CLIP_KEYS                                                  \
    "  Tab, Shift+Tab   change clip      Space            pause\n" \
    "  . and ,          step             [ and ]          speed\n" \
    "  R                rest pose        B                bones\n"

// What the user has chosen, which outlasts a reload. All zero is the first clip.
typedef struct clip_choice {
    int32_t clip;
    int doublings; // of the speed
    bool at_rest;
} clip_choice;

// Plays that choice from a time, with no fade.
bool clips_begin(studio *stage, const clip_choice *choice, double time, goral_error *error);

// The clip of another studio that best stands for the one chosen, for a reload.
int32_t clips_find_same(const studio *stage, const clip_choice *choice, const studio *other);

double clips_time(const studio *stage);

// `step` is 1 for a frame forward and -1 for one back.
bool clips_obey_keys(studio *stage, clip_choice *choice, const goral_input *input, bool paused,
                     int step, goral_error *error);

// Empty if there is no clip.
void clips_describe(const studio *stage, const clip_choice *choice, bool with_time, char *text,
                    size_t size);

#endif

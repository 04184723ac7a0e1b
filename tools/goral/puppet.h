// A model and the clips that the user may play on it: its own, or those of --clips.
#ifndef PUPPET_H
#define PUPPET_H

#include "document.h"

typedef struct puppet {
    const char *path;
    goral_model *model;
    const goral_model *donor; // whose clips it plays
    int32_t chosen;           // among those; -1 is the rest pose
    goral_clip *clip;         // that one, for the model
    goral_pose *pose;
} puppet;

// `model` is the file's, or what stands for it. It starts at rest. Close it whether or not it
// opened.
bool puppet_open(puppet *figure, const document *file, const goral_model *model,
                 goral_error *error);
void puppet_close(puppet *figure);

bool puppet_choose(puppet *figure, int32_t clip, goral_error *error);

// The time is clamped. The pose lasts until the next call.
const goral_pose *puppet_pose_at(const puppet *figure, double seconds);

static inline double puppet_duration(const puppet *figure) {
    return goral_clip_get_info(figure->clip).duration;
}

#endif

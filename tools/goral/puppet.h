// A model and the clips that the user may play on it: its own, or those of --clips.
#ifndef PUPPET_H
#define PUPPET_H

#include "document.h"

typedef struct puppet {
    goral_model *model;
    goral_named_clip *clips; // for that model
    int32_t clip_count;
    const goral_clip *clip; // the one that is chosen; null is the rest pose
    goral_pose *pose;
} puppet;

// `model` is the file's, or has the same nodes and clips. The puppet is given `count` clips, from
// the number `first`, and starts with none chosen. Close it whether or not it opened.
bool puppet_open(puppet *figure, const document *file, const goral_model *model, int32_t first,
                 int32_t count, goral_error *error);
void puppet_close(puppet *figure);

// Among those that it was given. Any other number is the rest pose.
static inline void puppet_choose(puppet *figure, int32_t clip) {
    figure->clip = clip >= 0 && clip < figure->clip_count ? figure->clips[clip].clip : NULL;
}

// The time is clamped. The pose lasts until the next call.
const goral_pose *puppet_pose_at(const puppet *figure, double seconds);

static inline double puppet_duration(const puppet *figure) {
    return goral_clip_get_info(figure->clip).duration;
}

#endif

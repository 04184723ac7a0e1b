// The pose in which a model was skinned, which is most often a standing one.
#ifndef GR_CHARACTER_BIND_POSE_H
#define GR_CHARACTER_BIND_POSE_H

#include "character/figure.h"

#include <goral/model.h>

// Takes a figure at rest to that pose. It stays at rest if the inverse binds give no pose of this
// skeleton. False if out of memory.
bool gr_figure_bind(gr_figure *figure, const goral_model *model, gr_arena *scratch);

#endif

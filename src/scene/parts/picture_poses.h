// The poses of the models that a picture draws.
#ifndef GR_SCENE_PARTS_PICTURE_POSES_H
#define GR_SCENE_PARTS_PICTURE_POSES_H

#include "scene/parts/store.h"
#include "scene/picture.h"

// Forgets those of the picture before.
void gr_picture_poses_begin(gr_picture_poses *poses);
void gr_picture_poses_free(gr_picture_poses *poses, const goral_allocator *allocator);

// For a part that waits for a stance, whose matrix it completes. Null if out of memory; else it
// lasts until the next call.
const gr_shown_piece *gr_picture_pose(const gr_picture *picture, gr_part *part);

#endif

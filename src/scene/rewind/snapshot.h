// Snapshots, for the scene's own use.
#ifndef GR_SCENE_REWIND_SNAPSHOT_H
#define GR_SCENE_REWIND_SNAPSHOT_H

#include "scene/state.h"

// False, with the failure reported, while a behaviour is running.
bool gr_check_between_steps(goral_scene *scene, const char *deed);

// As goral_scene_restore, but the history is left as it is.
bool gr_scene_restore(goral_scene *scene, const goral_scene_snapshot *snapshot);

// Whether an asset in it has been reloaded since it was taken.
bool gr_snapshot_is_outdated(const goral_scene_snapshot *snapshot);

#endif

// Films a scene, or a map in a scene of its own.
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "render_job.h"

bool render_scene(render_job *j);

#endif

// The poses of a scene's models, as drawing and picking see them.
#include "scene/animation/posed.h"

gr_posed gr_scene_posed(const goral_scene *scene, uint32_t slot) {
    (void)scene, (void)slot;
    return (gr_posed){0};
}

gr_index_array *gr_scene_reposed(goral_scene *scene) {
    return &scene->reposed;
}

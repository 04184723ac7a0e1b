// Shows a model's skeleton.
#ifndef BONES_H
#define BONES_H

#include <goral/scene.h>

// For a model with no mesh: one with the same nodes and clips, and a solid for each bone.
goral_model *bones_make_figure(const goral_model *model, goral_error *error);

// Over the next picture, for each model in the scene that has a skin or a clip. It fails as a
// scene's calls do.
bool bones_draw(goral_scene *scene, goral_view view);

#endif

// From a mesh's descriptor to a figure.
#ifndef GR_SCENE_PARTS_MESH_FIGURE_H
#define GR_SCENE_PARTS_MESH_FIGURE_H

#include "scene/parts/store.h"

#define GR_WIDEST_LINE 1000.0f // window units

// Checks the descriptor. The caller has one use of the figure's look.
bool gr_mesh_figure(goral_scene *scene, const goral_mesh_desc *desc, gr_figure *figure,
                    goral_error *error);

#endif

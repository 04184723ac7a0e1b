// What a shape's descriptor may hold.
#ifndef GR_SCENE_SHAPES_CHECK_H
#define GR_SCENE_SHAPES_CHECK_H

#include "scene/state.h"

bool gr_shape_check(const goral_shape_desc *desc, goral_error *error);
bool gr_shape_check_point(const char *what, goral_vec3 point, goral_error *error);

#endif

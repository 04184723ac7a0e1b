// Checks of the values that many descriptors have. `what` names the field.
#ifndef GR_SCENE_CHECKS_H
#define GR_SCENE_CHECKS_H

#include "base/memory.h"

#include <goral/image.h>

bool gr_color_check(const char *what, goral_optional_color color, goral_error *error);
bool gr_range_check(const char *what, float value, float most, goral_error *error); // from 0
bool gr_rank_check(const char *what, int32_t rank, goral_error *error); // a layer or an order
bool gr_layer_range_check(goral_optional_int first, goral_optional_int last, goral_error *error);
bool gr_pixels_per_unit_check(float pixels_per_unit, goral_error *error);
bool gr_angle_check(const char *name, float radians, float most, goral_error *error); // degrees

#endif

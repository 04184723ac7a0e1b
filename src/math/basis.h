// Rotations from axes: the step that looking along a direction and taking a matrix apart share.
#ifndef GR_MATH_BASIS_H
#define GR_MATH_BASIS_H

#include <goral/math/quat.h>

// The direction at right angles to `unit` that is nearest to `hint`, with length one. A hint that
// is zero or along `unit` is replaced by `fallback`, and that in turn by a world axis.
goral_vec3 gr_perpendicular(goral_vec3 unit, goral_vec3 hint, goral_vec3 fallback);

// The rotation that takes X, Y and Z to these, which are orthonormal and right-handed.
goral_quat gr_quat_from_axes(goral_vec3 x, goral_vec3 y, goral_vec3 z);

#endif

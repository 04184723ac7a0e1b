// Vectors, rotations, matrices and geometry that give the same bits on every machine.
//
// Space is right-handed with Y up, angles are radians, and a positive angle turns anticlockwise
// when its axis points at the viewer. Everything is passed by value and safe on any thread.
#ifndef GORAL_MATH_H
#define GORAL_MATH_H

#include <goral/math/batch.h>
#include <goral/math/geometry.h>
#include <goral/math/matrix.h>
#include <goral/math/quat.h>
#include <goral/math/trig.h>
#include <goral/math/vector.h>
#include <goral/optional.h>

typedef GORAL_OPTIONAL(goral_vec2) goral_optional_vec2;
typedef GORAL_OPTIONAL(goral_vec3) goral_optional_vec3;

#endif

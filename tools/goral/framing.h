// Chooses where to look at a thing from, so that it fills the picture.
#ifndef FRAMING_H
#define FRAMING_H

#include "orbit.h"

// The sphere round a box; one of radius 1 if the box is empty or a point.
goral_sphere framing_sphere(goral_aabb box);

// A three-quarter view of the model's front or, if it is flat, of its face. `aspect` is the
// picture's width over its height.
orbit framing_of_model(const goral_model *model, float aspect);

// The same view, of all the room that it needs to turn about the upright through its middle.
orbit framing_of_turntable(const goral_model *model, float aspect);

orbit framing_of_box(goral_aabb box, float aspect);

// Moves a camera, without turning it, until the box fills its view.
void framing_fit(orbit *camera, goral_aabb box, float aspect);

#endif

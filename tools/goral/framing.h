// Chooses where to look at a thing from, so that it fills the picture.
#ifndef FRAMING_H
#define FRAMING_H

#include "orbit.h"
#include "puppet.h"

// The sphere round a box; one of radius 1 if the box is empty or a point.
goral_sphere framing_sphere(goral_aabb box);

// A stretch of the puppet's chosen clip, which loops. All zero is its first pose.
typedef struct stretch {
    double start, seconds;
} stretch;

static inline stretch whole_clip(const puppet *figure) {
    return (stretch){0, puppet_duration(figure)};
}

// Round all its poses.
goral_aabb framing_bounds(const puppet *figure, stretch played);

// A three-quarter view of the model's front or, if it is flat, of its face, from no place yet.
orbit framing_viewpoint(const goral_model *model);

// That view of all those poses, whose bounds are `box`. `aspect` is the picture's width over its
// height.
orbit framing_of_model(const puppet *figure, stretch played, goral_aabb box, float aspect);

// The same view, of all the room that it needs to turn about the upright through its middle.
orbit framing_of_turntable(const goral_model *model, float aspect);

orbit framing_of_box(goral_aabb box, float aspect);

// Moves a camera, without turning it, until the box fills its view.
void framing_fit(orbit *camera, goral_aabb box, float aspect);

#endif

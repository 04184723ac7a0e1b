// The walkers workload's humanoid and ground.
#ifndef BENCH_RAMBLERS_H
#define BENCH_RAMBLERS_H

#include "harness.h"

#include <goral/character.h>
#include <goral/physics.h>

enum {
    RAMBLERS = 1000,
    RAMBLER_JOINTS = 65, // those of `characters`, and one that holds the shoes
};

// With rounded shoes, whose soles the walker has to rest on the ground.
goral_model *ramblers_model(goral_error *error);

// A square mesh with two triangles to each quarter of a metre, and slopes of up to 25 degrees.
goral_physics *ramblers_ground(float side, goral_error *error);
float ramblers_height(float x, float z);

#endif

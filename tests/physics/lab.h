// Worlds, bodies and forms for the tests of physics.
#ifndef TESTS_PHYSICS_LAB_H
#define TESTS_PHYSICS_LAB_H

#include "support/stage.h"

#include <goral/physics.h>

#define STEP (1.0f / 60)
#define VEC(x, y, z) ((goral_vec3){(float)(x), (float)(y), (float)(z)})
#define BOX(x, y, z) ((goral_form){GORAL_FORM_BOX, VEC(x, y, z)})
#define BALL(r) ((goral_form){GORAL_FORM_SPHERE, .radius = (r)})
#define CUBE BOX(1, 1, 1)
#define CAPSULE ((goral_form){GORAL_FORM_CAPSULE, .radius = 0.3f, .height = 1.8f})
#define CYLINDER ((goral_form){.shape = GORAL_FORM_CYLINDER})

goral_physics *empty_space(void);      // with no gravity
goral_physics *empty_world(void);      // with gravity
goral_physics *world_with_floor(void); // whose top is at 0

goral_collider add_block(goral_physics *physics, goral_form form, goral_vec3 position);
goral_body add_body(goral_physics *physics, goral_form form, goral_body_desc desc);
goral_body drop(goral_physics *physics, goral_form form, goral_vec3 position);
goral_collider collider_of(const goral_physics *physics, goral_body body);

goral_vec3 place_of(const goral_physics *physics, goral_body body);
goral_vec3 up_of(const goral_physics *physics, goral_body body);
bool sleeps(const goral_physics *physics, goral_body body);
goral_quat turn_about(float x, float y, float z, float degrees);

void simulate(goral_physics *physics, int steps);

// Steps, and gives a letter for each event: "iobehxl", in the order of their types. Good until the
// next call.
const char *events_in(goral_physics *physics, int steps);

goral_vec3 random_vector(test_random *random, float reach);
goral_quat random_turn(test_random *random);

// Of kinds 0 to 4, and about a metre across. The last is a hull, which the caller releases.
goral_form random_form(test_random *random, uint32_t kind);

// A flat square of 32 m, as a mesh whose triangles share no vertices or as a height field.
goral_solid *flat_surface(bool is_mesh);

#endif

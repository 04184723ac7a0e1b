// Islands: dynamic bodies that touch or are joined, which sleep and wake together.
#ifndef GR_PHYSICS_SLEEP_H
#define GR_PHYSICS_SLEEP_H

#include "physics/world.h"

#define GR_RESTING_SPEED 0.05f // metres a second, of a body's fastest point

// With its island. For a kinematic body, that and the islands that it bears on. A static one stays.
void gr_wake(gr_physics_state *s, uint32_t body);

// Those that it touches or is joined to, whatever its own type.
void gr_wake_neighbours(gr_physics_state *s, uint32_t body);

// Those that touch one collider.
void gr_wake_touching(gr_physics_state *s, const gr_collider *collider);

// The body alone, which loses its velocity.
void gr_put_to_sleep(gr_physics_state *s, uint32_t body_slot);

// After a step, with its plan.
void gr_sleep_islands(goral_physics *physics);

#endif

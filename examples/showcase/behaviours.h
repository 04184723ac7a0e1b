// The behaviours that showcase.json and lantern.json ask for by name.
#ifndef BEHAVIOURS_H
#define BEHAVIOURS_H

#include <goral/scene.h>

#define COUNT(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

extern const goral_behaviour_desc hero_behaviour;
extern const goral_behaviour_desc lantern_behaviour;
extern const goral_behaviour_desc follow_behaviour;
extern const goral_behaviour_desc parallax_behaviour;
extern const goral_behaviour_desc swarm_behaviour;

// An unlit lantern within `distance` of x, or zero.
goral_object lantern_find_unlit(const goral_scene *scene, float x, float distance);
void lantern_light(goral_scene *scene, goral_object object);

#endif

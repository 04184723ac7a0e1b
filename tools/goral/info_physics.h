// Describes an object's body, colliders and constraint, as part of its scene.
#ifndef INFO_PHYSICS_H
#define INFO_PHYSICS_H

#include "json.h"

#include <goral/scene.h>

void info_physics_text(goral_scene *scene, goral_object object);
void info_physics_json(json *out, goral_scene *scene, goral_object object);

#endif

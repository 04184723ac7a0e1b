// Describes an object's mesh, lines, model and light, as part of its scene.
#ifndef INFO_SPACE_H
#define INFO_SPACE_H

#include "json.h"

#include <goral/scene.h>

void info_space_text(const goral_scene *scene, goral_object object);
void info_space_json(json *out, const goral_scene *scene, goral_object object);

#endif

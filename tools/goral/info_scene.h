// Describes a scene on standard output.
#ifndef INFO_SCENE_H
#define INFO_SCENE_H

#include "document.h"

void info_scene_text(const document *file);
void info_scene_json(const document *file);

#endif

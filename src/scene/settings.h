// What belongs to a scene as a whole: its settings.
#ifndef GR_SCENE_SETTINGS_H
#define GR_SCENE_SETTINGS_H

#include "scene/checks.h"
#include "scene/state.h"

// Describes goral_scene_settings.
enum {
    GR_SETTINGS_FIELD_COUNT = 11
};
extern const goral_field gr_settings_fields[GR_SETTINGS_FIELD_COUNT];

bool gr_settings_check(const goral_scene_settings *settings, goral_error *error);

#endif

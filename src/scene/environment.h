// The parts of a scene's settings that have an object of their own in a scene file.
#ifndef GR_SCENE_ENVIRONMENT_H
#define GR_SCENE_ENVIRONMENT_H

#include "scene/state.h"

typedef struct gr_section {
    const char *name;
    size_t offset; // in goral_scene_settings
    size_t size;
    const void *defaults; // of a file that has the key at all
    const goral_field *fields;
    int32_t field_count;
} gr_section;

enum {
    GR_SECTION_COUNT = 3
};
extern const gr_section gr_sections[GR_SECTION_COUNT];

static inline void *gr_section_in(const gr_section *section, const goral_scene_settings *settings) {
    return (char *)settings + section->offset;
}

bool gr_section_is_zero(const gr_section *section, const goral_scene_settings *settings);
bool gr_environment_check(const goral_scene_settings *settings, goral_error *error);

#endif

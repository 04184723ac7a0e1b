// A step's events, as each of the objects in them sees them.
#ifndef GR_SCENE_EVENTS_H
#define GR_SCENE_EVENTS_H

#include "scene/state.h"

extern const char *const gr_event_type_names[GORAL_EVENT_RISEN + 1];

// An event has two sides: as it is, and turned round so that its `object` is the other, if any.
static inline uint32_t gr_event_sides(const goral_scene *scene) {
    return 2 * scene->events.count;
}

goral_event gr_event_side(const goral_scene *scene, uint32_t side);

#endif

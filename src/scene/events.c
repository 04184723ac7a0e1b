// Names a step's events, and hands them out.
#include "scene/events.h"

const char *const gr_event_type_names[] = {
    [GORAL_EVENT_FRAME] = "frame",
    [GORAL_EVENT_CLIP_LOOP] = "clip_loop",
    [GORAL_EVENT_CLIP_FINISH] = "clip_finish",
    [GORAL_EVENT_STATE_ENTER] = "state_enter",
    [GORAL_EVENT_STATE_EXIT] = "state_exit",
    [GORAL_EVENT_TRIGGER_ENTER] = "trigger_enter",
    [GORAL_EVENT_TRIGGER_EXIT] = "trigger_exit",
    [GORAL_EVENT_CONTACT_BEGIN] = "contact_begin",
    [GORAL_EVENT_CONTACT_END] = "contact_end",
    [GORAL_EVENT_CONTACT_HIT] = "contact_hit",
    [GORAL_EVENT_BREAK] = "break",
    [GORAL_EVENT_LOST] = "lost",
    [GORAL_EVENT_FOOTFALL] = "footfall",
    [GORAL_EVENT_ARRIVED] = "arrived",
    [GORAL_EVENT_BLOCKED] = "blocked",
    [GORAL_EVENT_FALL] = "fall",
    [GORAL_EVENT_RISEN] = "risen",
};

const char *goral_event_type_name(goral_event_type type) {
    return (size_t)type < GR_COUNT_OF(gr_event_type_names) ? gr_event_type_names[type] : NULL;
}

goral_events goral_scene_events(const goral_scene *scene) {
    return (goral_events){scene->events.items, (int32_t)scene->events.count};
}

goral_event gr_event_side(const goral_scene *scene, uint32_t side) {
    goral_event event = scene->events.items[side / 2];
    if (side % 2) {
        GR_SWAP(event.object, event.other);
        GR_SWAP(event.collider, event.other_collider);
        event.normal = goral_vec3_scale(event.normal, -1);
    }
    return event;
}

// What happened in a step. Include <goral/scene.h>.
#ifndef GORAL_SCENE_EVENT_H
#define GORAL_SCENE_EVENT_H

#include <goral/physics/body.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

typedef enum goral_event_type {
    GORAL_EVENT_FRAME,     // a clip came to a frame, or passed a moment, that has an event, `name`
    GORAL_EVENT_CLIP_LOOP, // a clip began again
    GORAL_EVENT_CLIP_FINISH, // a clip ended, or gave way to the next in the queue
    GORAL_EVENT_STATE_ENTER, // an animator's machine came to the state `name`
    GORAL_EVENT_STATE_EXIT,
    // These are as in goral_physics_event, whose `a` is the object and whose `b` is the other.
    GORAL_EVENT_TRIGGER_ENTER,
    GORAL_EVENT_TRIGGER_EXIT,
    GORAL_EVENT_CONTACT_BEGIN,
    GORAL_EVENT_CONTACT_END,
    GORAL_EVENT_CONTACT_HIT,
    GORAL_EVENT_BREAK,
    GORAL_EVENT_LOST,
    // From a walker or foot IK. The foot `name`, "left" or "right", came down at `point` on the
    // other.
    GORAL_EVENT_FOOTFALL,
    GORAL_EVENT_ARRIVED, // a walker came to a stand at the end of its path
    GORAL_EVENT_BLOCKED, // or where there is no way on
    GORAL_EVENT_FALL,    // a ragdoll went down
    GORAL_EVENT_RISEN,   // and has got up again
} goral_event_type;

// As a scene file has it: "frame", "contact_hit". Null past the last.
const char *goral_event_type_name(goral_event_type type);

typedef struct goral_event {
    goral_event_type type;
    goral_object object; // may have been destroyed since
    const char *clip;    // may be null for a state
    const char *name;    // of the event or the state; else null
    const char *layer;   // of an animator; null for a sprite's own events

    // From physics.
    goral_object other;
    goral_collider collider, other_collider;
    goral_vec3 point, normal;
    float speed;
} goral_event;

typedef struct goral_events {
    const goral_event *items;
    int32_t count;
} goral_events;

// Those of the latest whole step: object by object, and each layer's in the order of
// time; then those of physics, of walkers, of foot IK and of ragdolls. They last through the next
// step's behaviours, which is how a behaviour sees each one once.
goral_events goral_scene_events(const goral_scene *scene);

GORAL_END_DECLARATIONS

#endif

// Rigid-body physics, with no scene and no renderer. In a scene, see <goral/scene/physics.h>.
//
// Lengths are metres, and it is tuned for bodies from a few centimetres to tens of metres across.
// The same calls give the same bits on every processor, with any number of threads.
//
// A function that takes a world and fails returns false or the zero id, changes nothing, writes to
// the world's log, and leaves the cause in goral_physics_error. One that only reads gives zero for
// a stale id, says nothing, and may be called from several threads at once between steps.
#ifndef GORAL_PHYSICS_H
#define GORAL_PHYSICS_H

#include <goral/physics/body.h>
#include <goral/physics/constraint.h>
#include <goral/physics/mover.h>
#include <goral/physics/query.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_physics_settings {
    goral_optional_vec3 gravity; // unset is 9.81 along -Y
    int32_t substeps;            // 1 to 64; zero is 4. More make stacks and chains stiffer
    bool no_sleep;
} goral_physics_settings;

typedef struct goral_physics_desc {
    goral_physics_settings settings;
    goral_allocator allocator;
    goral_log log;
    goral_jobs jobs;
} goral_physics_desc;

goral_physics *goral_physics_create(const goral_physics_desc *desc, goral_error *error);
void goral_physics_destroy(goral_physics *physics);

// The latest failure; its code is GORAL_OK if there has been none.
const goral_error *goral_physics_error(const goral_physics *physics);

goral_physics_settings goral_physics_get_settings(const goral_physics *physics);
bool goral_physics_set_settings(goral_physics *physics, const goral_physics_settings *settings);

// From 0.0001 to 1 second, and best the same each time. If memory runs out it is false, and either
// nothing has moved or some events are lost.
bool goral_physics_step(goral_physics *physics, float seconds);

// ---- What the latest step gave. Both last until the next.

typedef enum goral_physics_event_type {
    GORAL_PHYSICS_TRIGGER_ENTER, // `a` is the trigger
    GORAL_PHYSICS_TRIGGER_EXIT,
    GORAL_PHYSICS_CONTACT_BEGIN,
    GORAL_PHYSICS_CONTACT_END,
    GORAL_PHYSICS_CONTACT_HIT, // they met at 1 m/s or more
    GORAL_PHYSICS_BREAK,       // `constraint` broke, and is destroyed; `a` is its `body`
    GORAL_PHYSICS_LOST,        // the body `a` left the world, and is disabled
} goral_physics_event_type;

// Either id may be stale: what is destroyed gives its exits and ends in the next step.
typedef struct goral_physics_party {
    goral_body body;
    goral_collider collider;
    uint64_t user; // the body's
} goral_physics_party;

typedef struct goral_physics_event {
    goral_physics_event_type type;
    goral_physics_party a, b;
    goral_constraint constraint;
    // Of a beginning or a hit. The normal points from `a` to `b`, and they closed along it at that
    // speed.
    goral_vec3 point, normal;
    float speed;
} goral_physics_event;

typedef struct goral_physics_events {
    const goral_physics_event *items;
    int32_t count;
} goral_physics_events;

goral_physics_events goral_physics_get_events(const goral_physics *physics);

typedef struct goral_bodies {
    const goral_body *items;
    int32_t count;
} goral_bodies;

// Those that may have moved, for a game to copy their places.
goral_bodies goral_physics_moved_bodies(const goral_physics *physics);

// ---- Snapshots

// A digest of all that a step can change. Equal runs give equal digests, within one version.
// It is zero for a world with no bodies.
uint64_t goral_physics_hash(const goral_physics *physics);

// Holds the whole state of a world. It is empty at first, and keeps its memory from use to use.
typedef struct goral_physics_snapshot goral_physics_snapshot;

typedef struct goral_physics_snapshot_desc {
    goral_allocator allocator;
} goral_physics_snapshot_desc;

goral_physics_snapshot *goral_physics_snapshot_create(const goral_physics_snapshot_desc *desc,
                                                      goral_error *error);
void goral_physics_snapshot_destroy(goral_physics_snapshot *snapshot);

bool goral_physics_capture(goral_physics *physics, goral_physics_snapshot *snapshot);

// Into any world. The ids of that moment are valid again, and later ones will be given out anew.
bool goral_physics_restore(goral_physics *physics, const goral_physics_snapshot *snapshot);

GORAL_END_DECLARATIONS

#endif

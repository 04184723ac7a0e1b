// How a ragdoll is stored. Its frames are in the world, and in metres.
#ifndef GR_CHARACTER_RAGDOLL_DOLL_H
#define GR_CHARACTER_RAGDOLL_DOLL_H

#include "character/feet/ground.h"
#include "character/ragdoll/anatomy.h"
#include "character/ragdoll/rise_keys.h"

#include <goral/character/ragdoll.h>

#include <string.h>

enum {
    GR_MOST_EXCUSES = 64,
    GR_MOST_OWN_BODIES = 16 // its owner, and what it wears
};

// What a descriptor says of one part, with the rest filled in.
typedef struct gr_tuning {
    float strength, mass, thickness;
    float cone, lower, upper;
    uint32_t is_loose;
} gr_tuning;

// It has no padding, and nor has the next.
typedef struct gr_member {
    goral_body body;
    goral_constraint joint, to_own[GR_MOST_OWN_BODIES];
    gr_frame shown, before;  // in the latest two updates
    goral_quat wanted, rest; // in its parent: by the animation, and at its constraint's zero
    goral_vec3 wanted_spin;  // likewise
    float give;              // how much it is shown as the physics has it
    float daze, whole_daze;  // seconds left of a blow, and in all
    uint32_t is_dynamic;
} gr_member;

typedef enum gr_doll_phase {
    GR_DOLL_UP,
    GR_DOLL_DOWN,
    GR_DOLL_READY, // it has chosen where to stand, and waits a step for the pose of standing there
    GR_DOLL_RISING,
} gr_doll_phase;

typedef struct gr_doll_state {
    uint32_t mode, phase;
    uint32_t upright_mode;         // to which it returns by itself
    uint32_t is_face_up, is_slack; // the second: its motors are off
    float scale, seconds;          // zero before the first update
    float still;                   // seconds for which it has been
    float slow;                    // and for which it has been nearly so
    float time, duration, fade;    // of a rise: seconds, and those that its offsets last
    float lifts[4];                // of its feet and hands, out of the ground
    gr_frame clip_frame;           // in which a rise's clip plays, in the model's space
    goral_body own[GR_MOST_OWN_BODIES];
    goral_constraint excuses[GR_MOST_EXCUSES]; // between parts that overlapped as they came loose
    uint32_t excuse_count;
    gr_rise_plan plan;
} gr_doll_state;

// One part's joint, in the model's space, of a ragdoll that is down.
typedef struct gr_lie {
    const char *joint;
    goral_quat rotation;
    goral_optional_vec3 position; // of the root, and of a part that is apart
    char number[12];              // stands for a name that would find another joint
} gr_lie;

// One block of memory.
struct goral_ragdoll {
    goral_allocator allocator;
    size_t size;
    goral_physics *physics;
    const gr_anatomy *anatomy; // retained, as are the clips
    uint64_t user;
    goral_ragdoll_desc desc; // with no parts or names
    gr_tuning tunings[GR_MOST_RAGDOLL_PARTS];
    gr_doll_state state;
    gr_member *members;
    goral_pose *held; // as it was last shown or, in a rise, how far that was from its beginning
    goral_pose *working;
    gr_lie lies[GR_MOST_RAGDOLL_PARTS]; // working space
};

static inline float gr_doll_unit(const goral_ragdoll *r) {
    return r->anatomy->size * r->state.scale;
}

// Seconds in which it does what a person does in one.
static inline float gr_doll_tempo(const goral_ragdoll *r) {
    return sqrtf(gr_doll_unit(r) / 0.9f);
}

// One that has crept or rocked for long enough stiffens, which brings it to rest.
static inline bool gr_doll_has_set(const goral_ragdoll *r) {
    const float seconds = 1.2f;
    return r->state.phase == GR_DOLL_DOWN && r->state.slow > seconds * gr_doll_tempo(r);
}

static inline gr_frame gr_member_frame(const goral_ragdoll *r, int32_t part) {
    goral_transform t = goral_body_transform(r->physics, r->members[part].body);
    return (gr_frame){t.position, t.rotation};
}

// With a null graph, clips are named among the model's.
goral_ragdoll *gr_ragdoll_create(const goral_ragdoll_subject *subject, const gr_anatomy *anatomy,
                                 const goral_ragdoll_desc *desc, const goral_graph *graph,
                                 goral_error *error);
bool gr_ragdoll_set(goral_ragdoll *ragdoll, const goral_ragdoll_desc *desc,
                    const goral_graph *graph, goral_error *error);

// All that can be checked with no model.
bool gr_ragdoll_check(const goral_ragdoll_desc *desc, goral_error *error);

uint64_t gr_ragdoll_hash(const goral_ragdoll *ragdoll);

#endif

// What a scene holds, and how its functions report a failure.
#ifndef GR_SCENE_STATE_H
#define GR_SCENE_STATE_H

#include "base/clock.h"
#include "base/error.h"
#include "base/interner.h"
#include "math/simd.h"
#include "scene/members.h"
#include "scene/stamp.h"
#include "scene/transforms.h"
#include "scene/type.h"

// What few objects have, mostly for the scene file's sake. Texts are numbers in the scene's
// `texts`.
typedef enum gr_note_kind {
    GR_NOTE_ID,
    GR_NOTE_PREFAB,  // the resolved path of the prefab that it was placed from
    GR_NOTE_COPY_OF, // which of that file's objects it is, if it is not a group of them
    GR_NOTE_UNKNOWN, // the keys that a load did not know, as JSON
    GR_NOTE_KINDS,
} gr_note_kind;

typedef struct gr_notes {
    uint32_t texts[GR_NOTE_KINDS];
    uint32_t origin;  // if a prefab made it: its place among its siblings there, from 1
    uint32_t edition; // if it placed one: that of the assets' prefabs then
} gr_notes;

typedef GR_ARRAY(goral_binding) gr_bindings;

// The player's bindings, which come before the game's. They are one of the scene's constants.
typedef struct gr_choices {
    const goral_binding *items;
    uint32_t count;
} gr_choices;

// Working space for grouping parts into batches.
typedef struct gr_batching {
    gr_index_array found, table;
    GR_ARRAY(struct gr_candidate) candidates;
    GR_ARRAY(struct gr_group) groups;
    GR_ARRAY(uint64_t) order;
} gr_batching;

struct goral_scene {
    // A snapshot has all that comes from this allocator, so a shared block needs the other.
    goral_allocator allocator;
    goral_allocator lasting;
    struct gr_heap *heap;
    goral_log log;
    goral_jobs jobs;
    goral_profiler profiler;
    gr_simd simd;
    goral_error error;
    uint64_t logged[16]; // hashes of the latest messages, in a ring
    uint32_t logged_count;

    int32_t step_rate;
    const goral_input *input;  // the step's, or an idle one
    uint32_t callbacks;        // user's functions that are running
    uint32_t loads;            // counts the files that have replaced its objects
    GR_ARRAY(gr_type *) types; // they and the next two are of the lasting allocator
    gr_interner constants;     // what fields and bindings point to; never dropped
    struct gr_past *past;      // null until it is asked to record, replay or keep a history
    gr_choices chosen;
    gr_choices chosen_then; // as they were, for a step that is run again

    // A restore puts back all from here on.
    uint64_t steps;
    gr_ticks now;

    gr_hierarchy tree;
    gr_transforms transforms;
    gr_interner texts;
    gr_index_array names; // by slot
    gr_members noted;
    GR_ARRAY(gr_notes) notes;

    GR_ARRAY(goral_event) events;

    uint32_t reloads;     // its app's count of them, when that last refreshed it
    gr_interner warnings; // those given since the latest load began
    goral_scene_settings settings;
    GR_ARRAY(goral_layer_desc) layers; // in the order of their numbers
    uint64_t layer_changes;
    uint32_t layer_edits;  // counts those too that only change how a layer is seen
    uint32_t unknown_keys; // of the file as a whole; a text
    gr_bindings bindings;  // the game's

    gr_stamp_clock stamp_clock;
    uint64_t debugged_before; // the step that followed the latest drawing of colliders and the like
    GR_ARRAY(struct gr_placed_piece) pieces; // of the pass that is being made
    gr_index_array piece_order;              // its count is not used
    GR_ARRAY(goral_mat4) piece_matrices;
    gr_batching batching;
};

// Logs the scene's error, unless it was logged lately: a mistake in a behaviour would
// otherwise fill the log sixty times a second.
void gr_scene_log_error(goral_scene *scene);
void gr_scene_warn(goral_scene *scene, const char *message);                   // likewise
void gr_scene_warn_of(goral_scene *scene, uint32_t slot, const char *message); // with its name

// Each is false, for `return done || gr_scene_report(scene)`.
#define gr_scene_report(scene) (gr_scene_log_error(scene), false)
#define gr_scene_fail(scene, ...) \
    (gr_error_set(&(scene)->error, __VA_ARGS__), gr_scene_report(scene))
#define gr_scene_out_of_memory(scene) (gr_out_of_memory(&(scene)->error), gr_scene_report(scene))

// Reports the scene's error as being about this object, by its name.
void gr_scene_log_error_in(goral_scene *scene, uint32_t slot);
#define gr_scene_report_in(scene, slot) (gr_scene_log_error_in(scene, slot), false)

// The object's slot, or zero with the failure reported.
uint32_t gr_scene_slot(goral_scene *scene, goral_object object);

// Warns that a component was refused the latest versions of its assets. False, with no warning, if
// that was for want of memory.
bool gr_scene_keep_old(goral_scene *scene, const gr_type *type, goral_error *cause);

// The dense index of an object among a type's members, or GR_ABSENT with the failure reported.
uint32_t gr_engine_member(goral_scene *scene, goral_object object, const gr_type *type,
                          const gr_members *members);

// The bodies of the public functions of the engine's own components. `type` is as GR_CAMERA_TYPE.
bool gr_engine_add(goral_scene *scene, goral_object object, uint32_t type, const void *desc);
void gr_engine_remove(goral_scene *scene, goral_object object, uint32_t type);
bool gr_engine_describe(const goral_scene *scene, goral_object object, uint32_t type, void *desc);
// As that, but it is a failure if the object has none.
bool gr_engine_require(goral_scene *scene, goral_object object, uint32_t type, void *desc);

// A copy that lasts as long as the scene, and is shared with equal ones. Null if out of memory.
const void *gr_scene_constant(goral_scene *scene, const void *bytes, size_t size);

static inline float gr_scene_dt(const goral_scene *scene) {
    return 1 / (float)scene->step_rate;
}

static inline float gr_scene_pixels_per_unit(const goral_scene *scene) {
    return scene->settings.pixels_per_unit > 0 ? scene->settings.pixels_per_unit : 1;
}

#endif

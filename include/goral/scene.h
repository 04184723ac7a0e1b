// A scene: objects, their components, and the fixed step that moves them.
//
// A function that takes a scene and fails returns false, null or the zero id, writes to the scene's
// log, and leaves the cause in goral_scene_error. One that only reads gives zero for a stale id,
// and says nothing. All of them may be called from a behaviour, except goral_scene_step,
// goral_scene_draw and goral_scene_destroy.
#ifndef GORAL_SCENE_H
#define GORAL_SCENE_H

#include <goral/scene/animator.h>
#include <goral/scene/camera.h>
#include <goral/scene/component.h>
#include <goral/scene/environment.h>
#include <goral/scene/event.h>
#include <goral/scene/layer.h>
#include <goral/scene/light.h>
#include <goral/scene/material.h>
#include <goral/scene/mesh.h>
#include <goral/scene/model.h>
#include <goral/scene/motion.h>
#include <goral/scene/object.h>
#include <goral/scene/physics.h>
#include <goral/scene/pick.h>
#include <goral/scene/rewind.h>
#include <goral/scene/shape.h>
#include <goral/scene/sound.h>
#include <goral/scene/sprite.h>
#include <goral/scene/text.h>
#include <goral/scene/tilemap.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_stage {
    const char *name; // constant text, as "physics"; null when the step is over
} goral_stage;

// Hears as each stage of a step begins, on the stepping thread, and brings its own clock. It must
// not use the scene.
typedef struct goral_profiler {
    void (*mark)(const goral_stage *stage, void *context);
    void *context;
} goral_profiler;

typedef struct goral_scene_desc {
    int32_t step_rate; // steps a second, up to 10000; zero is 60
    goral_allocator allocator;
    goral_log log;
    goral_jobs jobs;
    goral_profiler profiler;
} goral_scene_desc;

goral_scene *goral_scene_create(const goral_scene_desc *desc, goral_error *error);

// Stops the behaviours that have started.
void goral_scene_destroy(goral_scene *scene);

// The latest failure; its code is GORAL_OK if there has been none.
const goral_error *goral_scene_error(const goral_scene *scene);

// Destroys every object. Types, bindings, settings, layers and the clock stay.
void goral_scene_clear(goral_scene *scene);

// Changes every component over to the latest version of the assets in its fields, after a reload.
// An app does this for its scenes. One that cannot change keeps the old ones, with a warning.
// False only if memory ran out.
bool goral_scene_refresh(goral_scene *scene);

// ---- Settings

typedef struct goral_scene_settings {
    goral_optional_color background; // unset is the sky or, with nothing in 3D, slate grey
    // Zero is the first in the hierarchy that fills the view, else the first with no target. With
    // none, the view is centred on the origin and shows a sprite's pixel as one window unit.
    goral_object camera;
    float pixels_per_unit; // sprites' pixels to a world unit; zero is 1

    goral_fog fog;
    // The rest are for meshes and models.
    goral_sky sky;
    goral_shadows shadows;
    goral_optional_float exposure; // multiplies light before it is tone mapped; unset is 1
    goral_tone_map tone_map;
    bool no_antialiasing;

    goral_physics_settings physics;
    bool show_colliders; // as lines
    bool show_motion;    // likewise: IK targets, planted feet, and walkers' footprints and swings
} goral_scene_settings;

goral_scene_settings goral_scene_get_settings(const goral_scene *scene);
bool goral_scene_set_settings(goral_scene *scene, const goral_scene_settings *settings);

// ---- Stepping and drawing

// One fixed step: behaviours and components; sprites and animators, with their events; root motion;
// physics; walkers; poses; foot IK; IK targets; ragdolls; behaviours' `pose` calls; attachments.
// `input` may be null. False only if memory ran out, which may have cost some of the step's events.
bool goral_scene_step(goral_scene *scene, const goral_input *input);

int32_t goral_scene_step_rate(const goral_scene *scene);

// How many it has taken.
int64_t goral_scene_steps(const goral_scene *scene);

// Seconds, at the end of the latest whole step.
double goral_scene_time(const goral_scene *scene);

// A digest of all that a step can change. Equal runs give equal digests on every machine, within
// one version of the library. A user's data counts through its field table.
uint64_t goral_scene_hash(const goral_scene *scene);

// Adds the scene to a list. The first scene in a list gives the background; later ones draw on top.
bool goral_scene_draw(goral_scene *scene, goral_draw_list *list);

// ---- Actions

// Replaces the controls of each action that the bindings name. A binding with no control leaves its
// action with none.
bool goral_scene_bind(goral_scene *scene, const goral_binding *bindings, int32_t count);

// The state of an action under this input. An unknown name is a failure, and gives all zero.
goral_action goral_scene_action(goral_scene *scene, const goral_input *input, const char *name);

// As goral_scene_bind, for the player's own choice, which stands in for the game's. No load or
// rewind changes it, and no saved scene holds it: see goral_controls_save.
bool goral_scene_rebind(goral_scene *scene, const goral_binding *bindings, int32_t count);

// Forgets the player's choice for an action or, with null, for all.
bool goral_scene_reset_bindings(goral_scene *scene, const char *action);

// The controls that an action has now or, with null, those of all; an action with none has one
// binding with none. Fills in up to `capacity`, and returns how many there are. Their names last as
// long as the scene.
int32_t goral_scene_bindings(const goral_scene *scene, const char *action, goral_binding *bindings,
                             int32_t capacity);

GORAL_END_DECLARATIONS

#endif

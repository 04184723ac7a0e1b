// The model component. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_MODEL_H
#define GORAL_SCENE_MODEL_H

#include <goral/character.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_model_desc {
    const goral_model *model;  // required; it is retained
    goral_optional_color tint; // multiplies its colours; with an alpha below 1, all of it blends
    int32_t layer;
    bool hidden;
    bool wireframe;
    bool no_shadow; // it casts none

    // What it plays: a clip of the model or, if the object has an animator, any clip or blend space
    // of that. A state machine on the base layer chooses for itself. See <goral/scene/animator.h>.
    const char *clip;           // null is the rest pose
    goral_optional_bool loop;   // unset is true
    goral_optional_float speed; // -1000 to 1000; unset is 1, and below zero plays from the end
    goral_optional_double time; // seconds; as a seek straight after it starts

    const goral_role_choice *roles; // of a humanoid, in place of those that would be found
    int32_t role_count;
} goral_model_desc;

// Shows a model, in place of any that the object has. Everything is copied or retained.
bool goral_model_add(goral_scene *scene, goral_object object, const goral_model_desc *desc);
void goral_model_remove(goral_scene *scene, goral_object object);

// False if the object has no model. With no animator component, it has the clip and time of now.
// Its texts last until the object's components change.
bool goral_model_describe(const goral_scene *scene, goral_object object, goral_model_desc *desc);

// These allocate nothing.
bool goral_model_set_tint(goral_scene *scene, goral_object object, goral_color tint);
bool goral_model_set_hidden(goral_scene *scene, goral_object object, bool hidden);

GORAL_END_DECLARATIONS

#endif

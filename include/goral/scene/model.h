// The model component. Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_MODEL_H
#define GORAL_SCENE_MODEL_H

#include <goral/model.h>
#include <goral/scene/object.h>

GORAL_BEGIN_DECLARATIONS

typedef struct goral_model_desc {
    const goral_model *model;  // required; it is retained
    goral_optional_color tint; // multiplies its colours; with an alpha below 1, all of it blends
    int32_t layer;
    bool hidden;
    bool wireframe;
    bool no_shadow; // it casts none
} goral_model_desc;

// Shows a model in its rest pose, in place of any that the object has.
bool goral_model_add(goral_scene *scene, goral_object object, const goral_model_desc *desc);
void goral_model_remove(goral_scene *scene, goral_object object);

// False if the object has no model.
bool goral_model_describe(const goral_scene *scene, goral_object object, goral_model_desc *desc);

// These allocate nothing.
bool goral_model_set_tint(goral_scene *scene, goral_object object, goral_color tint);
bool goral_model_set_hidden(goral_scene *scene, goral_object object, bool hidden);

GORAL_END_DECLARATIONS

#endif

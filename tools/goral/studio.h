// Puts a model file's model into its scene.
#ifndef STUDIO_H
#define STUDIO_H

#include "document.h"

// One with no mesh shows its bones instead.
bool studio_add(const document *file, goral_object *subject, goral_error *error);

// Gives the subject a sun, over the left shoulder of a camera that is turned so. A model with a
// directional light keeps that instead.
bool studio_light(goral_scene *scene, goral_object subject, goral_quat camera);

// Null if the object has none.
static inline const goral_model *model_of(const goral_scene *scene, goral_object object) {
    goral_model_desc desc;
    return goral_model_describe(scene, object, &desc) ? desc.model : NULL;
}

#endif

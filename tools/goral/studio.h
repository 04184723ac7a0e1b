// Puts a model file's model into its scene.
#ifndef STUDIO_H
#define STUDIO_H

#include "puppet.h"

typedef struct studio {
    goral_scene *scene;
    goral_object subject;
    puppet figure;
} studio;

// A model with no mesh shows its bones instead. The numbers are as for puppet_open. Close it
// whether or not it opened.
bool studio_open(studio *stage, const document *file, int32_t first, int32_t count,
                 goral_error *error);
void studio_close(studio *stage);

// These choose one of the puppet's clips, or the rest pose for -1. What is held shows at once.
bool studio_play(studio *stage, int32_t clip, goral_play play, goral_error *error);
bool studio_hold(studio *stage, int32_t clip, double seconds, goral_error *error);

// Gives the subject a sun, over the left shoulder of a camera that is turned so. A model with a
// directional light keeps that instead.
bool studio_light(goral_scene *scene, goral_object subject, goral_quat camera);

// Null if the object has none.
static inline const goral_model *model_of(const goral_scene *scene, goral_object object) {
    goral_model_desc desc;
    return goral_model_describe(scene, object, &desc) ? desc.model : NULL;
}

#endif

// The field tables of the model and animator components, which share an object's animation.
#ifndef GR_SCENE_ANIMATION_TABLES_H
#define GR_SCENE_ANIMATION_TABLES_H

#include "scene/animation/store.h"

enum {
    GR_MODEL_FIELDS = 11,
    GR_ANIMATOR_FIELDS = 14
};

extern const goral_field gr_model_fields[GR_MODEL_FIELDS];
extern const goral_field gr_animator_fields[GR_ANIMATOR_FIELDS];

// Runs of those two.
extern const gr_table gr_given_tables[GR_GIVEN_PARTS];

#endif

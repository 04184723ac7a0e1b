// Describes a model on standard output.
#ifndef INFO_MODEL_H
#define INFO_MODEL_H

#include "info_humanoid.h"

void info_model_text(const document *file, const rig_verdict *rig);
void info_model_json(const document *file, const rig_verdict *rig);

const char *light_kind_name(goral_light_kind kind);

#endif

// Describes a model on standard output.
#ifndef INFO_MODEL_H
#define INFO_MODEL_H

#include "document.h"

void info_model_text(const document *file);
void info_model_json(const document *file);

const char *light_kind_name(goral_light_kind kind);

#endif

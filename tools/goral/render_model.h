// Draws a model by itself, on a transparent ground. A GIF is one turn of a turntable.
#ifndef RENDER_MODEL_H
#define RENDER_MODEL_H

#include "render_job.h"

bool render_model(render_job *j);

#endif

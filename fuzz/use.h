// Does with what has been loaded as a game would.
#ifndef FUZZ_USE_H
#define FUZZ_USE_H

#include "trial.h"

// Checks each frame against its page, and plays each clip.
void use_sheet(trial *t, const goral_sheet *sheet);

// Checks each geometry, and poses the model by each clip.
void use_model(trial *t, const goral_model *model);

// Null if memory is refused.
goral_scene *new_scene(trial *t);

// Steps, draws and picks.
void use_scene(trial *t, goral_scene *scene, int steps);

#endif

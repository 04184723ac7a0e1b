// Opens the files that were stored with format version 1. Those files are never changed.
#ifndef TESTS_KEPT_KEEPSAKES_H
#define TESTS_KEPT_KEEPSAKES_H

#include "support/stage.h"

#include <goral/assets.h>

// It has the model "figure" and the font "lettering". A save to "saved.json" goes to `saved`, which
// the caller frees.
goral_assets *kept_assets(test_log *log, char **saved);

// With the behaviour and the component that the scene file names. Null if out of memory.
goral_scene *kept_scene(const goral_scene_desc *desc);

#endif

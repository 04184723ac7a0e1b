// Small models written as text, and a cache that reads them. In the texts ' stands for ".
#ifndef TESTS_ASSIMP_MODEL_FILES_H
#define TESTS_ASSIMP_MODEL_FILES_H

#include "assets/loading.h"

// It decodes the text "pixel R G B A" as an image of that one pixel.
goral_assets *new_model_assets(goral_allocator allocator, test_log *log);

const goral_model *load_text(goral_assets *assets, const char *path, const char *text);
void assert_model_refused(const char *text, goral_error_code code, const char *cause);

// Loads the text, with each allocation refused in turn. It may name "a.mtl" and "a.png".
bool loads_with(goral_allocator allocator, const char *text);

const goral_model_node *node_named(const goral_model *model, const char *name);
const goral_geometry_desc *first_geometry(const goral_model *model);
void assert_at(goral_vec3 got, float x, float y, float z);

#endif

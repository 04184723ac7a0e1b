// A shader's insides.
#ifndef GR_DRAW_SHADER_H
#define GR_DRAW_SHADER_H

#include "base/arena.h"
#include "base/array.h"
#include "base/shared.h"

#include <goral/shader.h>

enum {
    GR_MOST_PARAMS = 32,
    GR_MOST_PARAM_IMAGES = 6
};

typedef struct gr_declaration {
    const char *name;
    bool is_image;
} gr_declaration;

struct goral_shader {
    gr_shared shared;
    gr_arena arena;
    const char *source, *name;
    bool is_file;     // so another of the same name is a version of it
    bool stops_short; // before any function, or within one
    GR_ARRAY(gr_declaration) uniforms;
};

// Null if the source declares no such uniform.
const gr_declaration *gr_shader_find(const goral_shader *shader, const char *name);

#endif

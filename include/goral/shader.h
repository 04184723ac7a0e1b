// A game's own GLSL fragment function. To use one, see <goral/scene/material.h>; to load one,
// <goral/assets.h>.
#ifndef GORAL_SHADER_H
#define GORAL_SHADER_H

#include <goral/base.h>

GORAL_BEGIN_DECLARATIONS

// Never changes, and is owned as an image is.
typedef struct goral_shader goral_shader;

typedef struct goral_shader_desc {
    // Required. It defines `void fragment(inout Fragment f)`, and its uniforms are its parameters.
    // A renderer compiles it when it first draws with it, and writes any fault to its log.
    const char *source;
    const char *name; // what messages call it
    goral_allocator allocator;
} goral_shader_desc;

goral_shader *goral_shader_create(const goral_shader_desc *desc, goral_error *error);
goral_shader *goral_shader_retain(const goral_shader *shader);
void goral_shader_release(goral_shader *shader);

GORAL_END_DECLARATIONS

#endif

// Compiling shaders.
#ifndef GR_RENDER_PROGRAM_H
#define GR_RENDER_PROGRAM_H

#include <goral/base.h>

#include <epoxy/gl.h>

// `defines` goes between the version line and each source. Zero on failure.
GLuint gr_program_build(const char *name, const char *defines, const char *vertex,
                        const char *fragment, goral_error *error);

#endif

// Compiling shaders.
#include "render/program.h"

#include "base/error.h"
#include "base/memory.h"

static void attach(GLuint program, GLenum stage, const char *defines, const char *source, char *log,
                   GLsizei log_size) {
    const char *parts[] = {"#version 330 core\n", defines, "#line 1\n", source};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, GR_COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        glGetShaderInfoLog(shader, log_size, NULL, log);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gr_program_build(const char *name, const char *defines, const char *vertex,
                        const char *fragment, goral_error *error) {
    char log[sizeof error->message] = "";
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, defines, vertex, log, sizeof log);
    attach(program, GL_FRAGMENT_SHADER, defines, fragment, log, sizeof log);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    if (!log[0])
        glGetProgramInfoLog(program, sizeof log, NULL, log);
    glDeleteProgram(program);
    gr_error_set(error, GORAL_ERROR_DEVICE, "the %s shader did not build: %s", name, log);
    return 0;
}

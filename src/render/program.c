// Compiling shaders.
#include "render/program.h"

#include "base/error.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define QUOTED(text) #text
#define LINE_DIRECTIVE(number) "\n#line " QUOTED(number) "\n"

static const char *or_empty(const char *text) {
    return text ? text : "";
}

static void attach(GLuint program, GLenum stage, const gr_program_source *source,
                   goral_error *log) {
    static const char first_line[] = LINE_DIRECTIVE(GR_FIRST_USER_LINE);
    bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *parts[GR_MOST_SOURCES + 5] = {"#version 330 core\n", or_empty(source->defines)};
    const char **next = parts + 2;
    for (size_t i = 0; i < GR_MOST_SOURCES; i++)
        *next++ = or_empty(is_vertex ? source->vertex[i] : source->fragment[i]);
    *next++ = first_line;
    *next++ = is_vertex ? "" : or_empty(source->users);
    *next = "\n";
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, GR_COUNT_OF(parts), parts, NULL);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled)
        glGetShaderInfoLog(shader, sizeof log->message, NULL, log->message);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint gr_program_build(const gr_program_source *source, goral_error *error) {
    goral_error log = {0};
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, source, &log);
    attach(program, GL_FRAGMENT_SHADER, source, &log);
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return program;
    if (!log.message[0])
        glGetProgramInfoLog(program, sizeof log.message, NULL, log.message);
    glDeleteProgram(program);
    gr_error_set(error, GORAL_ERROR_DEVICE, "%s", log.message);
    return 0;
}

typedef struct place {
    long line, column; // zero if the log does not say
    const char *cause;
} place;

// Mesa writes "0:12(5): cause", NVIDIA "0(12) : cause", and AMD, Intel and Apple "ERROR: 0:12:
// cause".
static place place_in(const char *text) {
    const char *digits = text + strcspn(text, "0123456789\n");
    char *at;
    (void)strtol(digits, &at, 10);
    if (*digits == '\n' || (*at != ':' && *at != '('))
        return (place){.cause = text};
    place found = {.line = strtol(at + 1, &at, 10) - GR_FIRST_USER_LINE + 1};
    if (*at == '(')
        found.column = strtol(at + 1, &at, 10);
    found.cause = at + strspn(at, ") :");
    return found;
}

void gr_program_explain(const char *log, const char *name, goral_error *error) {
    gr_error_set(error, GORAL_ERROR_FORMAT, "%s", "");
    for (const char *text = log; *text; text += strspn(text, "\n")) {
        place found = place_in(text);
        int length = (int)strcspn(found.cause, "\n");
        gr_error_append(error, "%s%s", error->message[0] ? "\n" : "", name);
        if (found.line > 0)
            gr_error_append(error, ":%ld", found.line);
        if (found.line > 0 && found.column > 0)
            gr_error_append(error, ":%ld", found.column);
        gr_error_append(error, ": %.*s", length, found.cause);
        text = found.cause + length;
    }
}

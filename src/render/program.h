// Compiling shaders.
#ifndef GR_RENDER_PROGRAM_H
#define GR_RENDER_PROGRAM_H

#include <goral/base.h>

#include <epoxy/gl.h>

enum {
    GR_MOST_SOURCES = 5
};

// Null parts are left out.
typedef struct gr_program_source {
    const char *defines; // go between the version line and each stage
    const char *vertex[GR_MOST_SOURCES], *fragment[GR_MOST_SOURCES];
    const char *users; // ends the fragment stage; the log numbers its lines from GR_FIRST_USER_LINE
} gr_program_source;

// Drivers differ over the numbers of source strings, but all honour that of a line.
#define GR_FIRST_USER_LINE 10001

// Zero on failure, with the driver's log as the error's message.
GLuint gr_program_build(const gr_program_source *source, goral_error *error);

// Rewrites a driver's log about a game's source as lines of "name:line:column: cause".
void gr_program_explain(const char *log, const char *name, goral_error *error);

#endif

// Covering the whole viewport.
#include "render/cover.h"

#include "base/error.h"
#include "base/memory.h"
#include "render/program.h"

static const char vertex_source[] = {
#include "cover_vertex.glsl.inc"
};

static const char fragment_source[] = {
#include "cover_fragment.glsl.inc"
};

typedef enum gr_cover_mode {
    FILL,
    COPY,
    COPY_AS_IMAGE
} gr_cover_mode;

static goral_color premultiplied(goral_color color) {
    float alpha = GR_MAX(GR_MIN(color.a, 1), 0);
    return (goral_color){color.r * alpha, color.g * alpha, color.b * alpha, alpha};
}

void gr_clear(goral_color color) {
    color = premultiplied(color);
    glClearColor(color.r, color.g, color.b, color.a);
    glClear(GL_COLOR_BUFFER_BIT);
}

static bool draw(gr_cover *cover, gr_cover_mode mode, goral_color fill, goral_error *error) {
    if (!cover->program) {
        cover->program = gr_program_build(
            &(gr_program_source){.vertex = {vertex_source}, .fragment = {fragment_source}}, error);
        if (!cover->program) {
            gr_error_prefix(error, "the cover shader did not build");
            return false;
        }
        cover->fill = glGetUniformLocation(cover->program, "fill");
        cover->mode = glGetUniformLocation(cover->program, "mode");
    }
    glUseProgram(cover->program);
    glUniform1i(cover->mode, (GLint)mode);
    glUniform4f(cover->fill, fill.r, fill.g, fill.b, fill.a);
    glBlendFunc(GL_ONE, mode == COPY_AS_IMAGE ? GL_ZERO : GL_ONE_MINUS_SRC_ALPHA);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    return true;
}

bool gr_cover_fill(gr_cover *cover, goral_color color, goral_error *error) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, 0);
    return color.a <= 0 || draw(cover, FILL, premultiplied(color), error);
}

bool gr_cover_copy(gr_cover *cover, GLuint texture, bool as_image, goral_error *error) {
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, texture);
    return draw(cover, as_image ? COPY_AS_IMAGE : COPY, (goral_color){0}, error);
}

void gr_cover_free(gr_cover *cover) {
    glDeleteProgram(cover->program);
}

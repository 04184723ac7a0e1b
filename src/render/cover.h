// Covering the whole viewport, with a colour or a picture.
#ifndef GR_RENDER_COVER_H
#define GR_RENDER_COVER_H

#include <goral/image.h>

#include <epoxy/gl.h>

// All zero is ready to use.
typedef struct gr_cover {
    GLuint program;
    GLint fill, mode;
} gr_cover;

// Replaces all that is within the scissor.
void gr_clear(goral_color color);

// Lays a colour over what is there.
bool gr_cover_fill(gr_cover *cover, goral_color color, goral_error *error);

// Lays a premultiplied picture over what is there or, `as_image`, replaces that with the picture as
// an image has it: top row first, and with straight alpha.
bool gr_cover_copy(gr_cover *cover, GLuint texture, bool as_image, goral_error *error);

void gr_cover_free(gr_cover *cover);

#endif

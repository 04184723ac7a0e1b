// A framebuffer with no window, and reading it back as an image.
#ifndef GR_RENDER_TARGET_H
#define GR_RENDER_TARGET_H

#include "image/image.h"

#include <epoxy/gl.h>

// All zero has no storage yet.
typedef struct gr_target {
    GLuint framebuffer;
    GLuint storage; // a texture
    goral_size size;
    bool translucent;
    // For a pass with parts: a framebuffer with its own colours and depths, made when first needed.
    GLuint deep, deep_storage[2];
    bool has_depth, is_multisampled;
} gr_target;

// Binds it at this size. A translucent one has 16 bits a channel, which keeps a faint pixel's
// colour exact through being multiplied by its alpha and divided again.
bool gr_target_bind(gr_target *target, goral_size size, bool translucent, goral_error *error);

// Binds the deep framebuffer, whose colours are the target's own unless it is multisampled.
bool gr_target_deepen(gr_target *target, bool multisampled, goral_error *error);

// Binds the target again, with what was drawn in the deep framebuffer.
void gr_target_flatten(const gr_target *target);

// With straight alpha, from the bound target.
goral_image *gr_target_read(const gr_target *target, const goral_allocator *allocator,
                            goral_error *error);

void gr_target_free(gr_target *target);

#endif

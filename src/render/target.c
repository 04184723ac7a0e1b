// A framebuffer with no window, and reading it back as an image.
#include "render/target.h"

#include "base/error.h"

#include <string.h>

enum {
    ROWS_AT_A_TIME = 64
};

bool gr_target_bind(gr_target *target, goral_size size, bool translucent, goral_error *error) {
    if (!gr_image_check_size(size.width, size.height, error))
        return false;
    if (!target->framebuffer) {
        glGenFramebuffers(1, &target->framebuffer);
        glGenRenderbuffers(1, &target->storage);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (size.width == target->size.width && size.height == target->size.height &&
        translucent == target->translucent)
        return true;
    (void)glGetError(); // a host's own
    glBindRenderbuffer(GL_RENDERBUFFER, target->storage);
    glRenderbufferStorage(GL_RENDERBUFFER, translucent ? GL_RGBA16 : GL_RGBA8, size.width,
                          size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                              target->storage);
    bool made = glGetError() == GL_NO_ERROR &&
                glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    target->size = made ? size : (goral_size){0};
    target->translucent = translucent;
    return made || gr_fail(error, GORAL_ERROR_DEVICE, "the GPU cannot draw a picture of %dx%d",
                           size.width, size.height);
}

// Light added over nothing has colour but no alpha. It is given the least alpha that can carry it.
static void straighten(const uint16_t *premultiplied, uint8_t *straight, size_t pixels) {
    for (size_t i = 0; i < pixels; i++, premultiplied += 4, straight += 4) {
        uint32_t alpha = 0;
        for (int part = 0; part < 4; part++)
            alpha = GR_MAX(alpha, premultiplied[part]);
        straight[3] = (uint8_t)((alpha * UINT8_MAX + UINT16_MAX / 2) / UINT16_MAX);
        for (int part = 0; part < 3 && straight[3]; part++)
            straight[part] =
                (uint8_t)(((uint32_t)premultiplied[part] * UINT8_MAX + alpha / 2) / alpha);
    }
}

goral_image *gr_target_read(const gr_target *target, const goral_allocator *allocator,
                            goral_error *error) {
    size_t width = (size_t)target->size.width;
    size_t height = (size_t)target->size.height;
    size_t row_bytes = width * (target->translucent ? 8 : 4);
    goral_image *image = goral_image_create(
        &(goral_image_desc){.size = target->size, .allocator = *allocator}, error);
    char *rows = image ? gr_allocate(allocator, ROWS_AT_A_TIME * row_bytes) : NULL;
    if (!rows) {
        goral_image_release(image);
        gr_out_of_memory(error);
        return NULL;
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ROW_LENGTH, 0);
    for (size_t y = 0; y < height; y++) {
        if (y % ROWS_AT_A_TIME == 0)
            glReadPixels(0, (GLint)y, target->size.width,
                         (GLsizei)GR_MIN(height - y, (size_t)ROWS_AT_A_TIME), GL_RGBA,
                         target->translucent ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, rows);
        const void *from = rows + y % ROWS_AT_A_TIME * row_bytes;
        uint8_t *to = image->pixels + (height - 1 - y) * width * 4;
        if (target->translucent)
            straighten(from, to, width);
        else
            memcpy(to, from, row_bytes);
    }
    gr_free(allocator, rows, ROWS_AT_A_TIME * row_bytes);
    return image;
}

void gr_target_free(gr_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->storage);
}

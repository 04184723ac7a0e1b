// A framebuffer with no window, and reading it back as an image.
#include "render/target.h"

#include "base/error.h"

#include <string.h>

enum {
    ROWS_AT_A_TIME = 64,
    SAMPLES = 4 // as many as OpenGL ES 3.0 promises
};

static bool is_complete(goral_size size, goral_error *error) {
    return (glGetError() == GL_NO_ERROR &&
            glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) ||
           gr_fail(error, GORAL_ERROR_DEVICE, "the GPU cannot draw a picture of %dx%d", size.width,
                   size.height);
}

bool gr_target_bind(gr_target *target, goral_size size, bool translucent, goral_error *error) {
    if (!gr_image_check_size(size.width, size.height, error))
        return false;
    if (!target->framebuffer) {
        glGenFramebuffers(1, &target->framebuffer);
        glGenTextures(1, &target->storage);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (size.width == target->size.width && size.height == target->size.height &&
        translucent == target->translucent)
        return true;
    (void)glGetError(); // a host's own
    glBindTexture(GL_TEXTURE_2D, target->storage);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glTexImage2D(GL_TEXTURE_2D, 0, translucent ? GL_RGBA16 : GL_RGBA8, size.width, size.height, 0,
                 GL_RGBA, translucent ? GL_UNSIGNED_SHORT : GL_UNSIGNED_BYTE, NULL);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->storage, 0);
    bool made = is_complete(size, error);
    target->size = made ? size : (goral_size){0};
    target->translucent = translucent;
    target->has_depth = false;
    return made;
}

bool gr_target_deepen(gr_target *target, bool multisampled, goral_error *error) {
    if (!target->deep) {
        glGenFramebuffers(1, &target->deep);
        glGenRenderbuffers(2, target->deep_storage);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, target->deep);
    if (target->has_depth && target->is_multisampled == multisampled)
        return true;
    (void)glGetError(); // a host's own
    const GLenum formats[] = {GL_DEPTH_COMPONENT24, target->translucent ? GL_RGBA16 : GL_RGBA8};
    const GLenum attachments[] = {GL_DEPTH_ATTACHMENT, GL_COLOR_ATTACHMENT0};
    for (int i = 0; i <= multisampled; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->deep_storage[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, multisampled ? SAMPLES : 0, formats[i],
                                         target->size.width, target->size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target->deep_storage[i]);
    }
    if (!multisampled)
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->storage,
                               0);
    target->is_multisampled = multisampled;
    return target->has_depth = is_complete(target->size, error);
}

void gr_target_flatten(const gr_target *target) {
    GLint width = target->size.width, height = target->size.height;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    if (target->is_multisampled)
        glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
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
    glDeleteTextures(1, &target->storage);
    glDeleteFramebuffers(1, &target->deep);
    glDeleteRenderbuffers(2, target->deep_storage);
}

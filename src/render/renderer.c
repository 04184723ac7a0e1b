// A renderer's life, and the order of its passes.
#include "render/renderer.h"

#include "base/error.h"
#include "render/sprite_pass.h"
#include "render/target.h"

enum {
    OLDEST_OPENGL = 33
};

struct goral_renderer {
    goral_allocator allocator;
    gr_residents residents;
    gr_sprite_pass sprites;
    gr_target offscreen;
    goral_render_stats stats;
};

goral_renderer *goral_renderer_create(const goral_renderer_desc *desc, goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    int version = epoxy_gl_version();
    if (version < OLDEST_OPENGL) {
        gr_error_set(error, GORAL_ERROR_DEVICE,
                     "a current OpenGL 3.3 context is needed, and this is %d.%d", version / 10,
                     version % 10);
        return NULL;
    }
    goral_renderer *renderer = gr_allocate(&allocator, sizeof *renderer);
    if (!renderer) {
        gr_out_of_memory(error);
        return NULL;
    }
    renderer->allocator = renderer->residents.allocator = allocator;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->residents.longest_side);
    return renderer;
}

void goral_renderer_destroy(goral_renderer *renderer) {
    if (!renderer)
        return;
    gr_target_free(&renderer->offscreen);
    gr_sprite_pass_free(&renderer->sprites);
    gr_residents_free(&renderer->residents);
    goral_allocator allocator = renderer->allocator;
    gr_free(&allocator, renderer, sizeof *renderer);
}

static void reset_state(goral_size size) {
    static const GLenum unwanted[] = {GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST,
                                      GL_CULL_FACE,  GL_DITHER,       GL_FRAMEBUFFER_SRGB};
    for (size_t i = 0; i < GR_COUNT_OF(unwanted); i++)
        glDisable(unwanted[i]);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glViewport(0, 0, size.width, size.height);
}

static goral_color background_of(const goral_draw_list *list) {
    return list->background.set ? list->background.value : (goral_color){0};
}

bool goral_renderer_draw(goral_renderer *renderer, const goral_draw_list *list,
                         goral_error *error) {
    reset_state(list->view.size);
    goral_color ground = background_of(list);
    float alpha = GR_MIN(ground.a, 1);
    glClearColor(ground.r * alpha, ground.g * alpha, ground.b * alpha, alpha);
    glClear(GL_COLOR_BUFFER_BIT);

    renderer->residents.uploaded_bytes = 0;
    bool drawn = gr_sprite_pass_draw(&renderer->sprites, &renderer->residents, list, error);
    gr_residents_evict_unowned(&renderer->residents);

    renderer->stats = (goral_render_stats){.draws = (int32_t)list->sprites.count,
                                           .uploaded_bytes = renderer->residents.uploaded_bytes,
                                           .resident_bytes = renderer->residents.bytes};
    for (uint32_t i = 0; i < list->sprites.count; i++)
        renderer->stats.sprites += (int32_t)list->sprites.items[i].count;
    return drawn;
}

// With `image`, reads the picture back. The host's framebuffer is bound again afterwards.
static bool draw_offscreen(goral_renderer *renderer, const goral_draw_list *list,
                           goral_image **image, goral_error *error) {
    GLint bound = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &bound);
    bool drawn =
        gr_target_bind(&renderer->offscreen, list->view.size, background_of(list).a < 1, error) &&
        goral_renderer_draw(renderer, list, error);
    if (drawn && image)
        *image = gr_target_read(&renderer->offscreen, &renderer->allocator, error);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)bound);
    return drawn;
}

bool gr_renderer_draw_offscreen(goral_renderer *renderer, const goral_draw_list *list,
                                goral_error *error) {
    return draw_offscreen(renderer, list, NULL, error);
}

goral_image *goral_renderer_capture(goral_renderer *renderer, const goral_draw_list *list,
                                    goral_error *error) {
    goral_image *image = NULL;
    draw_offscreen(renderer, list, &image, error);
    return image;
}

goral_render_stats goral_renderer_stats(const goral_renderer *renderer) {
    return renderer->stats;
}

// A renderer's life, and the order of its passes.
#include "render/renderer.h"

#include "base/error.h"
#include "render/cover.h"
#include "render/world_pass.h"

enum {
    OLDEST_OPENGL = 33
};

struct goral_renderer {
    goral_allocator allocator;
    gr_kit kit;
    gr_world_pass world;
    gr_cover cover;
    gr_target offscreen;
    GR_ARRAY(gr_target) stages; // for each pass of a picture that is drawn apart
    GLuint into_image;          // a framebuffer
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
    renderer->allocator = renderer->kit.residents.allocator = allocator;
    renderer->kit.programs.allocator = allocator;
    renderer->kit.programs.log = desc ? desc->log : (goral_log){0};
    glGenVertexArrays(1, &renderer->kit.no_attributes);
    glGenFramebuffers(1, &renderer->into_image);
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &renderer->kit.residents.longest_side);
    return renderer;
}

void goral_renderer_destroy(goral_renderer *renderer) {
    if (!renderer)
        return;
    gr_target_free(&renderer->offscreen);
    for (uint32_t i = 0; i < renderer->stages.count; i++)
        gr_target_free(&renderer->stages.items[i]);
    gr_array_free(&renderer->allocator, &renderer->stages);
    glDeleteFramebuffers(1, &renderer->into_image);
    gr_cover_free(&renderer->cover);
    gr_world_pass_free(&renderer->world);
    gr_kit_free(&renderer->kit);
    goral_allocator allocator = renderer->allocator;
    gr_free(&allocator, renderer, sizeof *renderer);
}

static void reset_state(const goral_renderer *renderer) {
    static const GLenum unwanted[] = {
        GL_DEPTH_TEST, GL_STENCIL_TEST,     GL_SCISSOR_TEST,        GL_CULL_FACE,
        GL_DITHER,     GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_SAMPLE_ALPHA_TO_COVERAGE};
    for (size_t i = 0; i < GR_COUNT_OF(unwanted); i++)
        glDisable(unwanted[i]);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    glBindVertexArray(renderer->kit.no_attributes);
    for (GLuint unit = 0; unit < GR_UNIT_COUNT; unit++)
        glBindSampler(unit, 0);
    glEnable(GL_MULTISAMPLE);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
}

static goral_color background_of(const goral_draw_list *list) {
    return list->background.set ? list->background.value : (goral_color){0};
}

// OpenGL counts rows from the bottom of the view. An image's first row is its top, so there the
// two agree.
static goral_rect in_framebuffer(const goral_draw_list *list, const gr_pass *pass,
                                 goral_rect rect) {
    if (!pass->target)
        rect.y = list->view.size.height - rect.y - rect.height;
    return rect;
}

static void confine(goral_rect viewport, goral_rect scissor) {
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
    glEnable(GL_SCISSOR_TEST);
}

// Black fills what the pass's area leaves of its viewport, unless the pass is an overlay.
static void enter_area(const goral_draw_list *list, const gr_pass *pass) {
    goral_rect viewport = in_framebuffer(list, pass, pass->viewport);
    confine(in_framebuffer(list, pass, pass->area), viewport);
    bool has_bars = pass->area.width < viewport.width || pass->area.height < viewport.height;
    if (has_bars && (pass->background.a >= 1 || pass->target))
        gr_clear((goral_color){.a = pass->background.a});
}

static bool bind_image(goral_renderer *renderer, const goral_image *image, goral_error *error) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->into_image);
    return gr_residents_draw_into(&renderer->kit.residents, image, error);
}

static bool draw_pass(goral_renderer *renderer, const goral_draw_list *list, const gr_pass *pass,
                      goral_rect viewport, gr_target *stage, goral_error *error) {
    gr_drawing drawing = {&renderer->kit, list, pass, gr_world_of(list, pass), viewport, error};
    return gr_world_pass_draw(&renderer->world, &drawing, stage);
}

static bool has_parts(const goral_draw_list *list, const gr_pass *pass) {
    return pass->world && gr_world_of(list, pass)->has_parts;
}

// A pass into an image is drawn apart too: then it may show that image, as it was a picture ago.
// So is one with parts, which need depths and samples that the host's framebuffer may lack.
static bool draw_apart(goral_renderer *renderer, const goral_draw_list *list, const gr_pass *pass,
                       uint32_t number, goral_error *error) {
    if (number == renderer->stages.count &&
        !gr_array_push(&renderer->allocator, &renderer->stages, (gr_target){0}))
        return gr_out_of_memory(error);
    gr_target *stage = &renderer->stages.items[number];
    GLint view = 0;
    glGetIntegerv(GL_FRAMEBUFFER_BINDING, &view);
    goral_rect whole = {0, 0, pass->size.width, pass->size.height};
    bool drawn = gr_target_bind(stage, pass->size, pass->background.a < 1, error);
    if (drawn) {
        confine(whole, whole);
        if (!has_parts(list, pass))
            gr_clear(pass->background);
        drawn = draw_pass(renderer, list, pass, whole, stage, error);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)view);
    drawn = drawn && (!pass->target || bind_image(renderer, pass->target, error));
    if (drawn) {
        enter_area(list, pass);
        drawn = gr_cover_copy(&renderer->cover, stage->storage, pass->target != NULL, error);
    }
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)view);
    return drawn;
}

static bool draw_passes(goral_renderer *renderer, const goral_draw_list *list, goral_error *error) {
    uint32_t stages = 0;
    for (uint32_t i = 0; i < list->passes.count; i++) {
        const gr_pass *pass = &list->passes.items[i];
        if (pass->target || pass->size.width != pass->area.width || has_parts(list, pass)) {
            if (!draw_apart(renderer, list, pass, stages++, error))
                return false;
            continue;
        }
        enter_area(list, pass);
        if (!gr_cover_fill(&renderer->cover, pass->background, error) ||
            !draw_pass(renderer, list, pass, in_framebuffer(list, pass, pass->area), NULL, error))
            return false;
    }
    return true;
}

bool goral_renderer_draw(goral_renderer *renderer, const goral_draw_list *list,
                         goral_error *error) {
    reset_state(renderer);
    gr_clear(background_of(list));
    renderer->kit.residents.uploaded_bytes = 0;
    renderer->kit.stats = (goral_render_stats){0};
    bool drawn = gr_mesh_pass_upload(&renderer->world.meshes, &renderer->kit, list, error) &&
                 draw_passes(renderer, list, error);
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, list->view.size.width, list->view.size.height);
    gr_residents_evict_unowned(&renderer->kit.residents);
    gr_programs_evict_unowned(&renderer->kit.programs);
    renderer->kit.stats.uploaded_bytes = renderer->kit.residents.uploaded_bytes;
    renderer->kit.stats.resident_bytes = renderer->kit.residents.bytes;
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
    return renderer->kit.stats;
}

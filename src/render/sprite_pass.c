// Draws a list's sprites.
#include "render/sprite_pass.h"

#include "render/program.h"

#include <stdio.h>

static const char vertex_source[] = {
#include "sprite_vertex.glsl.inc"
};

static const char fragment_source[] = {
#include "sprite_fragment.glsl.inc"
};

// A sprite of odd size on a whole position has its texels' edges exactly on pixels' centres, where
// rounding would make some columns wider than others. Moving it by this many pixels settles them
// all the same way.
#define NUDGE_PIXELS (1.0f / 64)

enum {
    CORNERS = 6
};
enum {
    UNIT_REGIONS = GR_STREAM_COUNT,
    UNIT_PAGE,
    UNIT_MASK,
    UNIT_COUNT
};

static const char *const sampler_names[UNIT_COUNT] = {
    [GR_STREAM_POSITION] = "positions",
    [GR_STREAM_FRAME] = "frames",
    [GR_STREAM_SHAPE] = "shapes",
    [GR_STREAM_ORDER] = "order",
    [UNIT_REGIONS] = "regions",
    [UNIT_PAGE] = "page",
    [UNIT_MASK] = "mask",
};

static bool build(gr_sprite_program *program, bool linear, bool masked, goral_error *error) {
    char defines[160];
    (void)snprintf(defines, sizeof defines,
                   "#define TABLE_WIDTH %d\n#define PIVOT_ONE %d\n#define FRAME_PIVOT %uu\n#define "
                   "LINEAR %d\n#define MASKED %d\n",
                   GR_TABLE_WIDTH, GR_PIVOT_ONE, GR_FRAME_PIVOT, linear, masked);
    GLuint name = gr_program_build("sprite", defines, vertex_source, fragment_source, error);
    if (!name)
        return false;
    *program = (gr_sprite_program){
        .name = name,
        .world_to_clip = glGetUniformLocation(name, "world_to_clip"),
        .nudge = glGetUniformLocation(name, "nudge"),
        .color_key = glGetUniformLocation(name, "color_key"),
        .cutout = glGetUniformLocation(name, "cutout"),
        .coverage = glGetUniformLocation(name, "coverage"),
    };
    glUseProgram(name);
    for (GLint unit = 0; unit < UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(name, sampler_names[unit]), unit);
    return true;
}

static void set_color_key(const gr_sprite_program *program, goral_optional_color key) {
    uint32_t packed = gr_color_pack(key.value);
    float parts[3];
    for (int i = 0; i < 3; i++)
        parts[i] = key.set ? (float)(packed >> 8 * i & UINT8_MAX) / UINT8_MAX : -1;
    glUniform3fv(program->color_key, 1, parts);
}

static bool use_material(gr_sprite_pass *pass, const goral_draw_list *list,
                         const gr_sprite_draw *draw, goral_error *error) {
    const gr_sprite_material *material = draw->material;
    bool linear = material->filter == GORAL_FILTER_LINEAR;
    gr_sprite_program *program = &pass->programs[linear][material->mask != NULL];
    if (!program->name && !build(program, linear, material->mask != NULL, error))
        return false;
    glUseProgram(program->name);
    glUniformMatrix4fv(program->world_to_clip, 1, GL_FALSE, list->cameras.items[draw->camera].m);
    float nudge = linear ? 0 : 2 * NUDGE_PIXELS;
    glUniform2f(program->nudge, -nudge / (float)list->view.size.width,
                nudge / (float)list->view.size.height);
    set_color_key(program, material->color_key);
    glUniform1i(program->cutout, material->blend == GORAL_BLEND_CUTOUT);
    glUniform1f(program->coverage, material->blend != GORAL_BLEND_ADDITIVE);
    if (material->blend == GORAL_BLEND_MULTIPLY)
        glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    return true;
}

bool gr_sprite_pass_draw(gr_sprite_pass *pass, gr_residents *residents, const goral_draw_list *list,
                         goral_error *error) {
    if (!pass->no_attributes)
        glGenVertexArrays(1, &pass->no_attributes);
    glBindVertexArray(pass->no_attributes);
    for (GLuint unit = 0; unit < UNIT_COUNT; unit++)
        glBindSampler(unit, 0);
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);

    const gr_sprite_set *bound = NULL;
    for (uint32_t i = 0; i < list->sprites.count; i++) {
        const gr_sprite_draw *draw = &list->sprites.items[i];
        const gr_sprite_material *material = draw->material;
        if ((draw->set != bound && !gr_residents_bind_set(residents, draw->set, 0, error)) ||
            !gr_residents_bind_regions(residents, material->atlas, UNIT_REGIONS, error) ||
            !gr_residents_bind_image(residents, material->atlas->pages[draw->page], UNIT_PAGE,
                                     error) ||
            (material->mask &&
             !gr_residents_bind_image(residents, material->mask, UNIT_MASK, error)) ||
            !use_material(pass, list, draw, error))
            return false;
        bound = draw->set;
        glDrawArrays(GL_TRIANGLES, (GLint)draw->first * CORNERS, (GLsizei)draw->count * CORNERS);
    }
    return true;
}

void gr_sprite_pass_free(gr_sprite_pass *pass) {
    glDeleteVertexArrays(1, &pass->no_attributes);
    for (int linear = 0; linear < 2; linear++)
        for (int masked = 0; masked < 2; masked++)
            glDeleteProgram(pass->programs[linear][masked].name);
}

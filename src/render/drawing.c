// Hands a program the view, a material's parameters and a sheet's frames.
#include "render/drawing.h"

#include <string.h>

void gr_drawing_set_view(const gr_drawing *d, const gr_program *program) {
    goral_vec2 size = {(float)d->viewport.width, (float)d->viewport.height};
    glUniform2f(program->half_view, size.x / 2, size.y / 2);
    glUniform4f(program->view, (float)d->viewport.x, (float)d->viewport.y, 1 / size.x, 1 / size.y);
}

static GLint whole(float number) {
    return (GLint)lroundf(GR_MAX(GR_MIN(number, 1e9f), -1e9f));
}

static void set_numbers(const gr_program_param *param, const gr_uniform *given) {
    goral_vec4 v = given ? given->value : param->initial;
    const GLint rounded[] = {whole(v.x), whole(v.y), whole(v.z), whole(v.w)};
    const GLint *ints = given ? rounded : param->initial_ints;
    GLint at = param->location;
    switch (param->type) {
    case GL_FLOAT:
    case GL_BOOL:
        glUniform1f(at, v.x);
        break;
    case GL_FLOAT_VEC2:
        glUniform2f(at, v.x, v.y);
        break;
    case GL_FLOAT_VEC3:
        glUniform3f(at, v.x, v.y, v.z);
        break;
    case GL_FLOAT_VEC4:
        glUniform4f(at, v.x, v.y, v.z, v.w);
        break;
    case GL_INT:
        glUniform1iv(at, 1, ints);
        break;
    case GL_INT_VEC2:
        glUniform2iv(at, 1, ints);
        break;
    case GL_INT_VEC3:
        glUniform3iv(at, 1, ints);
        break;
    case GL_INT_VEC4:
        glUniform4iv(at, 1, ints);
        break;
    default:
        break;
    }
}

// The program may be of an earlier version of the shader, which numbers its uniforms otherwise.
static const gr_uniform *find_given(const gr_drawing *d, const gr_shading *shading,
                                    const gr_declaration *wanted) {
    for (uint32_t i = 0; i < shading->uniform_count; i++) {
        const gr_uniform *uniform = &d->list->uniforms.items[shading->first_uniform + i];
        const gr_declaration *declared = &shading->shader->uniforms.items[uniform->number];
        if (declared->is_image == wanted->is_image && strcmp(declared->name, wanted->name) == 0)
            return uniform;
    }
    return NULL;
}

static GLuint sampler_for(gr_kit *kit, const gr_uniform *uniform) {
    GLuint *sampler = &kit->param_samplers[uniform->filter][uniform->repeats];
    if (!*sampler) {
        GLint filter = uniform->filter == GORAL_FILTER_LINEAR ? GL_LINEAR : GL_NEAREST;
        GLint wrap = uniform->repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filter);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filter);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wrap);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wrap);
    }
    return *sampler;
}

bool gr_drawing_set_params(const gr_drawing *d, const gr_program *program,
                           const gr_shading *shading) {
    glUniform1f(program->margin, shading->margin);
    glUniform1f(program->time, (float)d->pass->time);
    for (uint32_t i = 0; program->shader && i < program->shader->uniforms.count; i++) {
        const gr_program_param *param = &program->params[i];
        if (param->location < 0)
            continue;
        const gr_uniform *uniform = find_given(d, shading, &program->shader->uniforms.items[i]);
        if (!param->unit) {
            set_numbers(param, uniform);
        } else if (!uniform) {
            glActiveTexture(GL_TEXTURE0 + param->unit);
            glBindTexture(GL_TEXTURE_2D, 0);
        } else if (!gr_residents_bind_image(&d->kit->residents, uniform->image, param->unit,
                                            d->error)) {
            return false;
        } else {
            glBindSampler(param->unit, sampler_for(d->kit, uniform));
        }
    }
    return true;
}

bool gr_drawing_bind_frames(const gr_drawing *d, const gr_program *program,
                            const gr_sprite_style *style, int32_t page) {
    uint32_t packed = gr_color_pack(style->color_key.value);
    float key[3];
    for (int i = 0; i < 3; i++)
        key[i] = style->color_key.set ? (float)(packed >> 8 * i & UINT8_MAX) / UINT8_MAX : -1;
    glUniform3fv(program->color_key, 1, key);
    gr_residents *residents = &d->kit->residents;
    return gr_residents_bind_regions(residents, style->atlas, GR_UNIT_REGIONS, d->error) &&
           gr_residents_bind_image(residents, style->atlas->pages[page], GR_UNIT_PAGE, d->error) &&
           (!style->mask ||
            gr_residents_bind_image(residents, style->mask, GR_UNIT_MASK, d->error));
}

void gr_kit_free(gr_kit *kit) {
    glDeleteVertexArrays(1, &kit->no_attributes);
    glDeleteSamplers(2, kit->param_samplers[GORAL_FILTER_NEAREST]);
    glDeleteSamplers(2, kit->param_samplers[GORAL_FILTER_LINEAR]);
    gr_light_tables_free(&kit->lights, &kit->residents.allocator);
    gr_light_tables_free(&kit->lamps, &kit->residents.allocator);
    gr_programs_free(&kit->programs);
    gr_residents_free(&kit->residents);
}

// Draws a pass's records: sprites, tiles, glyphs and shapes.
#include "render/sprite_pass.h"

#include "draw/billboard.h"
#include "draw/light_grid.h"

enum {
    CORNERS = 6
};

static gr_variant variant_for(const gr_draw *draw, const gr_space *space) {
    const gr_sprite_style *style = draw->style;
    // What is multiplied has been lit already.
    bool lit = space->lit && !style->unlit && style->blend != GORAL_BLEND_MULTIPLY;
    return (style->filter == GORAL_FILTER_LINEAR ? GR_VARIANT_LINEAR : 0u) |
           (style->mask ? GR_VARIANT_MASKED : 0u) | (lit ? GR_VARIANT_LIT : 0u) |
           (style->normals && (lit || draw->shading.shader) ? GR_VARIANT_NORMALS : 0u) |
           (style->atlas ? 0u : GR_VARIANT_SHAPE) | (space->is_fogged ? GR_VARIANT_FOG : 0u);
}

static bool bind_style(const gr_drawing *d, const gr_program *program, const gr_draw *draw) {
    gr_residents *residents = &d->kit->residents;
    const gr_atlas *atlas = draw->style->atlas;
    const gr_atlas *normals = draw->style->normals;
    if (!atlas)
        return true;
    if (!gr_drawing_bind_frames(d, program, draw->style, draw->page))
        return false;
    return !(program->variant & GR_VARIANT_NORMALS) ||
           (gr_residents_bind_regions(residents,
                                      gr_normals_share_layout(atlas, normals) ? atlas : normals,
                                      GR_UNIT_NORMAL_REGIONS, d->error) &&
            gr_residents_bind_image(residents,
                                    normals->pages[normals->page_count > 1 ? draw->page : 0],
                                    GR_UNIT_NORMAL_PAGE, d->error));
}

static void set_facing(const gr_program *program, goral_billboard billboard, goral_quat camera) {
    goral_mat4 facing = gr_billboard_facing(billboard, camera);
    float m[9];
    for (int i = 0; i < 9; i++)
        m[i] = facing.m[i / 3 * 4 + i % 3];
    glUniformMatrix3fv(program->facing, 1, GL_FALSE, m);
}

static void set_space(const gr_drawing *d, const gr_program *program, const gr_draw *draw,
                      const gr_space *space) {
    const gr_sprite_style *style = draw->style;
    goral_mat4 to_clip = goral_mat4_mul(space->world_to_clip, space->to_world);
    glUniformMatrix4fv(program->to_world, 1, GL_FALSE, space->to_world.m);
    glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, to_clip.m);
    set_facing(program, style->billboard, d->pass->facing);
    gr_drawing_set_view(d, program);
    (space->is_tested ? glEnable : glDisable)(GL_DEPTH_TEST);
    glUniform1f(program->nudge, style->filter == GORAL_FILTER_LINEAR ? 0 : GR_NUDGE_PIXELS);
    // A shape's centre may lie anywhere in a pixel, and its edges on whole ones.
    glUniform1i(program->snap, !d->pass->snaps ? 0 : space->rigid ? 2 : style->atlas != NULL);
    if (space->lit) {
        goral_vec3 ambient = gr_lights_ambient(d->list->lights.items + d->pass->first_light,
                                               d->pass->light_count, space->layer);
        glUniform3f(program->ambient, ambient.x, ambient.y, ambient.z);
        glUniform1f(program->layer, (float)space->layer);
    }
}

static void set_blending(const gr_program *program, const gr_sprite_style *style) {
    glUniform1i(program->multiplies, style->blend == GORAL_BLEND_MULTIPLY);
    glUniform1i(program->cutout, style->blend == GORAL_BLEND_CUTOUT);
    glUniform1f(program->coverage, style->blend != GORAL_BLEND_ADDITIVE);
    if (style->blend == GORAL_BLEND_MULTIPLY)
        glBlendFuncSeparate(GL_DST_COLOR, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    else
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

bool gr_sprite_pass_draw(const gr_drawing *d, const gr_draw *draws, uint32_t count) {
    gr_kit *kit = d->kit;
    if (d->pass->light_count)
        gr_light_tables_bind(&kit->lights);
    const gr_draw *last = NULL;
    const gr_program *last_program = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const gr_draw *draw = &draws[i];
        const gr_space *space = &d->list->spaces.items[draw->space];
        const gr_program *program = gr_programs_get(&kit->programs, draw->shading.shader,
                                                    variant_for(draw, space), d->error);
        if (!program || ((!last || draw->set != last->set) &&
                         !gr_residents_bind_set(&kit->residents, draw->set, 0, d->error)))
            return false;
        glUseProgram(program->name);
        if (!last || program != last_program || draw->shading.shader ||
            draw->space != last->space || draw->style->billboard != last->style->billboard)
            set_space(d, program, draw, space);
        set_blending(program, draw->style);
        if (!bind_style(d, program, draw) ||
            (draw->shading.shader && !gr_drawing_set_params(d, program, &draw->shading)))
            return false;
        glDrawArrays(GL_TRIANGLES, (GLint)draw->first * CORNERS, (GLsizei)draw->count * CORNERS);
        kit->stats.draws++;
        kit->stats.sprites += (int32_t)draw->count;
        last = draw;
        last_program = program;
    }
    return true;
}

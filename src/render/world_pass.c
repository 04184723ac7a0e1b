// The order of a pass's drawing, and the state of depth and blending at each step.
#include "render/world_pass.h"

#include "base/error.h"
#include "mesh/geometry.h"
#include "render/cover.h"
#include "render/sprite_pass.h"

static bool draw_batches(gr_world_pass *pass, const gr_drawing *d, gr_span batches,
                         const gr_cascade *cascade, bool offsets) {
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < batches.count; i++) {
        const gr_batch *batch = &d->list->batches.items[batches.first + i];
        bool is_solid = batch->geometry->desc.topology == GORAL_TOPOLOGY_TRIANGLES;
        (offsets && is_solid ? glEnable : glDisable)(GL_POLYGON_OFFSET_FILL);
        drawn = gr_mesh_pass_draw(&pass->meshes, d, batch, batch->instances, cascade);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    gr_mesh_pass_leave(d->kit);
    return drawn;
}

static bool bind_shadows(gr_world_pass *pass, const gr_world *world, goral_error *error) {
    if (!pass->shadows) {
        glGenTextures(1, &pass->shadows);
        glGenFramebuffers(1, &pass->shadow_drawing);
    }
    glActiveTexture(GL_TEXTURE0 + GR_UNIT_SHADOWS);
    glBindTexture(GL_TEXTURE_2D_ARRAY, pass->shadows);
    if (pass->shadow_side == world->shadow_side && pass->shadow_layers >= world->cascade_count)
        return true;
    (void)glGetError(); // a host's own
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT32F, world->shadow_side,
                 world->shadow_side, world->cascade_count, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    static const GLint settings[][2] = {{GL_TEXTURE_MIN_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_MAG_FILTER, GL_LINEAR},
                                        {GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE},
                                        {GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE}};
    for (size_t i = 0; i < GR_COUNT_OF(settings); i++)
        glTexParameteri(GL_TEXTURE_2D_ARRAY, (GLenum)settings[i][0], settings[i][1]);
    bool made = glGetError() == GL_NO_ERROR;
    pass->shadow_side = made ? world->shadow_side : 0;
    pass->shadow_layers = world->cascade_count;
    return made || gr_fail(error, GORAL_ERROR_DEVICE, "the GPU has no room for %d shadows of %dx%d",
                           world->cascade_count, world->shadow_side, world->shadow_side);
}

static bool draw_shadows(gr_world_pass *pass, const gr_drawing *d) {
    const gr_world *world = d->world;
    if (!bind_shadows(pass, world, d->error))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, pass->shadow_drawing);
    glDrawBuffers(1, &(GLenum){GL_NONE});
    glReadBuffer(GL_NONE);
    glViewport(0, 0, world->shadow_side, world->shadow_side);
    // The shader lifts what receives; this only covers rounding, and a normal that is not its
    // triangle's.
    glPolygonOffset(0.5f, 4);
    bool drawn = true;
    for (int32_t i = 0; drawn && i < world->cascade_count; i++) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, pass->shadows, 0, i);
        glClear(GL_DEPTH_BUFFER_BIT);
        drawn = draw_batches(pass, d, world->cascades[i].batches, &world->cascades[i], true);
    }
    glViewport(0, 0, d->viewport.width, d->viewport.height);
    return drawn;
}

// It lies on the far plane.
static bool draw_sky(const gr_drawing *d) {
    const gr_program *program = gr_programs_get(&d->kit->programs, NULL, GR_VARIANT_SKY, d->error);
    if (program) {
        glUseProgram(program->name);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    return program;
}

// Batches that blend come between runs of sprites.
static bool draw_in_order(gr_world_pass *pass, const gr_drawing *d, const gr_draw *draws,
                          uint32_t first, uint32_t end) {
    bool drawn = true;
    for (uint32_t next = first; drawn && first < end; first = next) {
        while (next < end && draws[next].set)
            next++;
        if (next > first) {
            drawn = gr_sprite_pass_draw(d, draws + first, next - first);
            continue;
        }
        gr_light_tables_bind(&d->kit->lamps);
        glEnable(GL_DEPTH_TEST);
        glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
        for (; drawn && next < end && !draws[next].set; next++)
            drawn = gr_mesh_pass_draw(&pass->meshes, d, &d->list->batches.items[draws[next].batch],
                                      (gr_span){draws[next].first, draws[next].count}, NULL);
        gr_mesh_pass_leave(d->kit);
    }
    return drawn;
}

static bool is_tested(const gr_drawing *d, const gr_draw *draw) {
    return !draw->set || d->list->spaces.items[draw->space].is_tested;
}

static bool draw_with_depth(gr_world_pass *pass, const gr_drawing *d, const gr_draw *draws,
                            gr_target *stage) {
    const gr_world *world = d->world;
    uint32_t backdrop = 0, tested_end = d->pass->draw_count;
    while (backdrop < tested_end && draws[backdrop].set &&
           d->list->spaces.items[draws[backdrop].space].is_backdrop)
        backdrop++;
    while (tested_end > backdrop && !is_tested(d, &draws[tested_end - 1]))
        tested_end--;
    glDisable(GL_SCISSOR_TEST);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(1);
    if ((world->cascade_count && !draw_shadows(pass, d)) ||
        !gr_target_deepen(stage, world->is_smoothed, d->error))
        return false;
    gr_clear(d->pass->background);
    glClear(GL_DEPTH_BUFFER_BIT);

    // With nothing between them, the sky is shaded only where the parts leave it showing.
    glDisable(GL_BLEND);
    if (world->shows_sky && backdrop && !draw_sky(d))
        return false;
    glEnable(GL_BLEND);
    if (!draw_in_order(pass, d, draws, 0, backdrop))
        return false;
    glEnable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
    gr_light_tables_bind(&d->kit->lamps);
    // A surface gives way to the lines and sprites that lie on it.
    glPolygonOffset(1, 2);
    if (!draw_batches(pass, d, world->opaque, NULL, world->has_lines || tested_end > backdrop))
        return false;
    glDepthMask(GL_FALSE);
    if (world->shows_sky && !backdrop && !draw_sky(d))
        return false;
    glEnable(GL_BLEND);
    if (!draw_in_order(pass, d, draws, backdrop, tested_end))
        return false;
    gr_target_flatten(stage);
    return draw_in_order(pass, d, draws, tested_end, d->pass->draw_count);
}

bool gr_world_pass_draw(gr_world_pass *pass, const gr_drawing *d, gr_target *stage) {
    gr_kit *kit = d->kit;
    const gr_world *world = d->world;
    const gr_draw *draws = d->pass->draw_count ? d->list->draws.items + d->pass->first_draw : NULL;
    if (d->pass->light_count && !gr_light_tables_fill(&kit->lights, &kit->residents,
                                                      d->list->lights.items + d->pass->first_light,
                                                      d->pass->light_count, d->error))
        return false;
    if (world) {
        if (!pass->ambience)
            glGenBuffers(1, &pass->ambience);
        glBindBufferBase(GL_UNIFORM_BUFFER, 0, pass->ambience);
        glBufferData(GL_UNIFORM_BUFFER, sizeof world->ambience, &world->ambience, GL_STREAM_DRAW);
    }
    if (!world || !world->has_parts)
        return gr_sprite_pass_draw(d, draws, d->pass->draw_count);
    bool drawn =
        (!world->lamps.count || gr_light_tables_fill(&kit->lamps, &kit->residents,
                                                     d->list->lamps.items + world->lamps.first,
                                                     world->lamps.count, d->error)) &&
        draw_with_depth(pass, d, draws, stage);
    glDisable(GL_DEPTH_TEST);
    glDepthMask(GL_TRUE);
    glEnable(GL_BLEND);
    return drawn;
}

void gr_world_pass_free(gr_world_pass *pass) {
    gr_mesh_pass_free(&pass->meshes);
    glDeleteBuffers(1, &pass->ambience);
    glDeleteTextures(1, &pass->shadows);
    glDeleteFramebuffers(1, &pass->shadow_drawing);
}

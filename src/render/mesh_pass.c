// Chooses the leanest program for a batch, hands it the surface, and draws.
#include "render/mesh_pass.h"

#include "base/error.h"
#include "render/deforms.h"
#include "render/vertices.h"

#include <string.h>

#define DEFAULT_ROUGHNESS 0.6f
#define DEFAULT_CUTOFF 0.5f
#define MOST_ANISOTROPY 8.0f

// In the order of their variants' bits, and of mesh_fragment.glsl's arrays.
enum {
    COLOR,
    METAL_ROUGH,
    NORMAL,
    OCCLUSION,
    EMISSION,
    MAPS
};

static const GLuint map_units[MAPS] = {GR_UNIT_COLOR_MAP, GR_UNIT_METAL_ROUGH_MAP,
                                       GR_UNIT_NORMAL_MAP, GR_UNIT_OCCLUSION_MAP,
                                       GR_UNIT_EMISSION_MAP};

static const goral_texture *map_of(const goral_surface *surface, int map) {
    const goral_texture *maps[MAPS] = {&surface->color_map, &surface->metal_rough_map,
                                       &surface->normal_map, &surface->occlusion_map,
                                       &surface->emission_map};
    return maps[map];
}

bool gr_mesh_pass_upload(gr_mesh_pass *meshes, gr_kit *kit, const goral_draw_list *list,
                         goral_error *error) {
    size_t bytes = list->instances.count * sizeof(gr_instance);
    if (!bytes)
        return true;
    (void)glGetError(); // a host's own
    if (!meshes->instances)
        glGenBuffers(1, &meshes->instances);
    glBindBuffer(GL_ARRAY_BUFFER, meshes->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, list->instances.items, GL_STREAM_DRAW);
    kit->residents.uploaded_bytes += bytes;
    if (glGetError() != GL_NO_ERROR)
        return gr_fail(error, GORAL_ERROR_DEVICE, "the GPU has no room for %u instances",
                       list->instances.count);
    return gr_deforms_upload(&meshes->poses, &kit->residents, list, error);
}

static gr_variant color_variant(const gr_batch *batch) {
    const goral_geometry_desc *desc = &batch->geometry->desc;
    gr_variant variant = desc->colors ? GR_VARIANT_COLORS : 0;
    if (desc->topology != GORAL_TOPOLOGY_TRIANGLES)
        return variant | GR_VARIANT_LINES;
    if (!batch->sprite)
        return variant | (batch->surface->color_map.image ? GR_VARIANT_COLOR_MAP : 0);
    return variant | GR_VARIANT_FRAMED | (batch->sprite->mask ? GR_VARIANT_MASKED : 0) |
           (batch->sprite->filter == GORAL_FILTER_LINEAR ? GR_VARIANT_LINEAR : 0);
}

static gr_variant variant_for(const gr_drawing *d, const gr_batch *batch, bool is_depth) {
    const goral_geometry_desc *desc = &batch->geometry->desc;
    const goral_surface *surface = batch->surface;
    gr_variant variant = GR_VARIANT_MESH | (batch->is_morphed ? GR_VARIANT_MORPHED : 0);
    if (batch->is_skinned)
        variant |= GR_VARIANT_SKINNED | (desc->influences > GR_JOINTS_IN_A_SET &&
                                                 desc->topology == GORAL_TOPOLOGY_TRIANGLES
                                             ? GR_VARIANT_MANY_JOINTS
                                             : 0);
    if (is_depth)
        return variant | GR_VARIANT_DEPTH | GR_VARIANT_UNLIT |
               (batch->alpha == GORAL_ALPHA_OPAQUE ? 0 : GR_VARIANT_CUT | color_variant(batch));
    variant |= color_variant(batch) | (batch->alpha == GORAL_ALPHA_MASK ? GR_VARIANT_CUT : 0) |
               (d->world->has_fog ? GR_VARIANT_FOG : 0);
    bool is_solid = desc->topology == GORAL_TOPOLOGY_TRIANGLES;
    if (desc->normals && is_solid && (!surface->unlit || batch->shading.shader))
        variant |= GR_VARIANT_SMOOTH;
    if (surface->unlit)
        return variant | GR_VARIANT_UNLIT;
    variant |= d->world->lamps.count ? GR_VARIANT_LIT : 0;
    if (!is_solid)
        return variant;
    for (int map = METAL_ROUGH; map < MAPS; map++)
        variant |= map_of(surface, map)->image ? (gr_variant)GR_VARIANT_COLOR_MAP << map : 0;
    if (desc->normals && desc->tangents && (surface->normal_map.image || batch->shading.shader))
        variant |= GR_VARIANT_TANGENTS;
    return variant | (d->world->cascade_count ? GR_VARIANT_SHADOWED : 0);
}

static GLuint sampler_for(gr_mesh_pass *meshes, const goral_texture *map) {
    static const GLint wraps[GR_WRAPS] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    GLuint *sampler = &meshes->samplers[map->nearest][map->wrap_u][map->wrap_v];
    if (*sampler)
        return *sampler;
    glGenSamplers(1, sampler);
    glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, map->nearest ? GL_NEAREST : GL_LINEAR);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[map->wrap_u]);
    glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[map->wrap_v]);
    // With anisotropy, drivers smooth what they enlarge. Mesa 22's software one mirrors wrongly,
    // and may take many minutes over one picture of a tiled ground.
    bool software = strstr((const char *)glGetString(GL_RENDERER), "llvmpipe") != NULL;
    if (!map->nearest && !software && epoxy_has_gl_extension("GL_EXT_texture_filter_anisotropic"))
        glSamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY_EXT, MOST_ANISOTROPY);
    return *sampler;
}

// Adds to the variant if the shader has to decode a map itself.
static bool bind_maps(gr_mesh_pass *meshes, const gr_drawing *d, const goral_surface *surface,
                      gr_variant *variant) {
    for (int i = 0; i < MAPS; i++) {
        if (!(*variant & (gr_variant)GR_VARIANT_COLOR_MAP << i))
            continue;
        const goral_texture *map = map_of(surface, i);
        bool decodes = i == COLOR || i == EMISSION;
        if (!gr_residents_bind_map(&d->kit->residents, map->image, &decodes, map_units[i],
                                   d->error))
            return false;
        glBindSampler(map_units[i], sampler_for(meshes, map));
        if (!decodes)
            *variant |= i == COLOR      ? GR_VARIANT_RAW_COLOR
                        : i == EMISSION ? GR_VARIANT_RAW_EMISSION
                                        : 0;
    }
    return true;
}

static void set_map_transforms(const gr_program *program, const goral_surface *surface) {
    goral_vec2 axes[MAPS][4] = {0}, offsets[MAPS];
    for (int i = 0; i < MAPS; i++) {
        const goral_texture *map = map_of(surface, i);
        goral_vec2 scale = map->scale.set ? map->scale.value : (goral_vec2){1, 1};
        float cosine = goral_cos(map->rotation), sine = goral_sin(map->rotation);
        goral_vec2 *set = axes[i] + (map->second_uvs ? 2 : 0);
        set[0] = (goral_vec2){cosine * scale.x, -sine * scale.x};
        set[1] = (goral_vec2){sine * scale.y, cosine * scale.y};
        offsets[i] = map->offset;
    }
    glUniformMatrix4x2fv(program->map_axes, MAPS, GL_FALSE, (const float *)axes);
    glUniform2fv(program->map_offsets, MAPS, (const float *)offsets);
}

static void set_surface(const gr_program *program, const gr_batch *batch) {
    const goral_surface *s = batch->surface;
    goral_color color = s->color.set ? s->color.value : (goral_color){1, 1, 1, 1};
    goral_vec3 base = gr_color_linear(color);
    goral_vec3 glow =
        goral_vec3_scale(gr_color_linear(s->emission), gr_value_or(s->emission_strength, 1));
    glUniform4f(program->base, base.x, base.y, base.z, color.a);
    glUniform4f(program->finish, s->metallic, gr_value_or(s->roughness, DEFAULT_ROUGHNESS),
                gr_value_or(s->normal_scale, 1), gr_value_or(s->occlusion_strength, 1));
    glUniform4f(program->emission, glow.x, glow.y, glow.z,
                gr_value_or(s->alpha_cutoff, DEFAULT_CUTOFF));
    glUniform1i(program->opaque, batch->alpha != GORAL_ALPHA_BLEND);
    glUniform1i(program->faded, batch->is_faded);
    if (program->map_axes >= 0)
        set_map_transforms(program, s);
}

// `culled` is a face, or zero for neither.
static bool draw_side(const gr_mesh_pass *meshes, const gr_drawing *d, const gr_batch *batch,
                      gr_span instances, GLenum culled, const goral_mat4 *to_clip) {
    (culled ? glEnable : glDisable)(GL_CULL_FACE);
    glCullFace(culled ? culled : GL_BACK);
    glFrontFace(batch->is_mirrored ? GL_CW : GL_CCW);
    return gr_vertices_draw(d, batch->geometry, meshes->instances, instances, to_clip);
}

// Each instance's depth goes first, so that it shows only its nearest surface, as it did when
// solid.
static bool draw_faded(const gr_mesh_pass *meshes, const gr_drawing *d, const gr_batch *batch,
                       gr_span instances, GLenum culled) {
    bool drawn = true;
    for (uint32_t i = 0; drawn && i < 2 * instances.count; i++) {
        GLboolean in_color = i % 2;
        glColorMask(in_color, in_color, in_color, in_color);
        glDepthMask(!in_color);
        drawn = draw_side(meshes, d, batch, (gr_span){instances.first + i / 2, 1}, culled, NULL);
    }
    return drawn;
}

bool gr_mesh_pass_draw(gr_mesh_pass *meshes, const gr_drawing *d, const gr_batch *batch,
                       gr_span instances, const gr_cascade *cascade) {
    gr_variant variant = variant_for(d, batch, cascade != NULL);
    if (!bind_maps(meshes, d, batch->surface, &variant))
        return false;
    const gr_program *program =
        gr_programs_get(&d->kit->programs, batch->shading.shader, variant, d->error);
    if (!program)
        return false;
    glUseProgram(program->name);
    const goral_mat4 *to_clip = cascade ? &cascade->to_clip : &d->world->to_clip;
    glUniformMatrix4fv(program->to_clip, 1, GL_FALSE, to_clip->m);
    gr_drawing_set_view(d, program);
    set_surface(program, batch);
    if ((variant & GR_VARIANT_FRAMED &&
         !gr_drawing_bind_frames(d, program, batch->sprite, batch->page)) ||
        (variant & (GR_VARIANT_SKINNED | GR_VARIANT_MORPHED) &&
         !gr_deforms_bind(&meshes->poses, d, program, batch->geometry)) ||
        (batch->shading.shader && !gr_drawing_set_params(d, program, &batch->shading)))
        return false;
    // The sun is stopped by either side, so that a roof of one sheet gives shade.
    bool is_two_sided = cascade || variant & GR_VARIANT_LINES || batch->surface->double_sided;
    if (batch->is_faded && !cascade)
        return draw_faded(meshes, d, batch, instances, is_two_sided ? 0 : GL_BACK);
    if (cascade || batch->alpha != GORAL_ALPHA_BLEND)
        return draw_side(meshes, d, batch, instances, is_two_sided ? 0 : GL_BACK, to_clip);
    if (!is_two_sided || variant & GR_VARIANT_LINES)
        return draw_side(meshes, d, batch, instances, is_two_sided ? 0 : GL_BACK, NULL);
    // The inside of a glass is behind its outside.
    for (uint32_t i = 0; i < instances.count; i++) {
        gr_span one = {instances.first + i, 1};
        if (!draw_side(meshes, d, batch, one, GL_FRONT, NULL) ||
            !draw_side(meshes, d, batch, one, GL_BACK, NULL))
            return false;
    }
    return true;
}

void gr_mesh_pass_leave(const gr_kit *kit) {
    glDisable(GL_CULL_FACE);
    glBindVertexArray(kit->no_attributes);
    for (int i = 0; i < MAPS; i++)
        glBindSampler(map_units[i], 0);
}

void gr_mesh_pass_free(gr_mesh_pass *meshes) {
    glDeleteBuffers(1, &meshes->instances);
    glDeleteTextures(1, &meshes->poses.name);
    glDeleteSamplers(sizeof meshes->samplers / sizeof(GLuint), (const GLuint *)meshes->samplers);
}

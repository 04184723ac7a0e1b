// Checks a mesh's descriptor, and splits it into a look and what is the object's own.
#include "scene/parts/mesh_figure.h"

#include "mesh/terrain.h"
#include "scene/parts/figures.h"
#include "scene/settings.h"

#define LONGEST 1e9f
#define BRIGHTEST 1e6f

static bool check_optional(const char *what, goral_optional_float value, float most,
                           goral_error *error) {
    return !value.set || gr_range_check(what, value.value, most, error);
}

static bool check_pair(const char *what, goral_vec2 pair, goral_error *error) {
    return (isfinite(pair.x) && isfinite(pair.y)) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is not finite", what);
}

static bool check_choice(const char *what, unsigned value, unsigned last, goral_error *error) {
    return value <= last || gr_fail(error, GORAL_ERROR_ARGUMENT, "%s is none of its values", what);
}

static bool check(const goral_mesh_desc *desc, goral_error *error) {
    if (desc->height_map && (desc->shape != GORAL_PRIMITIVE_PLANE || desc->geometry))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "only the shape \"plane\" has a height_map");
    return check_choice("shape", desc->shape, GORAL_PRIMITIVE_PLANE, error) &&
           gr_range_check("size", desc->size.x, LONGEST, error) &&
           gr_range_check("size", desc->size.y, LONGEST, error) &&
           gr_range_check("size", desc->size.z, LONGEST, error) &&
           gr_range_check("radius", desc->radius, LONGEST, error) &&
           gr_range_check("height", desc->height, LONGEST, error) &&
           gr_color_check("color", desc->color, error) &&
           gr_range_check("metallic", desc->metallic, 1, error) &&
           check_optional("roughness", desc->roughness, 1, error) &&
           gr_color_check("emission", (goral_optional_color)GORAL_SET(desc->emission), error) &&
           check_optional("emission_strength", desc->emission_strength, BRIGHTEST, error) &&
           check_choice("alpha", desc->alpha, GORAL_MESH_ALPHA_BLEND, error) &&
           check_optional("alpha_cutoff", desc->alpha_cutoff, 1, error) &&
           (!desc->uv_scale.set || check_pair("uv_scale", desc->uv_scale.value, error)) &&
           check_pair("uv_offset", desc->uv_offset, error) &&
           (!desc->filter.set ||
            check_choice("filter", desc->filter.value, GORAL_FILTER_LINEAR, error)) &&
           gr_rank_check("layer", desc->layer, error) &&
           gr_range_check("line_width", desc->line_width, GR_WIDEST_LINE, error);
}

static float one_for_zero(float length) {
    return length > 0 ? length : 1;
}

// A capsule alone cannot be made by stretching another.
static goral_vec3 stretch_of(const goral_mesh_desc *desc) {
    float across = one_for_zero(2 * desc->radius);
    if (desc->geometry || desc->shape == GORAL_PRIMITIVE_CAPSULE)
        return (goral_vec3){1, 1, 1};
    if (desc->shape == GORAL_PRIMITIVE_SPHERE)
        return (goral_vec3){across, across, across};
    if (desc->shape == GORAL_PRIMITIVE_CYLINDER)
        return (goral_vec3){across, one_for_zero(desc->height), across};
    return (goral_vec3){
        one_for_zero(desc->size.x),
        desc->shape == GORAL_PRIMITIVE_BOX || desc->height_map ? one_for_zero(desc->size.y) : 1,
        one_for_zero(desc->size.z)};
}

// Surfaces are compared by their bytes, so these two copy padding too from a look's descriptor.
#define COPY(to, from) memcpy(&(to), &(from), sizeof(to))

static void set_texture(goral_texture *texture, const goral_image *image,
                        const goral_mesh_desc *desc) {
    texture->image = image;
    texture->nearest = desc->filter.set && desc->filter.value == GORAL_FILTER_NEAREST;
    texture->offset = desc->uv_offset;
    COPY(texture->scale, desc->uv_scale);
}

static void set_surface(goral_surface *surface, const goral_mesh_desc *desc) {
    memset(surface, 0, sizeof *surface);
    surface->metallic = desc->metallic;
    COPY(surface->roughness, desc->roughness);
    surface->emission = desc->emission;
    COPY(surface->emission_strength, desc->emission_strength);
    surface->alpha = desc->alpha == GORAL_MESH_ALPHA_BLEND  ? GORAL_ALPHA_BLEND
                     : desc->alpha == GORAL_MESH_ALPHA_MASK ? GORAL_ALPHA_MASK
                                                            : GORAL_ALPHA_OPAQUE;
    COPY(surface->alpha_cutoff, desc->alpha_cutoff);
    surface->double_sided = desc->double_sided;
    surface->unlit = desc->unlit;
    set_texture(&surface->color_map, desc->color_map, desc);
    set_texture(&surface->metal_rough_map, desc->metal_rough_map, desc);
    set_texture(&surface->normal_map, desc->normal_map, desc);
    set_texture(&surface->occlusion_map, desc->occlusion_map, desc);
    set_texture(&surface->emission_map, desc->emission_map, desc);
}

static bool finish(goral_scene *scene, uint32_t look, goral_error *error) {
    gr_looks *looks = &gr_parts_of(scene)->looks;
    const goral_mesh_desc *desc = gr_looks_desc(looks, look);
    goral_surface surface;
    set_surface(&surface, desc);
    gr_rest_part piece = {desc->geometry, &surface, .node = -1};
    goral_primitive_desc shape = {desc->shape, desc->size, desc->radius, desc->height,
                                  .segments = desc->segments};
    if (desc->height_map)
        looks->looks.items[look].owned = piece.geometry =
            gr_terrain_of_map(desc->height_map, (goral_vec3){0}, &scene->lasting, error);
    else if (!piece.geometry)
        piece.geometry = gr_looks_shape(looks, &scene->allocator, look, shape, error);
    gr_look_traits traits = {desc->layer,      desc->line_width,
                             desc->sprite,     desc->wireframe,
                             !desc->no_shadow, desc->alpha == GORAL_MESH_ALPHA_AUTO};
    return piece.geometry && (gr_looks_finish(looks, &scene->allocator, look, traits, &piece, 1) ||
                              gr_out_of_memory(error));
}

bool gr_mesh_figure(goral_scene *scene, const goral_mesh_desc *desc, gr_figure *figure,
                    goral_error *error) {
    if (!check(desc, error))
        return false;
    *figure = gr_figure_tinted(desc->color, desc->hidden);
    figure->stretch = stretch_of(desc);
    figure->size = desc->size;
    figure->radius = desc->radius;
    figure->height = desc->height;

    goral_mesh_desc common = *desc;
    common.color.set = common.hidden = false;
    common.size = (goral_vec3){0};
    if (desc->shape != GORAL_PRIMITIVE_CAPSULE)
        common.radius = common.height = 0;
    gr_parts *parts = gr_parts_of(scene);
    figure->look = gr_looks_take(&parts->looks, &scene->allocator, &parts->meshes.type, &common);
    if (!figure->look)
        return gr_out_of_memory(error);
    if (gr_figure_look_of(scene, figure)->finished || finish(scene, figure->look, error))
        return true;
    gr_looks_drop(&parts->looks, &scene->allocator, figure->look);
    return false;
}

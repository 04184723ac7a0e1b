// Checks a surface.
#include "mesh/surface.h"

#include "mesh/copier.h"

static const struct {
    const char *name;
    size_t offset;
} maps[GR_SURFACE_MAP_COUNT] = {
    {"color_map", offsetof(goral_surface, color_map)},
    {"metal_rough_map", offsetof(goral_surface, metal_rough_map)},
    {"normal_map", offsetof(goral_surface, normal_map)},
    {"occlusion_map", offsetof(goral_surface, occlusion_map)},
    {"emission_map", offsetof(goral_surface, emission_map)},
};

const goral_texture *gr_surface_map(const goral_surface *surface, int number) {
    return (const void *)((const char *)surface + maps[number].offset);
}

static bool check_map(const goral_texture *map, goral_error *error) {
    if ((unsigned)map->wrap_u > GORAL_WRAP_MIRROR || (unsigned)map->wrap_v > GORAL_WRAP_MIRROR)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "wrap_u or wrap_v is not a goral_wrap");
    return gr_check_numbers("offset", &map->offset, 1, sizeof map->offset, error) &&
           gr_check_numbers("rotation", &map->rotation, 1, sizeof map->rotation, error) &&
           gr_check_numbers("scale", &map->scale.value, map->scale.set, sizeof(goral_vec2), error);
}

static bool check_factor(const char *name, goral_optional_float factor, float least, float most,
                         goral_error *error) {
    return !factor.set || gr_check_between(name, factor.value, least, most, error);
}

bool gr_surface_check(const goral_surface *s, goral_error *error) {
    const float huge = GR_LARGEST_NUMBER;
    if ((unsigned)s->alpha > GORAL_ALPHA_BLEND)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "alpha is not a goral_alpha");
    for (int i = 0; i < GR_SURFACE_MAP_COUNT; i++)
        if (!check_map(gr_surface_map(s, i), error)) {
            gr_error_prefix(error, "%s", maps[i].name);
            return false;
        }
    return gr_check_numbers("color", &s->color.value, s->color.set, sizeof(goral_color), error) &&
           gr_check_numbers("emission", &s->emission, 1, sizeof s->emission, error) &&
           gr_check_between("metallic", s->metallic, 0, 1, error) &&
           check_factor("roughness", s->roughness, 0, 1, error) &&
           check_factor("emission_strength", s->emission_strength, 0, huge, error) &&
           check_factor("alpha_cutoff", s->alpha_cutoff, 0, huge, error) &&
           check_factor("normal_scale", s->normal_scale, -huge, huge, error) &&
           check_factor("occlusion_strength", s->occlusion_strength, 0, 1, error);
}

// The component that lights meshes and models.
#include "scene/light.h"

#include "scene/settings.h"

#define GREATEST 1e12f

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const goral_light_desc *desc = description;
    if ((unsigned)desc->kind > GORAL_LIGHT_DIRECTIONAL)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "kind is none of its values");
    return gr_color_check("color", desc->color, error) &&
           gr_range_check("intensity", gr_value_or(desc->intensity, 1), GREATEST, error) &&
           gr_range_check("range", desc->range, GREATEST, error) &&
           gr_angle_check("cone", desc->cone, 180, error) &&
           gr_range_check("softness", gr_value_or(desc->softness, 0), 1, error) &&
           gr_plain_put(scene, type, slot, desc, error);
}

static const char *const kinds[] = {"point", "spot", "directional"};

static const goral_field fields[] = {
    {GORAL_FIELD(goral_light_desc, kind, CHOICE), GR_CHOICES(kinds)},
    {GORAL_OPTIONAL_FIELD(goral_light_desc, color, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_light_desc, intensity, FLOAT)},
    {GORAL_FIELD(goral_light_desc, range, FLOAT)},
    {GORAL_FIELD(goral_light_desc, cone, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_light_desc, softness, FLOAT)},
    {GORAL_FIELD(goral_light_desc, no_shadow, BOOL)},
    {GORAL_FIELD(goral_light_desc, off, BOOL)},
};

const gr_type gr_light_type = {
    .name = "light",
    .size = sizeof(goral_light_desc),
    .defaults = &(const goral_light_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, gr_plain_describe, gr_plain_remove, .free = gr_plain_free},
    .storage_size = sizeof(gr_plain),
};

bool goral_light_add(goral_scene *scene, goral_object object, const goral_light_desc *desc) {
    return gr_engine_add(scene, object, GR_LIGHT_TYPE, desc);
}

void goral_light_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_LIGHT_TYPE);
}

bool goral_light_describe(const goral_scene *scene, goral_object object, goral_light_desc *desc) {
    return gr_engine_describe(scene, object, GR_LIGHT_TYPE, desc);
}

bool goral_light_set_color(goral_scene *scene, goral_object object, goral_color color) {
    goral_light_desc desc;
    if (!gr_engine_require(scene, object, GR_LIGHT_TYPE, &desc))
        return false;
    desc.color = (goral_optional_color)GORAL_SET(color);
    return goral_light_add(scene, object, &desc);
}

bool goral_light_set_intensity(goral_scene *scene, goral_object object, float intensity) {
    goral_light_desc desc;
    if (!gr_engine_require(scene, object, GR_LIGHT_TYPE, &desc))
        return false;
    desc.intensity = (goral_optional_float)GORAL_SET(intensity);
    return goral_light_add(scene, object, &desc);
}

// The 2D light component, and the choice of the lights that a camera shows.
#include "scene/light_2d.h"

#include "scene/picture.h"
#include "scene/plain.h"
#include "scene/settings.h"

#include <float.h>

#define DEFAULT_RADIUS_PIXELS 128.0f
#define BRIGHTEST 1000.0f

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    const float furthest = 1e9f;
    const goral_light_2d_desc *desc = description;
    if ((unsigned)desc->kind > GORAL_LIGHT_2D_AMBIENT)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "kind is none of its values");
    return gr_color_check("color", desc->color, error) &&
           gr_range_check("intensity", gr_value_or(desc->intensity, 1), BRIGHTEST, error) &&
           gr_range_check("radius", desc->radius, furthest, error) &&
           gr_range_check("height", gr_value_or(desc->height, 0), furthest, error) &&
           gr_angle_check("elevation", gr_value_or(desc->elevation, 0), 90, error) &&
           gr_angle_check("cone", desc->cone, 360, error) &&
           gr_range_check("softness", gr_value_or(desc->softness, 0), 1, error) &&
           gr_layer_range_check(desc->first_layer, desc->last_layer, error) &&
           gr_rank_check("layer", desc->layer, error) &&
           gr_plain_put(scene, type, slot, desc, error);
}

// ---- Drawing

static void set_cone(gr_light *light, const goral_light_2d_desc *desc, goral_vec2 axis) {
    float half = (desc->cone > 0 ? desc->cone : GR_DEFAULT_CONE) / 2;
    gr_light_set_cone(light, (goral_vec3){axis.x, axis.y, 0},
                      half * (1 - gr_value_or(desc->softness, 0.5f)), half);
}

// A light is a cylinder along Z, so only a camera that looks straight along that can bound it.
static void set_bounds(gr_light *light, const gr_lens *lens, float radius) {
    if (lens->camera.ortho_height == 0 || lens->toward_viewer.x != 0 || lens->toward_viewer.y != 0)
        return;
    goral_vec3 centre = goral_mat4_project_point(lens->world_to_clip, light->position);
    // Snapping may move what it falls on by a pixel.
    float up = (radius + lens->pixel) * 2 / lens->camera.ortho_height;
    float across = up * (float)lens->size.height / (float)lens->size.width;
    light->least = (goral_vec2){centre.x - across, centre.y - up};
    light->most = (goral_vec2){centre.x + across, centre.y + up};
}

static gr_light make_light(const gr_picture *picture, uint32_t slot,
                           const goral_light_2d_desc *desc) {
    const goral_scene *scene = picture->scene;
    goral_color color = desc->color.set ? desc->color.value : (goral_color){1, 1, 1, 1};
    gr_light light = {
        .color = goral_vec3_scale(gr_color_linear(color), gr_value_or(desc->intensity, 1)),
        .cone_offset = 1,
        .first_layer = desc->first_layer.set ? (float)desc->first_layer.value : INT16_MIN,
        .last_layer = desc->last_layer.set ? (float)desc->last_layer.value : INT16_MAX,
        .least = {-1, -1},
        .most = {1, 1},
    };
    if (desc->kind == GORAL_LIGHT_2D_AMBIENT)
        return light;
    goral_mat4 world =
        gr_transforms_world(&scene->transforms, &scene->tree, slot, picture->list->view.lag);
    goral_vec2 axis = goral_vec2_normalize((goral_vec2){world.m[0], world.m[1]});
    if (desc->kind == GORAL_LIGHT_2D_DIRECTIONAL) {
        float elevation = gr_value_or(desc->elevation, GORAL_PI / 4);
        float level = goral_cos(elevation);
        light.position = (goral_vec3){-axis.x * level, -axis.y * level,
                                      GR_MAX(goral_sin(elevation), FLT_EPSILON)};
        return light;
    }
    float radius =
        desc->radius > 0 ? desc->radius : DEFAULT_RADIUS_PIXELS / gr_scene_pixels_per_unit(scene);
    goral_vec3 shift = gr_lens_layer(scene, &picture->lens, desc->layer).shift;
    light.position = (goral_vec3){world.m[12] + shift.x, world.m[13] + shift.y,
                                  gr_value_or(desc->height, radius / 4)};
    light.reach = 1 / GR_MAX(radius, FLT_MIN);
    if (desc->kind == GORAL_LIGHT_2D_SPOT)
        set_cone(&light, desc, axis);
    set_bounds(&light, &picture->lens, radius);
    return light;
}

// From the camera to the edge of what the light reaches.
static float remoteness(const gr_light *light, const void *context) {
    const gr_lens *lens = context;
    goral_vec2 away = {light->position.x - lens->eye.x, light->position.y - lens->eye.y};
    return light->reach > 0 ? goral_vec2_length(away) - 1 / light->reach : -FLT_MAX;
}

static bool draw(gr_type *type, const gr_picture *picture) {
    const gr_plain *all = (const gr_plain *)type;
    goral_draw_list *list = picture->list;
    gr_pass *pass = gr_picture_pass(picture);
    for (uint32_t i = 0; picture->lens.shows_world && i < all->members.slots.count; i++) {
        const goral_light_2d_desc *desc = gr_plain_at(all, i);
        if (desc->off)
            continue;
        gr_light light = make_light(picture, all->members.slots.items[i], desc);
        if (!(light.least.x < 1 && light.least.y < 1 && light.most.x > -1 && light.most.y > -1))
            continue;
        if (pass->light_count == GR_MOST_LIGHTS)
            gr_lights_displace(list->lights.items + pass->first_light, &light, remoteness,
                               &picture->lens);
        else if (gr_array_push(&list->allocator, &list->lights, light))
            pass->light_count++;
        else
            return false;
    }
    return true;
}

static const char *const kinds[] = {"point", "spot", "directional", "ambient"};

static const goral_field fields[] = {
    {GORAL_FIELD(goral_light_2d_desc, kind, CHOICE), GR_CHOICES(kinds)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, color, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, intensity, FLOAT)},
    {GORAL_FIELD(goral_light_2d_desc, radius, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, height, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, elevation, ANGLE)},
    {GORAL_FIELD(goral_light_2d_desc, cone, ANGLE)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, softness, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, first_layer, INT)},
    {GORAL_OPTIONAL_FIELD(goral_light_2d_desc, last_layer, INT)},
    {GORAL_FIELD(goral_light_2d_desc, layer, INT)},
    {GORAL_FIELD(goral_light_2d_desc, off, BOOL)},
};

const gr_type gr_light_2d_type = {
    .name = "light_2d",
    .size = sizeof(goral_light_2d_desc),
    .defaults = &(const goral_light_2d_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, gr_plain_describe, gr_plain_remove, gr_plain_free,
                                    .draw = draw},
    .storage_size = sizeof(gr_plain),
};

bool goral_light_2d_add(goral_scene *scene, goral_object object, const goral_light_2d_desc *desc) {
    return gr_engine_add(scene, object, GR_LIGHT_2D_TYPE, desc);
}

void goral_light_2d_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_LIGHT_2D_TYPE);
}

bool goral_light_2d_describe(const goral_scene *scene, goral_object object,
                             goral_light_2d_desc *desc) {
    return gr_engine_describe(scene, object, GR_LIGHT_2D_TYPE, desc);
}

bool goral_light_2d_set_color(goral_scene *scene, goral_object object, goral_color color) {
    goral_light_2d_desc desc;
    if (!gr_engine_require(scene, object, GR_LIGHT_2D_TYPE, &desc))
        return false;
    desc.color = (goral_optional_color)GORAL_SET(color);
    return goral_light_2d_add(scene, object, &desc);
}

bool goral_light_2d_set_intensity(goral_scene *scene, goral_object object, float intensity) {
    goral_light_2d_desc desc;
    if (!gr_engine_require(scene, object, GR_LIGHT_2D_TYPE, &desc))
        return false;
    desc.intensity = (goral_optional_float)GORAL_SET(intensity);
    return goral_light_2d_add(scene, object, &desc);
}

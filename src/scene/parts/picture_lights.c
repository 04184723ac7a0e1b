// Gathers lights from components and from models.
#include "scene/parts/picture_lights.h"

#include "scene/parts/posing.h"
#include "scene/plain.h"

#include <float.h>

// A light with no range of its own ends where it would give white this much.
#define FAINTEST (1.0f / 512)

// Over the left shoulder of a camera that looks down -Z, and so well to the side of the usual view
// from a corner, which it would flatten.
static const goral_vec3 toward_default_sun = {-0.42f, 0.81f, 0.41f};
static const goral_vec3 default_sun_color = {1.15f, 1.05f, 0.90f};

typedef struct source {
    goral_light_kind kind;
    goral_vec3 color; // linear, times the intensity
    float range, inner, outer;
    bool casts;
} source;

typedef struct lighting {
    const gr_picture *picture;
    const goral_frustum *frustum;
    gr_world *world;
    bool has_directional, has_sun, sun_casts;
    gr_light sun;
} lighting;

// The part of the view that the box round a sphere covers; all of it if that reaches behind the
// eye.
static void set_bounds(gr_light *lamp, const goral_mat4 *to_clip, float radius) {
    goral_vec2 least = {1, 1}, most = {-1, -1};
    for (int corner = 0; corner < 8; corner++) {
        goral_vec3 p = {corner & 1 ? radius : -radius, corner & 2 ? radius : -radius,
                        corner & 4 ? radius : -radius};
        p = goral_vec3_add(p, lamp->position);
        const float *m = to_clip->m;
        if (!(m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15] > 0))
            return;
        p = goral_mat4_project_point(*to_clip, p);
        least = (goral_vec2){GR_MIN(least.x, p.x), GR_MIN(least.y, p.y)};
        most = (goral_vec2){GR_MAX(most.x, p.x), GR_MAX(most.y, p.y)};
    }
    lamp->least = least;
    lamp->most = most;
}

// The less of it can be seen, the higher.
static float remoteness(const gr_light *lamp, const void *context) {
    (void)context;
    return lamp->reach > 0 ? goral_vec3_length(lamp->position) * lamp->reach : -1;
}

static bool add_lamp(const lighting *l, const gr_light *lamp) {
    goral_draw_list *list = l->picture->list;
    gr_span *lamps = &l->world->lamps;
    if (lamps->count == GR_MOST_LIGHTS) {
        gr_lights_displace(list->lamps.items + lamps->first, lamp, remoteness, NULL);
        return true;
    }
    lamps->count++;
    return gr_array_push(&list->allocator, &list->lamps, *lamp);
}

// The sun is the first that casts shadows or, with none, the first.
static bool add_directional(lighting *l, gr_light lamp, bool casts) {
    bool had_sun = l->has_sun;
    if (!had_sun || (casts && !l->sun_casts)) {
        GR_SWAP(l->sun, lamp);
        l->has_sun = true;
        l->sun_casts = casts;
    }
    return !had_sun || add_lamp(l, &lamp);
}

static bool add_source(lighting *l, const source *s, goral_mat4 to_world) {
    goral_vec3 back =
        goral_vec3_normalize((goral_vec3){to_world.m[8], to_world.m[9], to_world.m[10]});
    float peak = GR_MAX(GR_MAX(s->color.x, s->color.y), s->color.z);
    gr_light lamp = {back, -1, s->color, .cone_offset = 1, .least = {-1, -1}, .most = {1, 1}};
    l->has_directional |= s->kind == GORAL_LIGHT_DIRECTIONAL;
    if (!(peak > 0))
        return true;
    if (s->kind == GORAL_LIGHT_DIRECTIONAL)
        return add_directional(l, lamp, s->casts);
    float range = s->range > 0 ? s->range : sqrtf(peak * l->world->ambience.exposure / FAINTEST);
    goral_sphere reach = {{to_world.m[12], to_world.m[13], to_world.m[14]}, range};
    if (goral_frustum_culls_sphere(*l->frustum, reach))
        return true;
    lamp.position = goral_vec3_sub(reach.center, l->picture->lens.eye);
    lamp.reach = 1 / GR_MAX(range, FLT_MIN);
    if (s->kind == GORAL_LIGHT_SPOT)
        gr_light_set_cone(&lamp, goral_vec3_scale(back, -1), s->inner, s->outer);
    set_bounds(&lamp, &l->world->to_clip, range);
    return add_lamp(l, &lamp);
}

static goral_mat4 world_of(const lighting *l, uint32_t slot) {
    const goral_scene *scene = l->picture->scene;
    return gr_transforms_world(&scene->transforms, &scene->tree, slot, l->picture->list->view.lag);
}

static bool add_component(lighting *l, uint32_t slot, const goral_light_desc *desc) {
    goral_vec3 color = desc->color.set ? gr_color_linear(desc->color.value) : (goral_vec3){1, 1, 1};
    float outer = (desc->cone > 0 ? desc->cone : GR_DEFAULT_CONE) / 2;
    source s = {
        desc->kind,  goral_vec3_scale(color, desc->off ? 0 : gr_value_or(desc->intensity, 1)),
        desc->range, outer * (1 - gr_value_or(desc->softness, 0.5f)),
        outer,       !desc->no_shadow};
    return add_source(l, &s, world_of(l, slot));
}

// In glTF's units, it takes pi to make a white surface white.
static bool add_model(lighting *l, uint32_t slot) {
    gr_stance stance = gr_posing_stance(l->picture->scene, slot, NULL);
    const goral_model *model = stance.model;
    goral_mat4 object = world_of(l, slot);
    for (int32_t i = 0; i < model->data.node_count; i++) {
        const goral_model_node *node = &model->data.nodes[i];
        if (!node->light.set || !model->node_is_shown[i])
            continue;
        const goral_model_light *light = &model->data.lights[node->light.value];
        source s = {light->kind,
                    goral_vec3_scale(gr_color_linear(light->color), light->intensity / GORAL_PI),
                    light->range,
                    light->inner_cone,
                    light->outer_cone,
                    true};
        if (!add_source(l, &s, goral_mat4_mul(object, stance.matrices[i])))
            return false;
    }
    return true;
}

bool gr_picture_add_lights(const gr_picture *picture, const goral_frustum *frustum, gr_world *world,
                           bool *sun_casts) {
    lighting l = {picture, frustum, world, .sun.position = toward_default_sun};
    world->lamps.first = picture->list->lamps.count;
    const gr_plain *lights = gr_plain_of(picture->scene, GR_LIGHT_TYPE);
    for (uint32_t i = 0; i < lights->members.slots.count; i++)
        if (!add_component(&l, lights->members.slots.items[i], gr_plain_at(lights, i)))
            return false;
    const gr_index_array *models = gr_parts_lit_models(picture->scene);
    for (uint32_t i = 0; i < models->count; i++)
        if (!add_model(&l, models->items[i]))
            return false;
    bool by_default = !l.has_directional && !picture->scene->settings.sky.no_sun;
    world->ambience.toward_sun = gr_vec4(goral_vec3_normalize(l.sun.position), 0);
    world->ambience.sun_color = gr_vec4(by_default ? default_sun_color : l.sun.color, 0);
    *sun_casts = l.sun_casts || by_default;
    return true;
}

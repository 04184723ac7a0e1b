// Reads cameras and lights.
#include "assets/formats/gltf/optics.h"
#include "image/image.h"

#include <float.h>
#include <math.h>

#define TINY 1e-6f        // for what must be above zero
#define WIDEST_VIEW 3.14f // radians

static bool read_camera(gr_gltf *g, gr_json at, goral_model_camera *camera) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    gr_json type = gr_json_key(&at, "type");
    int32_t is_flat = 0;
    if (!gr_json_require(type) || !gr_json_choice(type, types, &is_flat))
        return false;
    gr_json lens = gr_json_key(&at, types[is_flat]);
    gr_json size = gr_json_key(&lens, is_flat ? "ymag" : "yfov"), far = gr_json_key(&lens, "zfar");
    float half_height = 0;
    *camera = (goral_model_camera){.name = gr_gltf_name(&at)};
    if (!gr_json_require(size) ||
        !(is_flat ? gr_gltf_float(g, size, -FLT_MAX / 2, FLT_MAX / 2, &half_height)
                  : gr_gltf_float(g, size, TINY, WIDEST_VIEW, &camera->fov)) ||
        !gr_gltf_float(g, gr_json_key(&lens, "znear"), is_flat ? 0 : TINY, FLT_MAX,
                       &camera->near_plane) ||
        !gr_gltf_float(g, far, 0, FLT_MAX, &camera->far_plane))
        return false;
    camera->ortho_height = is_flat ? fmaxf(2 * fabsf(half_height), TINY) : 0;
    if (far.value && camera->far_plane <= camera->near_plane) {
        gr_gltf_warn(g, far, "it is not beyond znear, and is taken as no limit");
        camera->far_plane = 0;
    }
    return true;
}

bool gr_gltf_read_cameras(gr_gltf *g) {
    g->data.camera_count = gr_gltf_count(g, GR_GLTF_CAMERAS);
    goral_model_camera *cameras = gr_gltf_new(g, goral_model_camera, g->data.camera_count);
    g->data.cameras = cameras;
    for (int32_t i = 0; cameras && i < g->data.camera_count; i++)
        if (!read_camera(g, gr_gltf_item(g, GR_GLTF_CAMERAS, i), &cameras[i]))
            return false;
    return cameras != NULL;
}

static bool read_light(gr_gltf *g, gr_json at, goral_model_light *light) {
    static const char *const kinds[] = {"point", "spot", "directional", NULL};
    gr_json type = gr_json_key(&at, "type"), spot = gr_json_key(&at, "spot");
    goral_color color = {1, 1, 1, 1};
    int32_t kind = 0;
    *light = (goral_model_light){gr_gltf_name(&at), .intensity = 1, .outer_cone = GORAL_PI / 4};
    if (!gr_json_require(type) || !gr_json_choice(type, kinds, &kind) ||
        !gr_gltf_factors(g, gr_json_key(&at, "color"), &color))
        return false;
    light->kind = (goral_light_kind)kind;
    light->color = gr_color_encode(color);
    return gr_gltf_float(g, gr_json_key(&at, "intensity"), 0, FLT_MAX, &light->intensity) &&
           gr_gltf_float(g, gr_json_key(&at, "range"), 0, FLT_MAX, &light->range) &&
           gr_gltf_float(g, gr_json_key(&spot, "outerConeAngle"), TINY, GORAL_PI / 2,
                         &light->outer_cone) &&
           gr_gltf_float(g, gr_json_key(&spot, "innerConeAngle"), 0, light->outer_cone,
                         &light->inner_cone);
}

bool gr_gltf_read_lights(gr_gltf *g) {
    g->data.light_count = gr_gltf_count(g, GR_GLTF_LIGHTS);
    goral_model_light *lights = gr_gltf_new(g, goral_model_light, g->data.light_count);
    g->data.lights = lights;
    for (int32_t i = 0; lights && i < g->data.light_count; i++)
        if (!read_light(g, gr_gltf_item(g, GR_GLTF_LIGHTS, i), &lights[i]))
            return false;
    return lights != NULL;
}

// What lights in 2D and in 3D have in common.
#include "draw/light.h"

#include "base/memory.h"

// The cosines of a cone's two edges are kept this far apart, so that a hard edge is not a division
// by zero.
#define SHARPEST_EDGE 1e-5f

void gr_light_set_cone(gr_light *light, goral_vec3 axis, float inner, float outer) {
    light->axis = (goral_vec2){axis.x, axis.y};
    light->axis_z = axis.z;
    light->cone_scale = 1 / GR_MAX(goral_cos(inner) - goral_cos(outer), SHARPEST_EDGE);
    light->cone_offset = -goral_cos(outer) * light->cone_scale;
}

void gr_lights_displace(gr_light *lights, const gr_light *light,
                        float (*remoteness)(const gr_light *light, const void *context),
                        const void *context) {
    gr_light *worst = NULL;
    float furthest = remoteness(light, context);
    for (uint32_t i = 0; i < GR_MOST_LIGHTS; i++) {
        float distance = remoteness(&lights[i], context);
        if (distance > furthest) {
            furthest = distance;
            worst = &lights[i];
        }
    }
    if (worst)
        *worst = *light;
}

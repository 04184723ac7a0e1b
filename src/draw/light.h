// A light as the GPU reads it.
#ifndef GR_DRAW_LIGHT_H
#define GR_DRAW_LIGHT_H

#include <goral/math.h>

enum {
    GR_MOST_LIGHTS = 255 // in one pass
};

// Five vec4s, uploaded as they are.
typedef struct gr_light {
    // A place in the plane and its height above it or, with `reach` zero, the way toward the light.
    // That way is zero for an ambient light. In 3D it is a place from the eye or, with `reach`
    // below zero, the way toward the light.
    goral_vec3 position;
    float reach; // one over the radius

    goral_vec3 color; // linear, times the intensity
    float axis_z;     // in 3D

    goral_vec2 axis;               // of a spot
    float cone_scale, cone_offset; // from the cosine off that axis to the share of light, 0 to 1

    float first_layer, last_layer, spare[2];

    goral_vec2 least, most; // the part of the view that it can reach, from -1 to 1
} gr_light;

#define GR_DEFAULT_CONE (GORAL_PI / 3) // from edge to edge

// The angles are from the axis: where it begins to fade, and where it has.
void gr_light_set_cone(gr_light *light, goral_vec3 axis, float inner, float outer);

// Puts the light in the place of the most remote of a full set, if it is less so than that.
void gr_lights_displace(gr_light *lights, const gr_light *light,
                        float (*remoteness)(const gr_light *light, const void *context),
                        const void *context);

#endif

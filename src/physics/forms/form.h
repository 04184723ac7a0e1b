// A form as collision sees it. A convex one is a core, with all that lies within a radius of that.
#ifndef GR_PHYSICS_FORMS_FORM_H
#define GR_PHYSICS_FORMS_FORM_H

#include "physics/forms/solid.h"

#define GR_SMALLEST_FORM 1e-3f // metres, in any direction
#define GR_WORLD_REACH 1e5f    // metres from the origin along any axis, and the largest size

typedef enum gr_core {
    GR_CORE_POINT,
    GR_CORE_SEGMENT, // along Y
    GR_CORE_BOX,
    GR_CORE_CYLINDER,
    GR_CORE_HULL,
    GR_CORE_TRIANGLE,
    GR_CORE_SURFACE, // a mesh or a height field; not convex
} gr_core;

// All but the last two have their centres of mass at the origin.
typedef struct gr_form {
    gr_core core;
    float radius;
    goral_vec3 half; // of the core's size. A hull's X is instead a scale
    union {
        const goral_solid *solid;
        const goral_vec3 *corners; // of a triangle
    };
} gr_form;

// `center` is where its origin lies in the space of the descriptor. It retains nothing.
bool gr_form_read(const goral_form *desc, gr_form *form, goral_vec3 *center, goral_error *error);

bool gr_check_capsule(float radius, float height, goral_error *error);

// From its origin to the nearest point of its surface, and to the furthest.
float gr_form_inner_radius(const gr_form *form);
float gr_form_outer_radius(const gr_form *form);

goral_aabb gr_form_bounds(const gr_form *form, gr_frame frame);
gr_bulk gr_form_bulk(const gr_form *form);

static inline gr_form gr_form_scaled(gr_form form, float scale) {
    form.radius *= scale;
    form.half = v_scale(form.half, scale);
    return form;
}

// The point of the core that is furthest in a direction, which may have any length.
static inline goral_vec3 gr_form_support(const gr_form *form, goral_vec3 way) {
    goral_vec3 half = form->half;
    float y = way.y < 0 ? -half.y : half.y;
    switch (form->core) {
    case GR_CORE_CYLINDER: {
        float across = sqrtf(way.x * way.x + way.z * way.z);
        float scale = across > 1e-18f ? half.x / across : 0;
        return (goral_vec3){way.x * scale, y, way.z * scale};
    }
    case GR_CORE_HULL:
        return v_scale(gr_furthest(form->solid->points, form->solid->point_count, way), half.x);
    case GR_CORE_TRIANGLE:
        return gr_furthest(form->corners, 3, way);
    default:
        return (goral_vec3){way.x < 0 ? -half.x : half.x, y, way.z < 0 ? -half.z : half.z};
    }
}

// The part of a core that faces a way and holds its furthest point: a point, an edge or a polygon.
typedef struct gr_facet {
    int32_t count;
    goral_vec3 normal;                  // of a polygon
    goral_vec3 points[GR_HULL_CORNERS]; // anticlockwise about that
} gr_facet;

void gr_form_facet(const gr_form *form, goral_vec3 way, gr_facet *facet);

// Calls with each edge of a wire model of it.
void gr_form_outline(const gr_form *form, void (*edge)(void *context, goral_vec3 a, goral_vec3 b),
                     void *context);

#endif

// All that a scene shows in 3D, as parts: each one geometry with one surface in one place. A mesh
// or a set of lines is one part, and a model is many. A tree over their bounding spheres serves
// culling, shadows and picking.
#ifndef GR_SCENE_PARTS_PARTS_H
#define GR_SCENE_PARTS_PARTS_H

#include "mesh/model.h"
#include "scene/state.h"
#include "spatial/spheres/tree.h"

typedef enum gr_part_source {
    GR_PART_OF_MESH,
    GR_PART_OF_LINES,
    GR_PART_OF_MODEL,
    GR_PART_OF_NOTHING, // drawn with no object; its slot is zero
} gr_part_source;

typedef struct gr_part {
    // For a wireframe, its edges already. This and the surface last until the scene next changes,
    // and equal ones have one address, so that they can be drawn as instances.
    const goral_geometry *geometry;
    const goral_surface *surface;
    // If this is set, the part waits for its model's stance (posing.h), and until then its matrix
    // is that of its object.
    const gr_rest_part *posed;
    const goral_model *model; // null for any other source
    goral_mat4 to_world;
    goral_vec3 remainder; // of its place, which was too fine for the matrix
    goral_sphere bounds;  // in the world
    goral_color tint;     // multiplies the surface's colour, in linear light once both are decoded
    uint32_t slot;        // of its object
    uint32_t sprite;      // the slot of an object whose sprite's frame is its colour map; or zero
    int32_t node;         // of a model; else -1
    int32_t layer;
    float line_width; // of lines and points, in window units
    gr_part_source source;
    bool casts_shadow;
    goral_alpha alpha; // in place of the surface's
    bool is_faded; // a model's solid part that is opaque or masked, and then blended by its tint
} gr_part;

// Takes a part's matrix from that of its object to that of its node. Far from the origin, the
// remainder keeps a model's nodes from shaking against each other.
static inline void gr_part_enter_node(gr_part *part, const goral_mat4 *to_model) {
    float *m = part->to_world.m;
    goral_vec3 origin = {m[12], m[13], m[14]};
    m[12] = m[13] = m[14] = 0;
    part->to_world = goral_mat4_mul(part->to_world, *to_model);
    goral_vec3 offset = {m[12], m[13], m[14]}, place = goral_vec3_add(origin, offset);
    part->remainder = goral_vec3_sub(offset, goral_vec3_sub(place, origin));
    memcpy(m + 12, &place, sizeof place);
}

// Then its triangles are clockwise from the front, unless its skin mirrors them too.
static inline bool gr_part_is_mirrored(const gr_part *part) {
    const float *m = part->to_world.m;
    return ((double)m[1] * m[6] - (double)m[2] * m[5]) * m[8] +
               ((double)m[2] * m[4] - (double)m[0] * m[6]) * m[9] +
               ((double)m[0] * m[5] - (double)m[1] * m[4]) * m[10] <
           0;
}

// Those that can fail are false if out of memory.

// Brings parts and tree up to date with their objects, as they are at a view's lag. It costs next
// to nothing if nothing has changed, and may be called in a step. A picture calls it before any
// type's `draw`. A part's number holds until the next call.
bool gr_parts_refresh(goral_scene *scene, float lag);

// Hidden ones are no parts.
uint32_t gr_parts_count(const goral_scene *scene);
gr_part gr_part_at(const goral_scene *scene, uint32_t number);

// Whether any object has a mesh or a model, hidden or not.
bool gr_parts_have_solids(const goral_scene *scene);

// Round them all, loosely, but for those with no object that cast no shadow. Empty if there are
// none.
goral_aabb gr_parts_bounds(const goral_scene *scene);

// The greatest `line_width` that any may have.
float gr_parts_widest_line(const goral_scene *scene);

// Replaces `found` with the numbers of the parts whose spheres are not wholly outside one of up to
// eight planes, and adds to `counts`, which may be null.
bool gr_parts_cull(goral_scene *scene, const goral_plane *planes, int32_t plane_count,
                   gr_index_array *found, gr_cull_counts *counts);

// Likewise, with those of objects whose spheres lie within `reach` of a ray. The memory of `found`
// is the scene's.
bool gr_parts_along(goral_scene *scene, goral_ray ray, float reach, gr_index_array *found);

// Those of the picture that is being made, for whatever draws parts to add to.
goral_cull_counts *gr_parts_counts(goral_scene *scene);

// The objects that show a model which has lights.
const gr_index_array *gr_parts_lit_models(const goral_scene *scene);

#endif

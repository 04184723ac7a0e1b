// The shapes that collide. Include <goral/physics.h>.
#ifndef GORAL_PHYSICS_FORM_H
#define GORAL_PHYSICS_FORM_H

#include <goral/image.h>

GORAL_BEGIN_DECLARATIONS

// A hull, a mesh or a height field. It never changes, and is owned as an image is.
typedef struct goral_solid goral_solid;

typedef struct goral_hull_desc {
    const goral_vec3 *points; // at least four, and not all in one plane
    int32_t point_count;
    int32_t most_corners; // 4 to 64; zero is 64. Those that add most are kept
    goral_allocator allocator;
} goral_hull_desc;

// The convex hull of the points.
goral_solid *goral_solid_create_hull(const goral_hull_desc *desc, goral_error *error);

// A surface with two sides and no inside. Its vertices need not be shared, nor its edges matched.
typedef struct goral_triangles_desc {
    const goral_vec3 *positions;
    int32_t vertex_count;
    const uint32_t *indices; // three a triangle; null takes the vertices in order
    int32_t index_count;
    goral_allocator allocator;
    goral_log log; // hears of triangles with no area, which are left out
} goral_triangles_desc;

goral_solid *goral_solid_create_mesh(const goral_triangles_desc *desc, goral_error *error);

// The surface that a goral_terrain_desc with the same numbers shows: centred in X and Z.
typedef struct goral_heights_desc {
    const float *heights; // row by row, from -Z to +Z
    goral_size samples;   // along X and along Z; at least 2 each
    goral_vec2 size;      // in X and Z; a side of zero is one unit between samples
    goral_allocator allocator;
} goral_heights_desc;

goral_solid *goral_solid_create_height_field(const goral_heights_desc *desc, goral_error *error);

goral_solid *goral_solid_retain(const goral_solid *solid);
void goral_solid_release(goral_solid *solid);

typedef enum goral_form_shape {
    GORAL_FORM_BOX,
    GORAL_FORM_SPHERE,
    GORAL_FORM_CAPSULE,  // along Y
    GORAL_FORM_CYLINDER, // likewise
    GORAL_FORM_PLANE,    // a slab in XZ, 10 cm thick, whose top is at the origin
} goral_form_shape;

// As a goral_primitive_desc is, and with its defaults: all zero is a box with sides of 1.
typedef struct goral_form {
    goral_form_shape shape;
    goral_vec3 size; // of a box, or by its X and Z of a plane; a side of zero is 1
    float radius;    // zero is 0.5
    float height;    // from end to end; zero is 1 for a cylinder, and 4 radii for a capsule
    const goral_solid *solid; // in place of the rest
} goral_form;

GORAL_END_DECLARATIONS

#endif

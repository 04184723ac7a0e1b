// Geometry, and the surfaces that it is drawn with. To show one, see <goral/scene/mesh.h>.
#ifndef GORAL_MESH_H
#define GORAL_MESH_H

#include <goral/image.h>
#include <goral/math.h>

GORAL_BEGIN_DECLARATIONS

// ---- Geometry

typedef enum goral_topology {
    GORAL_TOPOLOGY_TRIANGLES, // three indices each, anticlockwise from the front
    GORAL_TOPOLOGY_LINES,     // two each
    GORAL_TOPOLOGY_POINTS,
} goral_topology;

// What one unit of a morph's weight adds to each vertex. Any array may be null.
typedef struct goral_morph {
    const char *name;
    const goral_vec3 *positions, *normals, *tangents;
} goral_morph;

// Each array of vertices has `vertex_count` items, and all but the positions may be null.
typedef struct goral_geometry_desc {
    goral_topology topology;
    const goral_vec3 *positions; // required
    int32_t vertex_count;
    const goral_vec3 *normals;  // with none, triangles are shaded flat
    const goral_vec4 *tangents; // w is the sign of the bitangent; with none, they follow the uvs
    const goral_vec2 *uvs, *second_uvs; // from an image's top left
    const goral_vec4 *colors;           // in linear light, with straight alpha

    const uint32_t *indices; // null takes the vertices in order
    int32_t index_count;

    // For a skin: this many joints and weights for each vertex, up to 8. The weights are scaled to
    // add up to 1.
    int32_t influences;
    const uint16_t *joints;
    const float *weights;

    const goral_morph *morphs;
    int32_t morph_count;
    goral_allocator allocator;
} goral_geometry_desc;

// Never changes, and is owned as an image is.
typedef struct goral_geometry goral_geometry;

// Everything is checked and copied.
goral_geometry *goral_geometry_create(const goral_geometry_desc *desc, goral_error *error);
goral_geometry *goral_geometry_retain(const goral_geometry *geometry);
void goral_geometry_release(goral_geometry *geometry);

// All that it holds, for as long as it lasts. It always has indices, and its normals have length
// one.
const goral_geometry_desc *goral_geometry_describe(const goral_geometry *geometry);

// Of its positions, with no morph or skin.
goral_aabb goral_geometry_bounds(const goral_geometry *geometry);

// ---- Ready-made geometry

typedef enum goral_primitive_shape {
    GORAL_PRIMITIVE_BOX,
    GORAL_PRIMITIVE_SPHERE,
    GORAL_PRIMITIVE_CAPSULE,  // along Y
    GORAL_PRIMITIVE_CYLINDER, // likewise
    GORAL_PRIMITIVE_PLANE,    // in XZ, facing up
} goral_primitive_shape;

// Each is centred on the origin, and has normals and uvs.
typedef struct goral_primitive_desc {
    goral_primitive_shape shape;
    goral_vec3 size;  // of a box, or by its X and Z of a plane; a side of zero is 1
    float radius;     // zero is 0.5
    float height;     // from end to end; zero is 1 for a cylinder, and 4 radii for a capsule
    int32_t segments; // round it, 3 to 256; zero is 32. Along each side of a plane; zero is 1
    goral_allocator allocator;
} goral_primitive_desc;

goral_geometry *goral_geometry_create_primitive(const goral_primitive_desc *desc,
                                                goral_error *error);

// A height field, centred on the origin in X and Z, with smooth normals and uvs from 0 to 1.
typedef struct goral_terrain_desc {
    const float *heights;     // required; row by row, from -Z to +Z
    goral_size samples;       // along X and along Z; at least 2 each
    goral_vec2 size;          // in X and Z; a side of zero is one unit between samples
    const goral_vec4 *colors; // for each sample, as a geometry's; may be null
    goral_allocator allocator;
} goral_terrain_desc;

goral_geometry *goral_geometry_create_terrain(const goral_terrain_desc *desc, goral_error *error);

// ---- Surfaces: glTF's metallic-roughness material

typedef enum goral_wrap {
    GORAL_WRAP_REPEAT,
    GORAL_WRAP_CLAMP,
    GORAL_WRAP_MIRROR,
} goral_wrap;

// The uvs are scaled, then turned, then moved, as by KHR_texture_transform.
typedef struct goral_texture {
    const goral_image *image; // null for none
    bool second_uvs;
    bool nearest; // it is enlarged with no smoothing
    goral_wrap wrap_u, wrap_v;
    goral_vec2 offset;
    float rotation; // radians
    goral_optional_vec2 scale;
} goral_texture;

typedef enum goral_alpha {
    GORAL_ALPHA_OPAQUE,
    GORAL_ALPHA_MASK, // it is absent where alpha is below the cutoff
    GORAL_ALPHA_BLEND,
} goral_alpha;

// Each map multiplies its factors.
typedef struct goral_surface {
    const char *name;
    goral_optional_color color;             // sRGB, as all colours are; unset is white
    float metallic;                         // 0 to 1
    goral_optional_float roughness;         // 0 to 1; unset is 0.6
    goral_color emission;                   // alpha is not used
    goral_optional_float emission_strength; // unset is 1
    goral_alpha alpha;
    goral_optional_float alpha_cutoff; // unset is 0.5
    bool double_sided;
    bool unlit; // its colour reaches the picture unchanged, but for fog

    goral_texture color_map;                               // sRGB
    goral_texture metal_rough_map;                         // roughness in green, and metal in blue
    goral_texture normal_map;                              // green is up
    goral_texture occlusion_map;                           // red
    goral_texture emission_map;                            // sRGB
    goral_optional_float normal_scale, occlusion_strength; // unset is 1
} goral_surface;

// ---- Lights

typedef enum goral_light_kind {
    GORAL_LIGHT_POINT,
    GORAL_LIGHT_SPOT,        // a cone along its -Z
    GORAL_LIGHT_DIRECTIONAL, // shines along its -Z, everywhere
} goral_light_kind;

GORAL_END_DECLARATIONS

#endif

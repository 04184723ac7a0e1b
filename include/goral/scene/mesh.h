// Solid shapes, a game's own geometry, and lines in 3D.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_MESH_H
#define GORAL_SCENE_MESH_H

#include <goral/mesh.h>
#include <goral/scene/camera.h>

GORAL_BEGIN_DECLARATIONS

// ---- Meshes

typedef enum goral_mesh_alpha {
    GORAL_MESH_ALPHA_AUTO, // opaque, but blended while its colour's alpha is below 1
    GORAL_MESH_ALPHA_OPAQUE,
    GORAL_MESH_ALPHA_MASK, // it is absent where alpha is below the cutoff
    GORAL_MESH_ALPHA_BLEND,
} goral_mesh_alpha;

// Meshes that differ only in colour and size are drawn together, as instances.
typedef struct goral_mesh_desc {
    // As in goral_primitive_desc. All zero is a box with sides of 1.
    goral_primitive_shape shape;
    goral_vec3 size;
    float radius, height;
    int32_t segments;
    const goral_geometry *geometry; // in place of a shape; it is retained
    // Gives a plane a vertex for each pixel, raised by `size.y` at full red. Its top is towards -Z.
    const goral_image *height_map;

    goral_optional_color color; // unset is white
    bool unlit;                 // its colour reaches the picture unchanged, but for fog
    bool wireframe;

    // As in goral_surface.
    float metallic;
    goral_optional_float roughness;
    goral_color emission;
    goral_optional_float emission_strength;
    goral_mesh_alpha alpha;
    goral_optional_float alpha_cutoff;
    bool double_sided;
    const goral_image *color_map, *metal_rough_map, *normal_map, *occlusion_map, *emission_map;

    goral_optional_vec2 uv_scale; // of all the maps, which repeat
    goral_vec2 uv_offset;
    GORAL_OPTIONAL(goral_filter) filter; // unset is linear
    goral_object sprite; // the frame that this object's sprite has on show is the colour map

    int32_t layer;
    bool hidden;
    bool no_shadow;   // it casts none
    float line_width; // of a wireframe, lines or points, in window units; zero is 1
} goral_mesh_desc;

// Adds a mesh, or replaces the object's.
bool goral_mesh_add(goral_scene *scene, goral_object object, const goral_mesh_desc *desc);
void goral_mesh_remove(goral_scene *scene, goral_object object);

// False if the object has no mesh.
bool goral_mesh_describe(const goral_scene *scene, goral_object object, goral_mesh_desc *desc);

// These allocate nothing.
bool goral_mesh_set_color(goral_scene *scene, goral_object object, goral_color color);
bool goral_mesh_set_hidden(goral_scene *scene, goral_object object, bool hidden);

// ---- Lines

// They cast no shadow. New points take new memory; for lines that change at each step, see
// goral_scene_draw_segment.
typedef struct goral_lines_desc {
    const goral_vec3 *points; // two for each segment; they are copied
    int32_t point_count;
    goral_optional_color color; // unset is white
    float width;                // in window units; zero is 1
    bool unlit;
    int32_t layer;
    bool hidden;
} goral_lines_desc;

// Adds lines, or replaces the object's.
bool goral_lines_add(goral_scene *scene, goral_object object, const goral_lines_desc *desc);
void goral_lines_remove(goral_scene *scene, goral_object object);

// False if the object has no lines. The points last until they are next changed.
bool goral_lines_describe(const goral_scene *scene, goral_object object, goral_lines_desc *desc);

// These allocate nothing.
bool goral_lines_set_color(goral_scene *scene, goral_object object, goral_color color);
bool goral_lines_set_hidden(goral_scene *scene, goral_object object, bool hidden);

// ---- Drawing with no object
//
// These last as goral_scene_draw_frame does. They are hidden by what is in front of them, and no
// pick or query finds them.

bool goral_scene_draw_mesh(goral_scene *scene, goral_mat4 to_world, const goral_mesh_desc *desc);

// Each of these is thin unlit lines.
bool goral_scene_draw_segment(goral_scene *scene, goral_vec3 from, goral_vec3 to,
                              goral_color color);
bool goral_scene_draw_arrow(goral_scene *scene, goral_vec3 from, goral_vec3 to, goral_color color);
bool goral_scene_draw_box(goral_scene *scene, goral_aabb box, goral_color color);
bool goral_scene_draw_sphere(goral_scene *scene, goral_sphere sphere, goral_color color);

// X in red, Y in green and Z in blue.
bool goral_scene_draw_axes(goral_scene *scene, goral_mat4 to_world, float length);

// The edges of what a camera sees.
bool goral_scene_draw_frustum(goral_scene *scene, const goral_sight *sight, goral_color color);

// ---- Bounds

// A box in the world round the meshes, lines and models of an object and all beneath it, or of the
// whole scene for zero. It is loose round what is turned, and empty if nothing shows or memory ran
// out. It looks at every part in the scene, so keep the result.
goral_aabb goral_object_bounds(goral_scene *scene, goral_object object);

// ---- Culling

// Each fills in up to `capacity` of the objects whose mesh, lines or model may be in view, and
// returns how many there are, or -1 if memory ran out. They go by bounding spheres, so an object
// that is just outside may be among them. Hidden ones are not.

// Of those in the layers that the camera shows; the sight's own layer is not used.
int32_t goral_objects_in_view(goral_scene *scene, const goral_sight *sight, goral_object *objects,
                              int32_t capacity);

// As they are at the end of the latest step.
int32_t goral_objects_in_frustum(goral_scene *scene, const goral_frustum *frustum,
                                 goral_object *objects, int32_t capacity);

// A mesh or a set of lines is one part, and a model has one for each surface of each node.
typedef struct goral_cull_counts {
    int32_t parts;                        // in the scene, hidden ones aside
    int32_t nodes_tested, spheres_tested; // of the trees, for cameras and shadows alike
    int32_t parts_drawn;
    int32_t casters_drawn; // into shadow maps
    // Of objects with each component, hidden or not, and of those that were drawn.
    int32_t sprites, sprites_drawn;
    int32_t texts, texts_drawn;
    int32_t shapes, shapes_drawn;
    int32_t tilemaps, tilemaps_drawn;
} goral_cull_counts;

// For the latest picture, summed over its cameras.
goral_cull_counts goral_scene_cull_counts(const goral_scene *scene);

GORAL_END_DECLARATIONS

#endif

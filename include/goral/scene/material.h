// The material component: a shader and its parameters, for whatever its object draws.
// Include <goral/scene.h>, which says how calls fail.
#ifndef GORAL_SCENE_MATERIAL_H
#define GORAL_SCENE_MATERIAL_H

#include <goral/draw.h>
#include <goral/scene/object.h>
#include <goral/shader.h>

GORAL_BEGIN_DECLARATIONS

// The value of one of a shader's uniforms.
typedef struct goral_material_param {
    const char *name;
    goral_vec4 value;         // a float, int or bool takes x, and a vector as many as it has
    const goral_image *image; // for a sampler2D
    goral_filter filter;
    bool repeats; // the image is tiled; otherwise its edge goes on for ever
} goral_material_param;

// It has a shader or a base. Objects with equal materials are still drawn together.
typedef struct goral_material_desc {
    const goral_shader *shader;
    // An object whose material this one shares, as that is at each picture; the parameters here
    // override its. That object has a shader of its own, and need not draw anything.
    goral_object base;
    const goral_material_param
        *params;         // the rest keep the values that the source gives them, or zero
    int32_t param_count; // at most 32, and 6 of them images
    float margin;        // pixels, up to 256, by which a frame is drawn larger: room for an outline
} goral_material_desc;

// Adds a material, or replaces the object's.
bool goral_material_add(goral_scene *scene, goral_object object, const goral_material_desc *desc);
void goral_material_remove(goral_scene *scene, goral_object object);

// False if the object has no material. The parameters last until it is next changed.
bool goral_material_describe(const goral_scene *scene, goral_object object,
                             goral_material_desc *desc);

// Each sets one parameter. A name that the shader does not declare is a failure.
bool goral_material_set(goral_scene *scene, goral_object object, const goral_material_param *param);
bool goral_material_set_float(goral_scene *scene, goral_object object, const char *name,
                              float value);
bool goral_material_set_vector(goral_scene *scene, goral_object object, const char *name,
                               goral_vec4 value);
bool goral_material_set_color(goral_scene *scene, goral_object object, const char *name,
                              goral_color color);
bool goral_material_set_image(goral_scene *scene, goral_object object, const char *name,
                              const goral_image *image);

// Returns a parameter to the base's value, or the source's.
bool goral_material_unset(goral_scene *scene, goral_object object, const char *name);

GORAL_END_DECLARATIONS

#endif

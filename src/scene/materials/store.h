// What a scene holds for its materials.
#ifndef GR_SCENE_MATERIALS_STORE_H
#define GR_SCENE_MATERIALS_STORE_H

#include "scene/state.h"

// It owns its shader and its images.
typedef struct gr_material {
    const goral_shader *shader;
    goral_object base;
    float margin;
    // The names are the scene's constants, so equal ones are one.
    GR_ARRAY(goral_material_param) params;
} gr_material;

typedef struct gr_materials {
    gr_type type;
    gr_members members;
    GR_ARRAY(gr_material) all; // by dense index; its count is not used
    float widest_margin;       // that any has had
} gr_materials;

static inline const gr_materials *gr_materials_of(const goral_scene *scene) {
    return (const gr_materials *)scene->types.items[GR_MATERIAL_TYPE];
}

// Null if the object has none.
static inline gr_material *gr_material_in(const goral_scene *scene, uint32_t slot) {
    const gr_materials *materials = gr_materials_of(scene);
    uint32_t index = gr_members_find(&materials->members, slot);
    return index == GR_ABSENT ? NULL : &materials->all.items[index];
}

// The one that has the shader: itself, or its base. Null if neither has one.
static inline const gr_material *gr_material_root(const goral_scene *scene,
                                                  const gr_material *material) {
    if (material && !material->shader)
        material = gr_material_in(scene, gr_hierarchy_slot(&scene->tree, material->base));
    return material && material->shader ? material : NULL;
}

// No less than the margin with which an object is drawn, whatever becomes of its material's base.
// The object is flagged as changed when this grows.
static inline float gr_widest_margin(const goral_scene *scene, uint32_t slot) {
    return gr_material_in(scene, slot) ? gr_materials_of(scene)->widest_margin : 0;
}

#endif

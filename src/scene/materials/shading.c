// Lays a material's parameters over its base's.
#include "scene/materials/shading.h"

static gr_uniform uniform_of(uint32_t number, const goral_material_param *param) {
    return (gr_uniform){number, param->value, param->image, param->filter, param->repeats};
}

bool gr_materials_alike(const gr_material *a, const gr_material *b) {
    if (!a || !b)
        return a == b;
    bool alike = a->shader == b->shader && goral_object_equal(a->base, b->base) &&
                 a->margin == b->margin && a->params.count == b->params.count;
    for (uint32_t i = 0; alike && i < a->params.count; i++) {
        const goral_material_param *left = &a->params.items[i];
        const goral_material_param *right = &b->params.items[i];
        alike =
            left->name == right->name && gr_same_value(uniform_of(0, left), uniform_of(0, right));
    }
    return alike;
}

static const goral_material_param *param_for(const gr_material *material,
                                             const gr_declaration *uniform) {
    for (uint32_t i = 0; i < material->params.count; i++) {
        const goral_material_param *param = &material->params.items[i];
        if ((param->image != NULL) == uniform->is_image && strcmp(param->name, uniform->name) == 0)
            return param;
    }
    return NULL;
}

bool gr_shading_resolve(goral_scene *scene, uint32_t slot, goral_draw_list *list,
                        gr_shading *shading) {
    const gr_material *own = gr_material_in(scene, slot);
    const gr_material *root = gr_material_root(scene, own);
    *shading = (gr_shading){0};
    if (own && !root) {
        const char *name = gr_interner_bytes(&scene->texts, scene->names.items[slot]);
        goral_error doubt;
        gr_error_set(&doubt, GORAL_ERROR_ARGUMENT,
                     "%s%sthe material has neither a shader nor a base that has one",
                     name ? name : "", name ? ": " : "");
        gr_scene_warn(scene, doubt.message);
    }
    if (!own || !root)
        return true;
    *shading = (gr_shading){root->shader, list->uniforms.count, 0,
                            own->margin > 0 ? own->margin : root->margin};
    for (uint32_t i = 0; i < root->shader->uniforms.count; i++) {
        const gr_declaration *uniform = &root->shader->uniforms.items[i];
        const goral_material_param *param = param_for(own, uniform);
        param = param ? param : param_for(root, uniform);
        if (param && !gr_array_push(&list->allocator, &list->uniforms, uniform_of(i, param)))
            return false;
    }
    shading->uniform_count = list->uniforms.count - shading->first_uniform;
    return true;
}

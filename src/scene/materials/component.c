// Adding, changing and removing materials.
#include "scene/materials/component.h"

#include "base/spelling.h"
#include "draw/shader.h"
#include "scene/checks.h"
#include "scene/materials/store.h"
#include "scene/sprites/store.h"

#define WIDEST_MARGIN 256.0f

static bool check_value(const goral_material_param *param, goral_error *error) {
    goral_vec4 v = param->value;
    if (!param->name || !*param->name)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a parameter has no name");
    if ((unsigned)param->filter > GORAL_FILTER_LINEAR)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "filter is none of its values");
    return (isfinite(v.x) && isfinite(v.y) && isfinite(v.z) && isfinite(v.w)) ||
           gr_fail(error, GORAL_ERROR_ARGUMENT, "parameter \"%s\" is not finite", param->name);
}

static bool check_declared(const goral_shader *shader, const goral_material_param *param,
                           goral_error *error) {
    const gr_declaration *uniform = gr_shader_find(shader, param->name);
    if (uniform)
        return uniform->is_image == (param->image != NULL) ||
               gr_fail(error, GORAL_ERROR_ARGUMENT, "%s: \"%s\" takes %s", shader->name,
                       param->name, uniform->is_image ? "an image" : "numbers, not an image");
    gr_nearest nearest = {.word = param->name};
    for (uint32_t i = 0; i < shader->uniforms.count; i++)
        gr_nearest_offer(&nearest, shader->uniforms.items[i].name);
    gr_error_set(error, GORAL_ERROR_NOT_FOUND, "%s: no parameter is named \"%s\"", shader->name,
                 param->name);
    if (nearest.best)
        gr_error_append(error, "; the nearest is \"%s\"", nearest.best);
    return false;
}

static bool check(const goral_material_desc *desc, goral_error *error) {
    if (desc->shader && desc->base.index)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a material has a shader or a base, not both");
    return gr_range_check("margin", desc->margin, WIDEST_MARGIN, error) &&
           gr_check_array("params", desc->params, desc->param_count, INT32_MAX, error);
}

goral_material_param *gr_param_find(const goral_material_param *params, size_t count,
                                    const char *name) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(params[i].name, name) == 0)
            return (goral_material_param *)&params[i];
    return NULL;
}

static goral_material_param *find_param(const gr_material *material, const char *name) {
    return gr_param_find(material->params.items, material->params.count, name);
}

static bool set_param(goral_scene *scene, gr_material *material, goral_material_param param,
                      goral_error *error) {
    goral_material_param *kept = find_param(material, param.name);
    if (!kept) {
        if (material->params.count == GR_MOST_PARAMS)
            return gr_fail(error, GORAL_ERROR_LIMIT, "a material may have %d parameters",
                           GR_MOST_PARAMS);
        goral_material_param blank = {.name =
                                          gr_scene_constant(scene, param.name, strlen(param.name))};
        if (!blank.name || !gr_array_push(&scene->allocator, &material->params, blank))
            return gr_out_of_memory(error);
        kept = &material->params.items[material->params.count - 1];
    }
    param.image = gr_shared_retain(gr_shared_latest(param.image));
    gr_shared_release(kept->image);
    *kept = param.image ? (goral_material_param){kept->name, .image = param.image,
                                                 .filter = param.filter, .repeats = param.repeats}
                        : (goral_material_param){kept->name, .value = param.value};
    return true;
}

static void let_go(goral_scene *scene, gr_material *material) {
    gr_shared_release(material->shader);
    for (uint32_t i = 0; i < material->params.count; i++)
        gr_shared_release(material->params.items[i].image);
    gr_array_free(&scene->allocator, &material->params);
}

// A parameter that the shader lacks is kept: the shader's next version may have it.
static bool fill(goral_scene *scene, gr_material *material, const goral_material_desc *desc,
                 goral_error *error) {
    const gr_material *root = gr_material_root(scene, material);
    for (int32_t i = 0; i < desc->param_count; i++) {
        goral_error doubt;
        if (!check_value(&desc->params[i], error) ||
            !set_param(scene, material, desc->params[i], error))
            return false;
        if (root && !check_declared(root->shader, &desc->params[i], &doubt))
            gr_scene_warn(scene, doubt.message);
    }
    return true;
}

// The sprites' order notes which of them have a material.
static void reorder_sprite(goral_scene *scene, uint32_t slot) {
    gr_sprites *sprites = gr_sprites_of(scene);
    sprites->order.stale |= gr_members_find(&sprites->members, slot) != GR_ABSENT;
}

static void note_margin(goral_scene *scene, gr_materials *materials, uint32_t slot, float margin) {
    const gr_index_array *slots = &materials->members.slots;
    for (uint32_t i = 0; margin > materials->widest_margin && i < slots->count; i++)
        gr_transforms_flag(&scene->transforms, slots->items[i], GR_STALE_BASIS);
    materials->widest_margin = GR_MAX(materials->widest_margin, margin);
    if (materials->widest_margin > 0)
        gr_transforms_flag(&scene->transforms, slot, GR_STALE_BASIS);
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    gr_materials *materials = (gr_materials *)type;
    const goral_allocator *allocator = &scene->allocator;
    const goral_material_desc *desc = description;
    if (!check(desc, error))
        return false;
    if (gr_hierarchy_slot(&scene->tree, desc->base) == slot)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "a material cannot be its own base");
    gr_material fresh = {gr_shared_retain(gr_shared_latest(desc->shader)), desc->base,
                         .margin = desc->margin};
    gr_material *old = gr_material_in(scene, slot);
    if (!fill(scene, &fresh, desc, error) ||
        !(old ||
          (gr_array_reserve(allocator, &materials->all,
                            (size_t)materials->members.slots.count + 1) &&
           gr_members_add(&materials->members, allocator, slot)) ||
          gr_out_of_memory(error))) {
        let_go(scene, &fresh);
        return false;
    }
    if (old)
        let_go(scene, old);
    else
        reorder_sprite(scene, slot);
    materials->all.items[gr_members_find(&materials->members, slot)] = fresh;
    note_margin(scene, materials, slot, fresh.margin);
    return true;
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    (void)type;
    const gr_material *m = gr_material_in(scene, slot);
    if (!m)
        return NULL;
    goral_material_desc desc = {m->shader, m->base, m->params.items, (int32_t)m->params.count,
                                m->margin};
    return memcpy(room, &desc, sizeof desc);
}

static void remove_material(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_materials *materials = (gr_materials *)type;
    uint32_t index = gr_members_find(&materials->members, slot);
    if (index == GR_ABSENT)
        return;
    let_go(scene, &materials->all.items[index]);
    materials->all.items[index] =
        materials->all.items[gr_members_remove(&materials->members, index)];
    reorder_sprite(scene, slot);
}

static void free_materials(goral_scene *scene, gr_type *type) {
    gr_materials *materials = (gr_materials *)type;
    gr_members_free(&materials->members, &scene->allocator);
    gr_array_free(&scene->allocator, &materials->all);
}

const goral_field gr_param_fields[] = {
    {GORAL_FIELD(goral_material_param, name, TEXT)},
    {GORAL_FIELD(goral_material_param, value, VEC4)},
    {GORAL_FIELD(goral_material_param, image, IMAGE)},
    {GORAL_FIELD(goral_material_param, filter, CHOICE), GR_CHOICES(gr_filter_names)},
    {GORAL_FIELD(goral_material_param, repeats, BOOL)},
};

static const goral_field fields[] = {
    {GORAL_FIELD(goral_material_desc, shader, SHADER)},
    {GORAL_FIELD(goral_material_desc, base, OBJECT)},
    {GORAL_FIELD(goral_material_desc, params, LIST), .item_fields = gr_param_fields,
     .item_field_count = GR_COUNT_OF(gr_param_fields), .item_size = sizeof(goral_material_param),
     .count_offset = offsetof(goral_material_desc, param_count)},
    {GORAL_FIELD(goral_material_desc, margin, FLOAT)},
};

static void list_held(const gr_type *type, gr_census *census) {
    const gr_materials *materials = (const gr_materials *)type;
    for (uint32_t i = 0; i < materials->members.slots.count; i++) {
        const gr_material *material = &materials->all.items[i];
        gr_census_add(census, material->shader);
        for (uint32_t k = 0; k < material->params.count; k++)
            gr_census_add(census, material->params.items[k].image);
    }
}

const gr_type gr_material_type = {
    .name = "material",
    .size = sizeof(goral_material_desc),
    .defaults = &(const goral_material_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, remove_material, .free = free_materials,
                                    .list_held = list_held},
    .storage_size = sizeof(gr_materials),
};

// ---- The public functions

bool goral_material_add(goral_scene *scene, goral_object object, const goral_material_desc *desc) {
    // A file's base is filled in after the material is put, so only here can it be insisted on.
    if (gr_hierarchy_slot(&scene->tree, object) &&
        (!desc || !gr_material_root(scene, &(gr_material){desc->shader, .base = desc->base}))) {
        gr_error_set(&scene->error, GORAL_ERROR_ARGUMENT,
                     "a material needs a shader, or a base whose own material has one");
        return gr_scene_report_in(scene, object.index);
    }
    return gr_engine_add(scene, object, GR_MATERIAL_TYPE, desc);
}

void goral_material_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_MATERIAL_TYPE);
}

bool goral_material_describe(const goral_scene *scene, goral_object object,
                             goral_material_desc *desc) {
    return gr_engine_describe(scene, object, GR_MATERIAL_TYPE, desc);
}

// Null, with the failure reported, if the object has none.
static gr_material *material_of(goral_scene *scene, goral_object object) {
    const gr_materials *materials = gr_materials_of(scene);
    uint32_t index = gr_engine_member(scene, object, &materials->type, &materials->members);
    return index == GR_ABSENT ? NULL : &materials->all.items[index];
}

bool goral_material_set(goral_scene *scene, goral_object object,
                        const goral_material_param *param) {
    goral_material_param wanted = param ? *param : (goral_material_param){0};
    gr_material *material = material_of(scene, object);
    const gr_material *root = gr_material_root(scene, material);
    return material && ((check_value(&wanted, &scene->error) &&
                         (!root || check_declared(root->shader, &wanted, &scene->error)) &&
                         set_param(scene, material, wanted, &scene->error)) ||
                        gr_scene_report_in(scene, object.index));
}

bool goral_material_set_float(goral_scene *scene, goral_object object, const char *name,
                              float value) {
    return goral_material_set(scene, object, &(goral_material_param){name, .value.x = value});
}

bool goral_material_set_vector(goral_scene *scene, goral_object object, const char *name,
                               goral_vec4 value) {
    return goral_material_set(scene, object, &(goral_material_param){name, .value = value});
}

bool goral_material_set_color(goral_scene *scene, goral_object object, const char *name,
                              goral_color color) {
    return goral_material_set(
        scene, object,
        &(goral_material_param){name, .value = {color.r, color.g, color.b, color.a}});
}

bool goral_material_set_image(goral_scene *scene, goral_object object, const char *name,
                              const goral_image *image) {
    return goral_material_set(scene, object, &(goral_material_param){name, .image = image});
}

bool goral_material_unset(goral_scene *scene, goral_object object, const char *name) {
    gr_material *material = material_of(scene, object);
    goral_material_param *param = material && name ? find_param(material, name) : NULL;
    if (param) {
        gr_shared_release(param->image);
        const goral_material_param *end = material->params.items + --material->params.count;
        memmove(param, param + 1, (size_t)(end - param) * sizeof *param);
    }
    return material != NULL;
}

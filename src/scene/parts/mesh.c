// The mesh component. Its storage is also that of all parts.
#include "scene/parts/figures.h"
#include "scene/parts/mesh_figure.h"
#include "scene/parts/picture_poses.h"
#include "scene/parts/refresh.h"
#include "scene/parts/stamps.h"

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *desc,
                goral_error *error) {
    (void)type;
    gr_figure figure;
    return gr_mesh_figure(scene, desc, &figure, error) &&
           gr_figure_put(scene, GR_PART_OF_MESH, slot, figure, error);
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    const gr_figure *figure = gr_figure_describe(scene, type, slot, room);
    if (!figure)
        return NULL;
    goral_mesh_desc *desc = (goral_mesh_desc *)room;
    desc->size = figure->size;
    desc->radius = figure->radius;
    desc->height = figure->height;
    desc->color = gr_figure_tint(figure);
    desc->hidden = figure->hidden;
    return desc;
}

static void free_parts(goral_scene *scene, gr_type *type) {
    const goral_allocator *allocator = &scene->allocator;
    gr_parts *parts = (gr_parts *)type;
    gr_part_stamps_free(parts, allocator);
    gr_looks_free(&parts->looks, allocator);
    gr_array_free(allocator, &parts->links);
    gr_array_free(allocator, &parts->owners);
    gr_array_free(allocator, &parts->chains);
    gr_sphere_tree_free(&parts->tree, allocator);
    gr_array_free(allocator, &parts->gliding);
    gr_array_free(allocator, &parts->posing_room);
    gr_picture_poses_free(&parts->picture_poses, allocator);
    gr_members_free(&parts->lit_models, allocator);
    gr_array_free(allocator, &parts->found);
    gr_figures_free(scene, type);
}

static void begin_step(goral_scene *scene, gr_type *type) {
    (void)type;
    gr_part_stamps_drop_old(scene);
    gr_parts_begin_step(scene);
}

static bool prepare(goral_scene *scene, gr_type *type, const goral_view *view) {
    gr_part_stamps_drop_old(scene);
    gr_picture_poses_begin(&((gr_parts *)type)->picture_poses);
    ((gr_parts *)type)->counts = (goral_cull_counts){.parts = (int32_t)gr_parts_count(scene)};
    return gr_parts_refresh(scene, view->lag);
}

static const char *const shapes[] = {"box", "sphere", "capsule", "cylinder", "plane"};
static const char *const alphas[] = {"auto", "opaque", "mask", "blend"};

static const goral_field fields[] = {
    {GORAL_FIELD(goral_mesh_desc, shape, CHOICE), GR_CHOICES(shapes)},
    {GORAL_FIELD(goral_mesh_desc, size, VEC3)},
    {GORAL_FIELD(goral_mesh_desc, radius, FLOAT)},
    {GORAL_FIELD(goral_mesh_desc, height, FLOAT)},
    {GORAL_FIELD(goral_mesh_desc, segments, INT)},
    {GORAL_FIELD(goral_mesh_desc, geometry, GEOMETRY)},
    {GORAL_FIELD(goral_mesh_desc, height_map, IMAGE)},
    {GORAL_OPTIONAL_FIELD(goral_mesh_desc, color, COLOR)},
    {GORAL_FIELD(goral_mesh_desc, unlit, BOOL)},
    {GORAL_FIELD(goral_mesh_desc, wireframe, BOOL)},
    {GORAL_FIELD(goral_mesh_desc, metallic, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_mesh_desc, roughness, FLOAT)},
    {GORAL_FIELD(goral_mesh_desc, emission, COLOR)},
    {GORAL_OPTIONAL_FIELD(goral_mesh_desc, emission_strength, FLOAT)},
    {GORAL_FIELD(goral_mesh_desc, alpha, CHOICE), GR_CHOICES(alphas)},
    {GORAL_OPTIONAL_FIELD(goral_mesh_desc, alpha_cutoff, FLOAT)},
    {GORAL_FIELD(goral_mesh_desc, double_sided, BOOL)},
    {GORAL_FIELD(goral_mesh_desc, color_map, IMAGE)},
    {GORAL_FIELD(goral_mesh_desc, metal_rough_map, IMAGE)},
    {GORAL_FIELD(goral_mesh_desc, normal_map, IMAGE)},
    {GORAL_FIELD(goral_mesh_desc, occlusion_map, IMAGE)},
    {GORAL_FIELD(goral_mesh_desc, emission_map, IMAGE)},
    {GORAL_OPTIONAL_FIELD(goral_mesh_desc, uv_scale, VEC2)},
    {GORAL_FIELD(goral_mesh_desc, uv_offset, VEC2)},
    {GORAL_OPTIONAL_FIELD(goral_mesh_desc, filter, CHOICE), GR_CHOICES(gr_filter_names)},
    {GORAL_FIELD(goral_mesh_desc, sprite, OBJECT)},
    {GORAL_FIELD(goral_mesh_desc, layer, INT)},
    {GORAL_FIELD(goral_mesh_desc, hidden, BOOL)},
    {GORAL_FIELD(goral_mesh_desc, no_shadow, BOOL)},
    {GORAL_FIELD(goral_mesh_desc, line_width, FLOAT)},
};

// For lines and models too.
static void list_held(const gr_type *type, gr_census *census) {
    const gr_parts *parts = (const gr_parts *)type;
    gr_looks_list_held(&parts->looks, census);
    gr_census_add(census, parts->segment);
}

const gr_type gr_mesh_type = {
    .name = "mesh",
    .size = sizeof(goral_mesh_desc),
    .defaults = &(const goral_mesh_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, gr_figure_remove, free_parts,
                                    .begin_step = begin_step, .prepare = prepare,
                                    .list_held = list_held},
    .storage_size = sizeof(gr_parts),
};

bool goral_mesh_add(goral_scene *scene, goral_object object, const goral_mesh_desc *desc) {
    return gr_engine_add(scene, object, GR_MESH_TYPE, desc);
}

void goral_mesh_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_MESH_TYPE);
}

bool goral_mesh_describe(const goral_scene *scene, goral_object object, goral_mesh_desc *desc) {
    return gr_engine_describe(scene, object, GR_MESH_TYPE, desc);
}

bool goral_mesh_set_color(goral_scene *scene, goral_object object, goral_color color) {
    return gr_figure_set_tint(scene, GR_PART_OF_MESH, object, color);
}

bool goral_mesh_set_hidden(goral_scene *scene, goral_object object, bool hidden) {
    return gr_figure_set_hidden(scene, GR_PART_OF_MESH, object, hidden);
}

// The lines component.
#include "scene/parts/figures.h"
#include "scene/parts/mesh_figure.h"
#include "scene/settings.h"

static bool check(const goral_lines_desc *desc, goral_error *error) {
    if (desc->point_count < 0 || (desc->point_count && !desc->points))
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "points and point_count go together");
    if (desc->point_count % 2)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "there are %d points; each segment needs two",
                       desc->point_count);
    return gr_color_check("color", desc->color, error) &&
           gr_range_check("width", desc->width, GR_WIDEST_LINE, error) &&
           gr_rank_check("layer", desc->layer, error);
}

// A look's points are those of its geometry. This finds one that has these already: the one that
// they came from, as for a clone, or the object's own.
static const goral_geometry *geometry_with(const goral_scene *scene, const gr_type *type,
                                           uint32_t slot, const goral_lines_desc *desc) {
    const gr_looks *looks = &gr_parts_of(scene)->looks;
    const gr_figure *own = gr_figure_in((const gr_figures *)type, slot);
    uint32_t look = gr_looks_find(looks, type, desc);
    look = look || !own ? look : own->look;
    const goral_geometry *geometry = look ? looks->looks.items[look].owned : NULL;
    size_t size = (size_t)desc->point_count * sizeof *desc->points;
    return geometry && geometry->desc.vertex_count == desc->point_count &&
                   memcmp(geometry->desc.positions, desc->points, size) == 0
               ? goral_geometry_retain(geometry)
               : NULL;
}

// Zero if out of memory. The geometry may be null.
static uint32_t take_look(goral_scene *scene, const gr_type *type, goral_lines_desc common,
                          const goral_geometry *geometry) {
    static const goral_surface surfaces[] = {{.unlit = false}, {.unlit = true}};
    gr_looks *looks = &gr_parts_of(scene)->looks;
    common.points = geometry ? geometry->desc.positions : NULL;
    uint32_t look = gr_looks_take(looks, &scene->allocator, type, &common);
    if (!look || looks->looks.items[look].finished)
        return look;
    looks->looks.items[look].owned = gr_shared_retain(geometry);
    gr_look_traits traits = {common.layer, common.width, .fades = true};
    gr_rest_part piece = {geometry, &surfaces[common.unlit], .node = -1};
    if (gr_looks_finish(looks, &scene->allocator, look, traits, &piece, geometry != NULL))
        return look;
    gr_looks_drop(looks, &scene->allocator, look);
    return 0;
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    goral_lines_desc desc = *(const goral_lines_desc *)description;
    if (!check(&desc, error))
        return false;
    gr_figure figure = gr_figure_tinted(desc.color, desc.hidden);
    desc.color.set = desc.hidden = false;
    const goral_geometry *geometry = NULL;
    if (desc.point_count) {
        geometry = geometry_with(scene, type, slot, &desc);
        if (!geometry)
            geometry = goral_geometry_create(&(goral_geometry_desc){GORAL_TOPOLOGY_LINES,
                                                                    desc.points, desc.point_count,
                                                                    .allocator = scene->lasting},
                                             error);
        if (!geometry)
            return false;
    }
    figure.look = take_look(scene, type, desc, geometry);
    gr_shared_release(geometry);
    return figure.look ? gr_figure_put(scene, GR_PART_OF_LINES, slot, figure, error)
                       : gr_out_of_memory(error);
}

static const void *describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                            gr_description *room) {
    const gr_figure *figure = gr_figure_describe(scene, type, slot, room);
    if (!figure)
        return NULL;
    goral_lines_desc *desc = (goral_lines_desc *)room;
    desc->color = gr_figure_tint(figure);
    desc->hidden = figure->hidden;
    return desc;
}

static const goral_field point_field = {"", .type = GORAL_FIELD_VEC3};

static const goral_field fields[] = {
    {GORAL_FIELD(goral_lines_desc, points, LIST), .item_fields = &point_field,
     .item_field_count = 1, .item_size = sizeof(goral_vec3),
     .count_offset = offsetof(goral_lines_desc, point_count)},
    {GORAL_OPTIONAL_FIELD(goral_lines_desc, color, COLOR)},
    {GORAL_FIELD(goral_lines_desc, width, FLOAT)},
    {GORAL_FIELD(goral_lines_desc, unlit, BOOL)},
    {GORAL_FIELD(goral_lines_desc, layer, INT)},
    {GORAL_FIELD(goral_lines_desc, hidden, BOOL)},
};

const gr_type gr_lines_type = {
    .name = "lines",
    .size = sizeof(goral_lines_desc),
    .defaults = &(const goral_lines_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, describe, gr_figure_remove, .free = gr_figures_free},
    .storage_size = sizeof(gr_figures),
};

bool goral_lines_add(goral_scene *scene, goral_object object, const goral_lines_desc *desc) {
    return gr_engine_add(scene, object, GR_LINES_TYPE, desc);
}

void goral_lines_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_LINES_TYPE);
}

bool goral_lines_describe(const goral_scene *scene, goral_object object, goral_lines_desc *desc) {
    return gr_engine_describe(scene, object, GR_LINES_TYPE, desc);
}

bool goral_lines_set_color(goral_scene *scene, goral_object object, goral_color color) {
    return gr_figure_set_tint(scene, GR_PART_OF_LINES, object, color);
}

bool goral_lines_set_hidden(goral_scene *scene, goral_object object, bool hidden) {
    return gr_figure_set_hidden(scene, GR_PART_OF_LINES, object, hidden);
}

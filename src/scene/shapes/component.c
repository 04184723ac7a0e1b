// The shape component: its storage, its place in a picture, and its public functions.
#include "scene/shapes/component.h"

#include "scene/materials/store.h"
#include "scene/shapes/check.h"
#include "scene/shapes/stamps.h"
#include "scene/shapes/store.h"

static size_t points_size(const goral_shape_desc *desc) {
    return (size_t)desc->point_count * sizeof(goral_vec3);
}

static void free_points(goral_scene *scene, const goral_shape_desc *desc) {
    gr_free(&scene->allocator, (void *)desc->points, points_size(desc));
}

static bool put(goral_scene *scene, gr_type *type, uint32_t slot, const void *description,
                goral_error *error) {
    gr_shapes *shapes = (gr_shapes *)type;
    goral_shape_desc desc = *(const goral_shape_desc *)description;
    if (!gr_shape_check(&desc, error))
        return false;
    const goral_shape_desc *found = gr_plain_find(&shapes->plain, slot);
    goral_shape_desc old = found ? *found : (goral_shape_desc){0};
    // A line that is given anew at each step keeps its memory.
    bool in_place = desc.point_count == old.point_count;
    void *points = in_place           ? (void *)old.points
                   : desc.point_count ? gr_allocate(&scene->allocator, points_size(&desc))
                                      : NULL;
    if (desc.point_count && !points)
        return gr_out_of_memory(error);
    if (points)
        memmove(points, desc.points, points_size(&desc));
    desc.points = points;
    bool kept = gr_plain_put(scene, type, slot, &desc, error);
    if (!in_place)
        free_points(scene, kept ? &old : &desc);
    gr_crowd_note_change(&shapes->crowd, scene, slot, !found);
    return kept;
}

static void remove_shape(goral_scene *scene, gr_type *type, uint32_t slot) {
    gr_shapes *shapes = (gr_shapes *)type;
    const goral_shape_desc *desc = gr_plain_find(&shapes->plain, slot);
    if (!desc)
        return;
    free_points(scene, desc);
    uint32_t index = gr_members_find(&shapes->plain.members, slot);
    gr_plain_remove(scene, type, slot);
    gr_crowd_note_removal(&shapes->crowd, scene, &shapes->plain.members, index);
}

static void free_shapes(goral_scene *scene, gr_type *type) {
    gr_shapes *shapes = (gr_shapes *)type;
    gr_crowd_free(&shapes->crowd, &scene->allocator);
    gr_array_free(&scene->allocator, &shapes->stamps);
    gr_plain_free(scene, type);
}

// ---- Drawing

static void begin_step(goral_scene *scene, gr_type *type) {
    (void)type;
    gr_shape_stamps_drop_old(scene);
}

static goral_sphere measure(const goral_scene *scene, uint32_t index, const goral_mat4 *world,
                            int32_t *layer) {
    const gr_plain *all = &gr_shapes_of(scene)->plain;
    const goral_shape_desc *desc = gr_plain_at(all, index);
    *layer = desc->pen.layer;
    return gr_shape_bounds(desc, world, gr_widest_margin(scene, all->members.slots.items[index]));
}

static bool prepare(goral_scene *scene, gr_type *type, const goral_view *view) {
    gr_shapes *shapes = (gr_shapes *)type;
    gr_shape_stamps_drop_old(scene);
    return gr_crowd_prepare(&shapes->crowd, scene, &shapes->plain.members, view->lag, measure);
}

static bool draw(gr_type *type, const gr_picture *picture) {
    gr_shapes *shapes = (gr_shapes *)type;
    const goral_scene *scene = picture->scene;
    gr_easel easel = {.picture = picture};
    const gr_index_array *in_view = gr_crowd_in_view(&shapes->crowd, picture);
    picture->counts->shapes = (int32_t)shapes->plain.members.slots.count;
    for (uint32_t i = 0; i < in_view->count; i++) {
        const goral_shape_desc *desc = gr_plain_at(&shapes->plain, in_view->items[i]);
        if (desc->pen.hidden || !gr_easel_turn_to(&easel, desc->pen.layer))
            continue;
        uint32_t slot = shapes->plain.members.slots.items[in_view->items[i]];
        goral_mat4 world =
            gr_transforms_world(&scene->transforms, &scene->tree, slot, picture->list->view.lag);
        gr_piece piece =
            gr_shape_piece(&desc->pen, (goral_vec3){world.m[12], world.m[13], world.m[14]});
        piece.tie = GR_TIE_SHAPES;
        piece.slot = slot;
        goral_vec3 snapped = gr_easel_snap(&easel, piece.origin);
        memcpy(&world.m[12], &snapped, sizeof snapped);
        if (!gr_shape_add_records(&easel, desc, &world, &piece) || !gr_picture_add(picture, &piece))
            return false;
        picture->counts->shapes_drawn += piece.count > 0;
    }
    return gr_shape_stamps_draw(&easel);
}

// ---- The type

static const char *const kinds[] = {"rectangle", "circle", "line"};
static const goral_field point_field = {"", .type = GORAL_FIELD_VEC3};

#define PEN_FIELD(member, kind) \
    .name = #member, .type = GORAL_FIELD_##kind, .offset = offsetof(goral_shape_desc, pen.member)

static const goral_field fields[] = {
    {GORAL_FIELD(goral_shape_desc, kind, CHOICE), GR_CHOICES(kinds)},
    {GORAL_FIELD(goral_shape_desc, size, VEC2)},
    {GORAL_FIELD(goral_shape_desc, radius, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_shape_desc, pivot, VEC2)},
    {GORAL_FIELD(goral_shape_desc, points, LIST), .item_fields = &point_field,
     .item_field_count = 1, .item_size = sizeof(goral_vec3),
     .count_offset = offsetof(goral_shape_desc, point_count)},
    {GORAL_FIELD(goral_shape_desc, closed, BOOL)},
    {GORAL_FIELD(goral_shape_desc, round, BOOL)},
    {PEN_FIELD(color, COLOR), .optional = true},
    {PEN_FIELD(stroked, BOOL)},
    {PEN_FIELD(width, FLOAT)},
    {PEN_FIELD(hard, BOOL)},
    {PEN_FIELD(layer, INT)},
    {PEN_FIELD(order, INT)},
    {PEN_FIELD(hidden, BOOL)},
    {PEN_FIELD(blend, CHOICE), GR_CHOICES(gr_blend_names)},
    {PEN_FIELD(unlit, BOOL)},
};

const gr_type gr_shape_type = {
    .name = "shape",
    .size = sizeof(goral_shape_desc),
    .defaults = &(const goral_shape_desc){0},
    .fields = fields,
    .field_count = GR_COUNT_OF(fields),
    .calls = &(const gr_type_calls){put, gr_plain_describe, remove_shape, free_shapes,
                                    .begin_step = begin_step, .prepare = prepare, .draw = draw},
    .storage_size = sizeof(gr_shapes),
};

bool goral_shape_add(goral_scene *scene, goral_object object, const goral_shape_desc *desc) {
    return gr_engine_add(scene, object, GR_SHAPE_TYPE, desc);
}

void goral_shape_remove(goral_scene *scene, goral_object object) {
    gr_engine_remove(scene, object, GR_SHAPE_TYPE);
}

bool goral_shape_describe(const goral_scene *scene, goral_object object, goral_shape_desc *desc) {
    return gr_engine_describe(scene, object, GR_SHAPE_TYPE, desc);
}

bool goral_shape_set_size(goral_scene *scene, goral_object object, goral_vec2 size) {
    goral_shape_desc desc;
    if (!gr_engine_require(scene, object, GR_SHAPE_TYPE, &desc))
        return false;
    desc.size = size;
    return goral_shape_add(scene, object, &desc);
}

bool goral_shape_set_color(goral_scene *scene, goral_object object, goral_color color) {
    goral_shape_desc desc;
    if (!gr_engine_require(scene, object, GR_SHAPE_TYPE, &desc))
        return false;
    desc.pen.color = (goral_optional_color)GORAL_SET(color);
    return goral_shape_add(scene, object, &desc);
}

bool goral_shape_set_hidden(goral_scene *scene, goral_object object, bool hidden) {
    goral_shape_desc desc;
    if (!gr_engine_require(scene, object, GR_SHAPE_TYPE, &desc))
        return false;
    desc.pen.hidden = hidden;
    return goral_shape_add(scene, object, &desc);
}

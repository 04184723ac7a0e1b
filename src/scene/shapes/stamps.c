// Shapes drawn with no object.
#include "scene/shapes/stamps.h"

#include "scene/shapes/check.h"
#include "scene/shapes/store.h"

bool goral_scene_draw_shape(goral_scene *scene, goral_vec3 position, const goral_shape_desc *desc) {
    gr_shapes *shapes = gr_shapes_of(scene);
    desc = desc ? desc : shapes->plain.type.defaults;
    if (!gr_shape_check(desc, &scene->error) ||
        !gr_shape_check_point("position", position, &scene->error))
        return gr_scene_report(scene);
    int32_t count = desc->kind == GORAL_SHAPE_LINE ? gr_shape_segments(desc) : 1;
    if (desc->pen.hidden || count < 1)
        return true;
    if (!gr_array_reserve(&scene->allocator, &shapes->stamps, shapes->stamps.count + (size_t)count))
        return gr_scene_out_of_memory(scene);
    gr_shape_stamp stamp = {*desc, .ends = {position}};
    stamp.desc.round = gr_shape_is_round(desc);
    stamp.desc.points = NULL;
    for (int32_t i = 0; i < count; i++) {
        for (int32_t k = 0; desc->point_count && k < 2; k++)
            stamp.ends[k] = goral_vec3_add(position, desc->points[(i + k) % desc->point_count]);
        stamp.life = gr_stamp_begin(&scene->stamp_clock, scene->transforms.in_step);
        shapes->stamps.items[shapes->stamps.count++] = stamp;
    }
    return true;
}

static bool draw_with(goral_scene *scene, goral_vec3 position, goral_shape_desc desc,
                      const goral_pen *pen) {
    desc.pen = pen ? *pen : (goral_pen){0};
    return goral_scene_draw_shape(scene, position, &desc);
}

bool goral_scene_draw_line(goral_scene *scene, goral_vec3 from, goral_vec3 to,
                           const goral_pen *pen) {
    const goral_vec3 ends[] = {from, to};
    return draw_with(scene, (goral_vec3){0},
                     (goral_shape_desc){GORAL_SHAPE_LINE, .points = ends, .point_count = 2}, pen);
}

bool goral_scene_draw_rectangle(goral_scene *scene, goral_vec3 centre, goral_vec2 size,
                                const goral_pen *pen) {
    return draw_with(scene, centre, (goral_shape_desc){.size = size}, pen);
}

bool goral_scene_draw_circle(goral_scene *scene, goral_vec3 centre, float radius,
                             const goral_pen *pen) {
    return draw_with(scene, centre, (goral_shape_desc){GORAL_SHAPE_CIRCLE, .radius = radius}, pen);
}

void gr_shape_stamps_drop_old(goral_scene *scene) {
    gr_shapes *shapes = gr_shapes_of(scene);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < shapes->stamps.count; i++)
        if (!gr_stamp_is_over(&scene->stamp_clock, shapes->stamps.items[i].life))
            shapes->stamps.items[kept++] = shapes->stamps.items[i];
    shapes->stamps.count = kept;
}

static bool add_records(const gr_easel *easel, const gr_shape_stamp *stamp, gr_piece *piece) {
    goral_shape_desc desc = stamp->desc;
    goral_transform place = goral_transform_identity();
    if (desc.kind == GORAL_SHAPE_LINE) {
        desc.points = stamp->ends;
        desc.point_count = 2;
    } else {
        place.position = stamp->ends[0];
    }
    goral_mat4 world = goral_mat4_from_transform(place);
    return gr_shape_add_records(easel, &desc, &world, piece);
}

// Stamps that nothing can come between are one piece.
bool gr_shape_stamps_draw(gr_easel *easel) {
    const gr_shapes *shapes = gr_shapes_of(easel->picture->scene);
    gr_piece run = {0};
    uint64_t next_turn = 0;
    for (uint32_t i = 0; i < shapes->stamps.count; i++) {
        const gr_shape_stamp *stamp = &shapes->stamps.items[i];
        if (!gr_easel_turn_to(easel, stamp->desc.pen.layer))
            continue;
        gr_piece piece = gr_shape_piece(&stamp->desc.pen, stamp->ends[0]);
        if (stamp->life.turn != next_turn || easel->seen.sorts_by_y || piece.style != run.style ||
            piece.layer != run.layer || piece.order != run.order) {
            if (!gr_picture_add(easel->picture, &run))
                return false;
            run = piece;
            run.tie = GR_TIE_STAMPS + stamp->life.turn;
        }
        next_turn = stamp->life.turn + 1;
        if (!add_records(easel, stamp, &run))
            return false;
    }
    return gr_picture_add(easel->picture, &run);
}

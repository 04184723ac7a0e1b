// Picks at a click, names the hit, and paints over it.
#include "selection.h"

#include "caption.h"
#include "model_parts.h"
#include "report.h"
#include "studio.h"

#include <stdio.h>

#define LONGEST_CLICK 4.0f // window units that the pointer may move
#define CLICK_RADIUS 4.0f  // window units beside a line that still hit it
#define HIGHLIGHT ((goral_color){1, 0.6f, 0, 1})
#define WASH \
    { 1, 0.6f, 0, 0.4f }

enum {
    DEEPEST_NAMED = 4 // of a node and its parents
};

// ---- Names

static void name_node(goral_error *text, const goral_model_data *data, int32_t node) {
    int32_t chain[DEEPEST_NAMED] = {node}, count = 1;
    for (; count < DEEPEST_NAMED && data->nodes[chain[count - 1]].parent.set; count++)
        chain[count] = data->nodes[chain[count - 1]].parent.value;
    if (data->nodes[chain[count - 1]].parent.set)
        append(text, ".../");
    while (count-- > 0) {
        const char *name = data->nodes[chain[count]].name;
        if (*name)
            append(text, "%s", name);
        else
            append(text, "#%d", chain[count]);
        append(text, "%s", count ? "/" : "");
    }
}

static void name_tile(goral_error *text, const goral_map *map, const goral_hit *hit) {
    const goral_map_layer *layer = &goral_map_describe(map)->layers[hit->map_layer];
    append(text, "%s", layer->name);
    if (layer->kind == GORAL_MAP_LAYER_TILES)
        append(text, ", cell %d, %d", hit->cell.x, hit->cell.y);
    for (int32_t i = 0; i < layer->object_count; i++)
        if (layer->objects[i].id == hit->map_object)
            append(text, ", object %d %s", hit->map_object, layer->objects[i].name);
}

static void name_hit(selection *chosen, const goral_scene *scene) {
    const goral_hit *hit = &chosen->hit;
    goral_error text = {0};
    bool named = goral_object_path(scene, hit->object, text.message, sizeof text.message) > 0;
    if (hit->kind == GORAL_HIT_MODEL || hit->kind == GORAL_HIT_TILEMAP)
        append(&text, "%s", named ? ": " : "");
    if (hit->kind == GORAL_HIT_MODEL)
        name_node(&text, goral_model_contents(model_of(scene, hit->object)),
                  hit->joint < 0 ? hit->node : hit->joint);
    else if (hit->kind == GORAL_HIT_TILEMAP)
        name_tile(&text, goral_tilemap_map(scene, hit->object), hit);
    snprintf(chosen->name, sizeof chosen->name, "%.500s",
             *text.message ? text.message : "(no name)");
}

bool selection_update(selection *chosen, goral_scene *scene, const goral_input *input) {
    goral_sight sight = {.view = goral_view_of_input(input)};
    float density = fmaxf(input->view_density, 1);
    if (goral_mouse_pressed(input, GORAL_MOUSE_LEFT))
        chosen->travel = 0;
    chosen->travel += goral_vec2_length(input->mouse_motion);
    if (!goral_mouse_released(input, GORAL_MOUSE_LEFT) || chosen->travel > LONGEST_CLICK * density)
        return true;
    *chosen = (selection){0};
    goral_pick_desc near = {.radius = GORAL_SET(CLICK_RADIUS * density)};
    goral_vec2 middle = goral_vec2_add(input->mouse, (goral_vec2){0.5f, 0.5f});
    int32_t count = goral_pick_pixel(scene, &sight, middle, &near, &chosen->hit, 1);
    if (count > 0)
        name_hit(chosen, scene);
    return count >= 0;
}

// ---- The highlight

static bool next_of_node(part_walk *at, const goral_hit *hit) {
    return part_walk_next(at) && at->node == hit->node;
}

goral_aabb selection_bounds(const selection *chosen, goral_scene *scene) {
    const goral_hit *hit = &chosen->hit;
    goral_aabb box = goral_aabb_from_points(NULL, 0);
    if (!*chosen->name)
        return box;
    if (hit->kind != GORAL_HIT_MODEL)
        return goral_object_bounds(scene, hit->object);
    goral_mat4 to_world = goral_object_joint_matrix(scene, hit->object, hit->node);
    for (part_walk at = {model_of(scene, hit->object), .node = hit->node};
         next_of_node(&at, hit);) {
        if (at.bent)
            return goral_object_bounds(scene, hit->object);
        box = goral_aabb_union(box,
                               goral_aabb_transform(goral_geometry_bounds(at.geometry), to_world));
    }
    return box;
}

static bool wash(goral_scene *scene, goral_mat4 to_world, const goral_mesh_desc *shape) {
    goral_mesh_desc over = {.shape = shape->shape,
                            .size = shape->size,
                            .radius = shape->radius,
                            .height = shape->height,
                            .segments = shape->segments,
                            .geometry = shape->geometry,
                            .wireframe = shape->wireframe,
                            .layer = shape->layer,
                            .color = GORAL_SET(WASH),
                            .unlit = true,
                            .no_shadow = true};
    return goral_scene_draw_mesh(scene, to_world, &over);
}

static bool wash_hit(const goral_hit *hit, goral_scene *scene) {
    goral_mat4 to_world = goral_object_world_matrix(scene, hit->object);
    goral_mesh_desc mesh;
    goral_model_desc model;
    if (hit->kind == GORAL_HIT_MESH && goral_mesh_describe(scene, hit->object, &mesh))
        return wash(scene, to_world, &mesh);
    if (hit->kind != GORAL_HIT_MODEL || !goral_model_describe(scene, hit->object, &model))
        return true;
    for (part_walk at = {model.model, .node = hit->node}; next_of_node(&at, hit) && !at.bent;) {
        mesh = (goral_mesh_desc){
            .geometry = at.geometry, .wireframe = model.wireframe, .layer = model.layer};
        if (!wash(scene, goral_object_joint_matrix(scene, hit->object, hit->node), &mesh))
            return false;
    }
    return true;
}

bool selection_draw(const selection *chosen, goral_scene *scene, goral_view view) {
    const goral_hit *hit = &chosen->hit;
    if (!*chosen->name)
        return true;
    goral_aabb box = selection_bounds(chosen, scene);
    goral_vec2 pixel;
    bool in_front =
        goral_world_to_screen(scene, &(goral_sight){view, .layer = hit->layer}, hit->point, &pixel);
    return (box.min.x > box.max.x || goral_scene_draw_box(scene, box, HIGHLIGHT)) &&
           wash_hit(hit, scene) && (!in_front || caption_ring(scene, view, pixel, HIGHLIGHT)) &&
           caption_draw(scene, view, chosen->name, GORAL_VALIGN_TOP);
}

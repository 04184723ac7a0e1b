// Turns a map's tile objects into sprites.
#include "scene/materials/store.h"
#include "scene/tilemap/looks.h"
#include "scene/tilemap/spawned_from.h"
#include "scene/tilemap/tiles.h"
#include "sprite/map/pose.h"

static float within_reach(float pivot) {
    return fmaxf(fminf(pivot, GR_PIVOT_FURTHEST), -GR_PIVOT_FURTHEST);
}

// Gives the pose as a transform, with a pivot and flips in `look`. The origin is the object's
// position, unless the tileset's offset takes that further than a pivot can go.
static goral_object_desc lay_out(const goral_scene *scene, const gr_tilemap *t,
                                 const gr_map_entry *entry, const gr_tile_art *art,
                                 goral_sprite_look *look) {
    const goral_map_object *o = entry->object;
    gr_tile_pose pose = gr_pose_on_object(t->map, o, art, art->frame);
    goral_size canvas = goral_sheet_frame(art->tileset->sheet, art->frame)->canvas;
    goral_vec2 across = goral_vec2_scale(pose.right, (float)GR_MAX(canvas.width, 1));
    goral_vec2 down = goral_vec2_scale(pose.down, (float)GR_MAX(canvas.height, 1));
    goral_vec2 pivot = {
        within_reach(0.5f - goral_vec2_dot(pose.centre, across) / goral_vec2_dot(across, across)),
        within_reach(0.5f - goral_vec2_dot(pose.centre, down) / goral_vec2_dot(down, down))};
    goral_vec2 shift =
        goral_vec2_add(pose.centre, goral_vec2_add(goral_vec2_scale(across, pivot.x - 0.5f),
                                                   goral_vec2_scale(down, pivot.y - 0.5f)));
    gr_grid grid = gr_grid_of(&t->map->desc);
    goral_vec2 at = gr_grid_project(&grid, o->position);
    if (fmaxf(fabsf(pivot.x), fabsf(pivot.y)) == GR_PIVOT_FURTHEST)
        at = goral_vec2_add(at, gr_pose_turn_vector(shift, o->rotation));

    look->pivot = (goral_optional_vec2){true, pivot};
    look->flip_x = pose.right.x < 0;
    goral_vec2 right = goral_vec2_scale(pose.right, look->flip_x ? -1 : 1);
    look->flip_y = goral_vec2_cross(right, pose.down) < 0;
    float angle = o->rotation + goral_atan2(right.y, right.x);
    float depth = gr_tile_object_depth(&t->map->desc.layers[entry->layer], entry->turn);
    return (goral_object_desc){
        .name = *o->name ? o->name : o->class_name,
        .position = goral_mat4_transform_point(
            gr_tilemap_to_world(scene, t, goral_mat4_identity(), entry->layer),
            (goral_vec3){at.x, at.y, depth}),
        .rotation = angle != 0 ? goral_quat_from_axis_angle((goral_vec3){0, 0, 1}, -angle)
                               : (goral_quat){0},
        .scale = GORAL_SET({goral_vec2_length(pose.right), goral_vec2_length(pose.down), 1})};
}

static goral_sprite_desc sprite_for(const goral_scene *scene, const gr_tilemap *t,
                                    const gr_map_entry *entry, const gr_tile_art *art) {
    const gr_layer_look *look = &t->layers.items[entry->layer].look;
    goral_color tint = look->tint;
    float unit = gr_tilemap_pixels_per_unit(scene, t);
    goral_sprite_desc sprite = {
        .sheet = art->tileset->sheet,
        .frame = {!art->clip, art->frame},
        .look = {.layer = look->layer,
                 .order = look->order,
                 .hidden = look->hidden || entry->object->hidden,
                 .tint = {tint.r != 1 || tint.g != 1 || tint.b != 1 || tint.a != 1, tint},
                 .pixels_per_unit = unit == gr_layer_pixels_per_unit(scene, look->layer) ? 0 : unit,
                 .filter = t->look.filter,
                 .blend = look->blend,
                 .color_key = art->tileset->color_key,
                 .normals = art->tileset->normals,
                 .unlit = look->unlit}};
    if (art->clip) {
        sprite.clip = art->clip->reference;
        sprite.repeat = GORAL_LOOP;
        sprite.time =
            (goral_optional_double){true, gr_ticks_to_seconds(scene->now % art->clip->length)};
    }
    return sprite;
}

// A base cannot itself have a base, so a material that has one is copied.
static bool share_material(goral_scene *scene, goral_object from, goral_object to) {
    goral_material_desc material;
    if (!gr_material_root(scene, gr_material_in(scene, from.index)) ||
        !goral_material_describe(scene, from, &material))
        return true;
    return goral_material_add(scene, to,
                              material.shader ? &(goral_material_desc){.base = from} : &material);
}

// `*child` stays zero if the object was spawned before.
static bool spawn(goral_scene *scene, goral_object parent, gr_tilemap *t, const gr_map_entry *entry,
                  goral_object *child) {
    if (gr_tilemap_has_spawned(t, entry->object->id))
        return true;
    if (!gr_array_reserve(&scene->allocator, &t->spawned, (size_t)t->spawned.count + 1))
        return gr_scene_out_of_memory(scene);
    gr_tile_art art = gr_map_art(t->map, entry->object->tile);
    goral_sprite_desc sprite = sprite_for(scene, t, entry, &art);
    goral_object_desc desc = lay_out(scene, t, entry, &art, &sprite.look);
    desc.parent = parent;
    goral_object made = goral_object_create(scene, &desc);
    if (!made.index || !goral_sprite_add(scene, made, &sprite) ||
        !gr_engine_add(scene, made, GR_SPAWNED_FROM_TYPE,
                       &(gr_spawned_from){t->map, entry->object->id}) ||
        !share_material(scene, parent, made)) {
        goral_object_destroy(scene, made);
        return false;
    }
    gr_tilemap_leave_out(t, entry->object->id);
    *child = made;
    return true;
}

goral_object goral_tilemap_spawn(goral_scene *scene, goral_object object, int32_t id) {
    gr_tilemap *t = gr_tilemap_of(scene, object);
    const gr_map_entry *entry = t ? gr_map_entry_of(t->map, id) : NULL;
    goral_object child = {0};
    if (entry && entry->object->tile & GORAL_TILE_NUMBER) {
        spawn(scene, object, t, entry, &child);
    } else if (t) {
        gr_error_set(&scene->error, GORAL_ERROR_NOT_FOUND,
                     "the map has no tile object with the id %d", id);
        gr_scene_log_error_in(scene, object.index);
    }
    return child;
}

bool goral_tilemap_spawn_layer(goral_scene *scene, goral_object object, const char *layer) {
    gr_tilemap *t = gr_tilemap_of(scene, object);
    if (!t)
        return false;
    int32_t number = gr_tilemap_find_layer(t->map, layer, &scene->error);
    if (number >= 0 && t->map->desc.layers[number].kind != GORAL_MAP_LAYER_OBJECTS) {
        gr_error_set(&scene->error, GORAL_ERROR_ARGUMENT, "\"%s\" is not a layer of objects",
                     layer);
        number = -1;
    }
    if (number < 0)
        return gr_scene_report_in(scene, object.index);
    for (int32_t i = 0; i < t->map->desc.layers[number].object_count; i++) {
        const gr_map_entry *entry = &t->map->extras[number].entries[i];
        if (entry->object->tile & GORAL_TILE_NUMBER &&
            !spawn(scene, object, t, entry, &(goral_object){0}))
            return false;
    }
    return true;
}

// Puts a map's objects in the order of drawing, and in the order of ids.
#include "sprite/map/entries.h"

#include "sprite/map/chunk.h"
#include "sprite/map/pose.h"

#include <stdlib.h>

// Both leave those that tie as they are listed.
static int compare_places(const gr_map_entry *a, const gr_map_entry *b) {
    return a->layer != b->layer ? a->layer - b->layer
                                : (a->object > b->object) - (a->object < b->object);
}

static int compare_heights(const void *a, const void *b) {
    float left = ((const gr_map_entry *)a)->object->position.y;
    float right = ((const gr_map_entry *)b)->object->position.y;
    return left != right ? (left > right) - (left < right) : compare_places(a, b);
}

static int compare_ids(const void *a, const void *b) {
    const gr_map_entry *left = *(const gr_map_entry *const *)a;
    const gr_map_entry *right = *(const gr_map_entry *const *)b;
    if (left->object->id == right->object->id)
        return compare_places(left, right);
    return left->object->id > right->object->id ? 1 : -1;
}

// Holds the object's tile, however it is turned.
static goral_rect reach_of(const goral_map *map, const goral_map_object *object) {
    gr_tile_art art = gr_map_art(map, object->tile);
    if (!art.tileset)
        return (goral_rect){0};
    gr_grid grid = gr_grid_of(&map->desc);
    float radius = 0;
    for (uint32_t i = 0; i < gr_tile_frame_count(&art); i++) {
        int32_t frame = gr_tile_frame(&art, i);
        gr_tile_pose pose = gr_pose_on_object(map, object, &art, frame);
        for (int corner = 0; corner < 4; corner++)
            radius = fmaxf(radius, goral_vec2_length(gr_pose_corner(pose, &art, frame, corner)));
    }
    goral_vec2 at = gr_grid_project(&grid, object->position);
    goral_vec2 half = {radius, radius};
    return gr_grid_cells_in(&(gr_grid){.cell = {1, 1}}, goral_vec2_sub(at, half),
                            goral_vec2_add(at, half));
}

static bool list_layer(goral_map *map, int32_t number) {
    const goral_map_layer *layer = &map->desc.layers[number];
    gr_map_extra *extra = &map->extras[number];
    gr_map_entry *entries = gr_arena_new(&map->arena, gr_map_entry, (size_t)layer->object_count);
    if (!entries)
        return false;
    for (int32_t i = 0; i < layer->object_count; i++)
        entries[i] =
            (gr_map_entry){&layer->objects[i], number, .reach = reach_of(map, &layer->objects[i])};
    if (!layer->in_list_order)
        qsort(entries, (size_t)layer->object_count, sizeof *entries, compare_heights);
    for (int32_t i = 0; i < layer->object_count; i++) {
        entries[i].turn = i;
        extra->reach = gr_rect_union(extra->reach, entries[i].reach);
        map->by_id[map->object_count++] = &entries[i];
    }
    extra->entries = entries;
    return true;
}

// Old files have no ids, and merged ones may have one twice.
static bool renumber(goral_map *map, goral_error *error) {
    size_t count = map->object_count;
    qsort(map->by_id, count, sizeof *map->by_id, compare_ids);
    int32_t highest = count ? GR_MAX(map->by_id[count - 1]->object->id, 0) : 0;
    int32_t before = 0;
    for (size_t i = 0; i < count; i++) {
        goral_map_object *object = (goral_map_object *)map->by_id[i]->object;
        if (object->id > before)
            before = object->id;
        else if (highest < INT32_MAX)
            object->id = ++highest;
        else
            return gr_fail(error, GORAL_ERROR_LIMIT, "no id is left for the object \"%s\"",
                           object->name);
    }
    qsort(map->by_id, count, sizeof *map->by_id, compare_ids);
    return true;
}

bool gr_map_index_objects(goral_map *map, goral_error *error) {
    size_t count = 0;
    for (int32_t i = 0; i < map->desc.layer_count; i++)
        count += (size_t)map->desc.layers[i].object_count;
    map->by_id = gr_arena_new(&map->arena, const gr_map_entry *, count);
    bool listed = map->by_id != NULL;
    for (int32_t i = 0; listed && i < map->desc.layer_count; i++)
        listed = list_layer(map, i);
    return listed ? renumber(map, error) : gr_out_of_memory(error);
}

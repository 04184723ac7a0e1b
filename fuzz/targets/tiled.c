// Tiled's maps, with their tilesets and templates; and tilesets by themselves.
#include "use.h"

static void use_properties(goral_properties properties) {
    for (int32_t i = 0; i < properties.count; i++) {
        touch_text(properties.items[i].text);
        REQUIRE(goral_property_find(properties, properties.items[i].name));
        use_properties(properties.items[i].members);
    }
}

static void use_layer(const goral_map *map, int32_t number) {
    const goral_map_layer *layer = &goral_map_describe(map)->layers[number];
    use_properties(layer->properties);
    for (int32_t i = 0; i < layer->block_count; i++) {
        goral_rect area = layer->blocks[i].area;
        touch(layer->blocks[i].tiles, (size_t)(area.width * area.height) * sizeof(goral_tile));
        goral_tile tile = goral_map_tile(map, number, (goral_point){area.x, area.y});
        REQUIRE(!(tile & GORAL_TILE_NUMBER) || goral_map_tileset_of(map, tile));
    }
    for (int32_t i = 0; i < layer->object_count; i++) {
        const goral_map_object *object = &layer->objects[i];
        REQUIRE(goral_map_object_with_id(map, object->id) == object);
        touch(object->points, (size_t)object->point_count * sizeof *object->points);
        use_properties(object->properties);
    }
}

static void use_map(trial *t, const goral_map *map) {
    const goral_map_desc *desc = goral_map_describe(map);
    use_properties(desc->properties);
    goral_map_bounds(map);
    for (int32_t i = 0; i < desc->layer_count; i++)
        use_layer(map, i);
    goral_scene *scene = new_scene(t);
    goral_object object = scene ? goral_object_create(scene, NULL) : (goral_object){0};
    if (scene && goral_tilemap_add(scene, object, &(goral_tilemap_desc){.map = map})) {
        use_scene(t, scene, 2);
        for (int32_t i = 0; i < desc->layer_count; i++)
            goral_tilemap_spawn_layer(scene, object, desc->layers[i].name);
        goral_tilemap_fill(scene, object, "#0", (goral_rect){-1, -1, 3, 3}, 1);
        goral_tilemap_world_to_cell(scene, object, "#0", (goral_vec3){5, -5, 0});
        use_scene(t, scene, 1);
    }
    goral_scene_destroy(scene);
}

static void attempt(trial *t) {
    const goral_map *map = goral_map_load(t->assets, MAIN, &t->error);
    if (worked(t, map)) {
        use_map(t, map);
        return;
    }
    const goral_sheet *sheet = goral_sheet_load(t->assets, MAIN, &t->error);
    if (worked(t, sheet))
        use_sheet(t, sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    return run_trials(input, size, (goral_codecs){0}, attempt);
}

// Brings the map's object layers to life: sprites from "props", and lights from "lights".
#include "game.h"

#include <string.h>

typedef struct level {
    goral_object hero;
    goral_object outline, swap; // materials, for gems and slimes to share
} level;

static void add_thing(const goral_step *step, const goral_map_object *prop,
                      const goral_behaviour_desc *behaviour, goral_material_desc material) {
    const level *self = step->data;
    goral_object object = goral_tilemap_spawn(step->scene, step->self, prop->id);
    goral_material_add(step->scene, object, &material);
    goral_component_add(step->scene, object, goral_behaviour_register(step->scene, behaviour),
                        &(thing){self->hero});
}

// The tilemap goes on drawing those that are not spawned, sorted among the sprites.
static void add_prop(const goral_step *step, const goral_map_object *prop) {
    const level *self = step->data;
    if (strcmp(prop->class_name, "gem") == 0) {
        add_thing(step, prop, &gem_behaviour, (goral_material_desc){.base = self->outline});
        hero_of(step->scene, self->hero)->gems_in_all++;
    } else if (strcmp(prop->class_name, "slime") == 0) {
        goral_material_param row = {
            "row", .value.x = (float)goral_property_number(prop->properties, "palette", 0)};
        add_thing(step, prop, &slime_behaviour,
                  (goral_material_desc){.base = self->swap, .params = &row, .param_count = 1});
    }
}

static void add_light(const goral_step *step, const goral_map_object *point) {
    goral_scene *scene = step->scene;
    goral_properties properties = point->properties;
    goral_light_2d_desc light = {
        .color = GORAL_SET(goral_property_color(properties, "color", (goral_color){1, 1, 1, 1})),
        .radius = (float)goral_property_number(properties, "radius", 64)};
    goral_object_desc place = {
        .name = "light", .position = goral_tilemap_object_position(scene, step->self, point->id)};
    goral_object object = goral_object_create(scene, &place);
    goral_light_2d_add(scene, object, &light);
    flicker flame = {.intensity = (float)goral_property_number(properties, "intensity", 1),
                     .depth = (float)goral_property_number(properties, "flicker", 0),
                     .phase = (float)point->id};
    goral_component_add(scene, object, goral_behaviour_register(scene, &flicker_behaviour), &flame);
}

static void level_start(const goral_step *step) {
    const goral_map *map = goral_tilemap_map(step->scene, step->self);
    goral_map_objects props = goral_map_layer_objects(map, "props");
    for (int32_t i = 0; i < props.count; i++)
        add_prop(step, &props.items[i]);
    goral_map_objects lights = goral_map_layer_objects(map, "lights");
    for (int32_t i = 0; i < lights.count; i++)
        add_light(step, &lights.items[i]);
}

static const goral_field level_fields[] = {
    {GORAL_FIELD(level, hero, OBJECT)},
    {GORAL_FIELD(level, outline, OBJECT)},
    {GORAL_FIELD(level, swap, OBJECT)},
};

const goral_behaviour_desc level_behaviour = {
    .name = "level",
    .size = sizeof(level),
    .fields = level_fields,
    .field_count = COUNT(level_fields),
    .start = level_start,
};

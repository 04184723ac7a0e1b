// The lanterns, and the fireflies that gather round them.
#include "behaviours.h"

#include <math.h>

#define MOST_LANTERNS 16
#define FLARE_SECONDS 0.5f
#define FADE_SECONDS 1.0f

// Keeps the colour that the scene file gave.
static void set_brightness(goral_scene *scene, goral_object object, float brightness) {
    goral_sprite_look look = goral_sprite_get_look(scene, object);
    look.tint.value.a = brightness;
    goral_sprite_set_look(scene, object, &look);
}

// ---- lantern: flares when it is lit, flickers, and at last burns out

typedef struct lantern {
    goral_object flame, glow, sparks;
    float seconds; // that it burns for
    float fuel;    // seconds left
} lantern;

goral_object lantern_find_unlit(const goral_scene *scene, float x, float distance) {
    goral_type type = goral_type_find(scene, lantern_behaviour.name);
    goral_object objects[MOST_LANTERNS];
    int32_t count = goral_component_objects(scene, type, objects, MOST_LANTERNS);
    for (int32_t i = 0; i < count && i < MOST_LANTERNS; i++) {
        const lantern *candidate = goral_component_get(scene, objects[i], type);
        float gap = fabsf(goral_object_world_position(scene, objects[i]).x - x);
        if (candidate->fuel == 0 && gap <= distance)
            return objects[i];
    }
    return (goral_object){0};
}

void lantern_light(goral_scene *scene, goral_object object) {
    lantern *self =
        goral_component_get(scene, object, goral_type_find(scene, lantern_behaviour.name));
    self->fuel = self->seconds;
    goral_sprite_play(scene, self->sparks, "sparks", GORAL_ONCE);
    goral_sprite_queue(scene, self->sparks, "out", GORAL_LOOP);
}

static void lantern_update(const goral_step *step) {
    lantern *self = step->data;
    self->fuel = fmaxf(self->fuel - step->dt, 0);
    float brightness = fminf(self->fuel / FADE_SECONDS, 1);
    set_brightness(step->scene, self->flame, brightness);
    set_brightness(step->scene, self->glow, brightness);

    float flare = fmaxf(1 - (self->seconds - self->fuel) / FLARE_SECONDS, 0);
    float size = 1 + flare * flare + 0.05f * goral_sin(7 * self->fuel);
    goral_object_set_scale(step->scene, self->glow, (goral_vec3){size, size, 1});
}

static const goral_field lantern_fields[] = {
    {GORAL_FIELD(lantern, flame, OBJECT)},  {GORAL_FIELD(lantern, glow, OBJECT)},
    {GORAL_FIELD(lantern, sparks, OBJECT)}, {GORAL_FIELD(lantern, seconds, FLOAT)},
    {GORAL_FIELD(lantern, fuel, FLOAT)},
};

const goral_behaviour_desc lantern_behaviour = {
    .name = "lantern",
    .size = sizeof(lantern),
    .fields = lantern_fields,
    .field_count = COUNT(lantern_fields),
    .update = lantern_update,
};

// ---- swarm: clones its first child, and sends each copy drifting and winking on its own course

typedef struct swarm {
    int32_t count;
    goral_vec2 range; // pixels each way
    float phase;      // sets one swarm apart from another
} swarm;

static void swarm_start(const goral_step *step) {
    const swarm *self = step->data;
    for (int32_t i = 1; i < self->count; i++)
        goral_object_clone(step->scene, goral_object_first_child(step->scene, step->self));
}

static void swarm_update(const goral_step *step) {
    const swarm *self = step->data;
    goral_scene *scene = step->scene;
    float time = (float)goral_scene_time(scene), phase = self->phase;
    for (goral_object fly = goral_object_first_child(scene, step->self);
         goral_object_exists(scene, fly); fly = goral_object_next_sibling(scene, fly)) {
        phase += 2.4f; // near the golden angle, so that no two fall into step
        goral_vec3 position = {.x = self->range.x * goral_sin(0.23f * time + phase),
                               .y = self->range.y * goral_sin(0.61f * time + 3.7f * phase)};
        goral_object_set_position(scene, fly, position);
        set_brightness(scene, fly, 0.6f + 0.4f * goral_sin(2.5f * time + 5 * phase));
    }
}

static const goral_field swarm_fields[] = {
    {GORAL_FIELD(swarm, count, INT)},
    {GORAL_FIELD(swarm, range, VEC2)},
    {GORAL_FIELD(swarm, phase, ANGLE)},
};

const goral_behaviour_desc swarm_behaviour = {
    .name = "swarm",
    .size = sizeof(swarm),
    .fields = swarm_fields,
    .field_count = COUNT(swarm_fields),
    .start = swarm_start,
    .update = swarm_update,
};

// What the level spawns: lights that flicker, gems to pick up, and slimes that fear the lantern.
#include "game.h"

#define TOUCH 10.0f       // pixels
#define SLIME_SIGHT 72.0f // pixels
#define SLIME_SPEED 26.0f // pixels a second
#define IN_BEAM 0.9f      // the cosine of the angle from the lantern's axis

static void flicker_update(const goral_step *step) {
    const flicker *self = step->data;
    float time = (float)goral_scene_time(step->scene) + self->phase;
    float waver = (goral_sin(7 * time) + goral_sin(11.3f * time) + goral_sin(23.9f * time)) / 3;
    goral_light_2d_set_intensity(step->scene, step->self,
                                 self->intensity * (1 + self->depth * waver));
}

static goral_vec3 way_to_hero(const goral_step *step) {
    const thing *self = step->data;
    return goral_vec3_sub(goral_object_world_position(step->scene, self->hero),
                          goral_object_world_position(step->scene, step->self));
}

static void gem_update(const goral_step *step) {
    if (goral_vec3_length(way_to_hero(step)) > 1.5f * TOUCH)
        return;
    hero *finder = hero_of(step->scene, ((const thing *)step->data)->hero);
    if (++finder->gems == finder->gems_in_all)
        tiles_open_gate(step->scene, finder->level);
    goral_object_destroy(step->scene, step->self);
}

static void slime_update(const goral_step *step) {
    hero *prey = hero_of(step->scene, ((const thing *)step->data)->hero);
    float distance = goral_vec3_length(way_to_hero(step));
    if (distance > SLIME_SIGHT)
        return;
    goral_vec3 toward = goral_vec3_normalize(way_to_hero(step));
    goral_vec3 beam =
        goral_quat_rotate(goral_object_rotation(step->scene, prey->lantern), (goral_vec3){.x = 1});
    bool dazzled = -goral_vec3_dot(beam, toward) > IN_BEAM;
    tiles_walk(step, prey->level, goral_vec3_scale(toward, dazzled ? -SLIME_SPEED : SLIME_SPEED));
    if (distance < TOUCH)
        hero_hurt(prey, toward);
}

static const goral_field flicker_fields[] = {
    {GORAL_FIELD(flicker, intensity, FLOAT)},
    {GORAL_FIELD(flicker, depth, FLOAT)},
    {GORAL_FIELD(flicker, phase, FLOAT)},
};

static const goral_field thing_fields[] = {{GORAL_FIELD(thing, hero, OBJECT)}};

const goral_behaviour_desc flicker_behaviour = {
    .name = "flicker",
    .size = sizeof(flicker),
    .fields = flicker_fields,
    .field_count = COUNT(flicker_fields),
    .update = flicker_update,
};

const goral_behaviour_desc gem_behaviour = {
    .name = "gem",
    .size = sizeof(thing),
    .fields = thing_fields,
    .field_count = COUNT(thing_fields),
    .update = gem_update,
};

const goral_behaviour_desc slime_behaviour = {
    .name = "slime",
    .size = sizeof(thing),
    .fields = thing_fields,
    .field_count = COUNT(thing_fields),
    .update = slime_update,
};

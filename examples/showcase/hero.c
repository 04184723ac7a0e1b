// The lamplighter, who goes from lantern to lantern alone until the player takes over.
#include "behaviours.h"

#include <math.h>
#include <string.h>

#define AIM 2.0f     // pixels: how well the hero lines up a lunge when left alone
#define LEEWAY 14.0f // pixels by which a player's lunge may miss

typedef struct hero {
    float speed;    // pixels a second at which the walk's hooves do not slide
    float reach;    // pixels from the hooves to the staff's tip in a lunge
    float patience; // seconds without input before the hero carries on alone
    float waiting;  // seconds of that still to go
} hero;

typedef struct intent {
    float move; // -1 to 1
    bool lunge;
} intent;

static float tip_x(const goral_step *step) {
    const hero *self = step->data;
    bool facing_left = goral_sprite_get_look(step->scene, step->self).flip_x;
    return goral_object_position(step->scene, step->self).x +
           (facing_left ? -self->reach : self->reach);
}

// The lunge has a cel in hero.aseprite whose user data is "hit".
static void light_on_hit(const goral_step *step) {
    goral_events events = goral_scene_events(step->scene);
    for (int32_t i = 0; i < events.count; i++) {
        const goral_event *event = &events.items[i];
        if (event->type != GORAL_EVENT_FRAME || strcmp(event->name, "hit") != 0)
            continue;
        goral_object lantern = lantern_find_unlit(step->scene, tip_x(step), LEEWAY);
        if (goral_object_exists(step->scene, lantern))
            lantern_light(step->scene, lantern);
    }
}

static intent decide(const goral_step *step) {
    hero *self = step->data;
    intent player = {.move = goral_scene_action(step->scene, step->input, "move").value,
                     .lunge = goral_scene_action(step->scene, step->input, "lunge").pressed};
    bool playing = player.move != 0 || player.lunge;
    self->waiting = playing ? self->patience : fmaxf(self->waiting - step->dt, 0);
    if (playing || self->waiting > 0)
        return player;
    goral_object lantern = lantern_find_unlit(step->scene, tip_x(step), AIM);
    return (intent){.move = 1, .lunge = goral_object_exists(step->scene, lantern)};
}

static void walk(const goral_step *step, float move) {
    const hero *self = step->data;
    goral_sprite_set_flip(step->scene, step->self, move < 0, false);
    goral_sprite_play(step->scene, step->self, "walk", GORAL_LOOP);
    goral_sprite_set_speed(step->scene, step->self, fabsf(move));

    goral_vec3 position = goral_object_position(step->scene, step->self);
    position.x += move * self->speed * step->dt;
    goral_object_set_position(step->scene, step->self, position);
}

static void hero_update(const goral_step *step) {
    light_on_hit(step);
    intent wish = decide(step);
    if (goral_sprite_is_playing(step->scene, step->self, "lunge"))
        return;
    goral_sprite_set_speed(step->scene, step->self, 1);
    if (wish.lunge) {
        goral_sprite_play(step->scene, step->self, "lunge", GORAL_ONCE);
        goral_sprite_queue(step->scene, step->self, "idle", GORAL_LOOP);
    } else if (wish.move != 0) {
        walk(step, wish.move);
    } else {
        goral_sprite_play(step->scene, step->self, "idle", GORAL_LOOP);
    }
}

static const goral_field hero_fields[] = {
    {GORAL_FIELD(hero, speed, FLOAT)},
    {GORAL_FIELD(hero, reach, FLOAT)},
    {GORAL_FIELD(hero, patience, FLOAT)},
    {GORAL_FIELD(hero, waiting, FLOAT)},
};

const goral_behaviour_desc hero_behaviour = {
    .name = "hero",
    .size = sizeof(hero),
    .fields = hero_fields,
    .field_count = COUNT(hero_fields),
    .update = hero_update,
};

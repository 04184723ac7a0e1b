// The hero walks, aims a lantern, and flashes when hit.
#include "game.h"

#include <math.h>

#define DAZE 0.8f    // seconds
#define SHOVE 160.0f // pixels a second
#define BITE 0.25f   // of full health

hero *hero_of(const goral_scene *scene, goral_object object) {
    return goral_component_get(scene, object, goral_type_find(scene, hero_behaviour.name));
}

void hero_hurt(hero *self, goral_vec3 direction) {
    if (self->dazed > 0)
        return;
    self->health -= BITE;
    self->dazed = DAZE;
    self->shove = goral_vec3_scale(direction, SHOVE);
}

static void revive(const goral_step *step) {
    hero *self = step->data;
    self->health = 1;
    self->shove = (goral_vec3){0};
    goral_object_set_position(step->scene, step->self,
                              tiles_place(step->scene, self->level, "start"));
    goral_object_teleport(step->scene, step->self);
}

static void animate(const goral_step *step, bool walking) {
    static const char *const clips[2][3] = {{"idle_side", "idle_up", "idle_down"},
                                            {"walk_side", "walk_up", "walk_down"}};
    goral_vec3 facing = ((const hero *)step->data)->facing;
    int view = fabsf(facing.x) >= fabsf(facing.y) ? 0 : facing.y > 0 ? 1 : 2;
    goral_sprite_play(step->scene, step->self, clips[walking][view], GORAL_LOOP);
    goral_sprite_set_flip(step->scene, step->self, view == 0 && facing.x < 0, false);
}

static goral_vec3 way_to_mouse(const goral_step *step) {
    const hero *self = step->data;
    return goral_vec3_sub(goral_mouse_in_layer(step->scene, step->input, 0),
                          goral_object_world_position(step->scene, self->lantern));
}

// Until the mouse is moved, the lantern points the way that the hero faces.
static void aim(const goral_step *step) {
    const hero *self = step->data;
    goral_vec3 way = self->has_mouse ? way_to_mouse(step) : self->facing;
    goral_quat turn = goral_quat_from_euler((goral_vec3){.z = goral_atan2(way.y, way.x)});
    goral_object_set_rotation(step->scene, self->lantern, turn);
}

static void hero_update(const goral_step *step) {
    hero *self = step->data;
    goral_vec3 move = {goral_scene_action(step->scene, step->input, "across").value,
                       goral_scene_action(step->scene, step->input, "up").value, 0};
    float push = goral_vec3_length(move);
    self->has_mouse |= goral_vec2_length(step->input->mouse_motion) > 0;
    if (push > 0 || self->has_mouse)
        self->facing = goral_vec3_normalize(push > 0 ? move : way_to_mouse(step));
    goral_vec3 stride = goral_vec3_scale(self->facing, self->speed * fminf(push, 1));
    tiles_walk(step, self->level, goral_vec3_add(stride, self->shove));
    animate(step, push > 0);
    aim(step);

    self->shove = goral_vec3_scale(self->shove, 1 - 8 * step->dt);
    self->dazed = fmaxf(self->dazed - step->dt, 0);
    goral_material_set_float(step->scene, step->self, "amount",
                             fmaxf(2 * self->dazed / DAZE - 1, 0));
    if (self->health <= 0 && self->dazed == 0)
        revive(step);
}

static const goral_field hero_fields[] = {
    {GORAL_FIELD(hero, level, OBJECT)}, {GORAL_FIELD(hero, lantern, OBJECT)},
    {GORAL_FIELD(hero, speed, FLOAT)},  {GORAL_FIELD(hero, health, FLOAT)},
    {GORAL_FIELD(hero, dazed, FLOAT)},  {GORAL_FIELD(hero, shove, VEC3)},
    {GORAL_FIELD(hero, facing, VEC3)},  {GORAL_FIELD(hero, has_mouse, BOOL)},
    {GORAL_FIELD(hero, gems, INT)},     {GORAL_FIELD(hero, gems_in_all, INT)},
};

const goral_behaviour_desc hero_behaviour = {
    .name = "hero",
    .size = sizeof(hero),
    .fields = hero_fields,
    .field_count = COUNT(hero_fields),
    .start = revive,
    .update = hero_update,
};

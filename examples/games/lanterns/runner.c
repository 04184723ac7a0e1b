// The hero: running, jumping and lunging. Its state machine, in level.json, picks the clips.
#include "lanterns.h"

#include <string.h>

#define SPEED 3.75f // for which the run was drawn
#define JUMP_SPEED 11.0f
#define HOP_SPEED 4.0f // to which letting go of jump cuts it
#define LENIENCE 0.1f  // seconds by which a jump may be early or late
#define ABYSS (-13.0f)
#define STAFF ((goral_vec3){1.1f, 0.65f, 0})

static void return_to_camp(const goral_step *step) {
    const runner *r = step->data;
    const game *g = step->context;
    goral_object_set_position(step->scene, step->self, r->camp);
    goral_object_teleport(step->scene, step->self);
    goral_mover_jump(goral_scene_physics(step->scene), goral_object_body(step->scene, step->self),
                     0);
    goral_scene_play_sound(step->scene,
                           &(goral_sound_play){goral_sound_load(g->assets, "sounds/ouch.wav", NULL),
                                               .volume = GORAL_SET(0.5f)});
}

static void react(const goral_step *step, const goral_event *event) {
    runner *r = step->data;
    const shuttle *other = game_data(step, event->other, &shuttle_behaviour);
    if (event->type == GORAL_EVENT_TRIGGER_ENTER && other && other->haunts)
        return_to_camp(step);
    if (event->type == GORAL_EVENT_FRAME && strcmp(event->name, "hit") == 0) {
        goral_vec3 reach = {r->faces_left ? -STAFF.x : STAFF.x, STAFF.y, 0};
        strike(step, r, goral_vec3_add(goral_object_position(step->scene, step->self), reach));
    }
}

static void jump(const goral_step *step, goral_body body, goral_mover_state state) {
    runner *r = step->data;
    goral_physics *physics = goral_scene_physics(step->scene);
    goral_action action = goral_scene_action(step->scene, step->input, "jump");
    r->grace = state.on_ground ? LENIENCE : fmaxf(r->grace - step->dt, 0);
    r->wish = action.pressed ? LENIENCE : fmaxf(r->wish - step->dt, 0);
    if (r->wish > 0 && r->grace > 0) {
        goral_mover_jump(physics, body, JUMP_SPEED);
        r->wish = r->grace = 0;
    } else if (!action.down && !state.on_ground && state.velocity.y > HOP_SPEED) {
        goral_mover_jump(physics, body, HOP_SPEED);
    }
    if (goral_scene_action(step->scene, step->input, "drop").pressed)
        goral_mover_drop(physics, body);
}

static void run(const goral_step *step) {
    runner *r = step->data;
    goral_scene *scene = step->scene;
    goral_physics *physics = goral_scene_physics(scene);
    goral_body body = goral_object_body(scene, step->self);
    goral_mover_state state = goral_mover_get_state(physics, body);
    bool lunges = goral_sprite_is_playing(scene, step->self, "lunge");
    float move =
        lunges && state.on_ground ? 0 : goral_scene_action(scene, step->input, "move").value;
    r->faces_left = move == 0 || lunges ? r->faces_left : move < 0;
    goral_sprite_set_flip(scene, step->self, r->faces_left, false);
    goral_mover_walk(physics, body, (goral_vec3){move * SPEED, 0, 0});
    jump(step, body, state);

    goral_animator *animator = goral_object_animator(scene, step->self);
    goral_animator_set(animator, "pace", fabsf(move), NULL);
    goral_animator_set(animator, "aloft", !state.on_ground, NULL);
    goral_animator_set(animator, "rising", state.velocity.y, NULL);
    if (!lunges && goral_scene_action(scene, step->input, "strike").pressed)
        goral_animator_set(animator, "strike", 1, NULL);

    if (goral_object_position(scene, step->self).y < ABYSS)
        return_to_camp(step);
}

static const goral_field fields[] = {
    {GORAL_FIELD(runner, level, OBJECT)},    {GORAL_FIELD(runner, camp, VEC3)},
    {GORAL_FIELD(runner, grace, FLOAT)},     {GORAL_FIELD(runner, wish, FLOAT)},
    {GORAL_FIELD(runner, faces_left, BOOL)},
};

const goral_behaviour_desc runner_behaviour = {"runner",          sizeof(runner), .fields = fields,
                                               LENGTH_OF(fields), .event = react, .update = run};

// A playable character. Its state machine is in states.json, and this program only steers it and
// sets two parameters: the clips' root motion moves it, and their events leave the footprints.
#include "space.h"

#include <stdio.h>

#define WALK_SPEED 1.4f // metres a second, as in the blend space
#define RUN_SPEED 3.6f
#define TURNING 9.0f // these two are shares of the way, each second
#define FOLLOWING 4.0f

enum {
    PRINTS = 32
};

typedef struct player {
    goral_object dolly, caption;
    goral_mat4 prints[PRINTS]; // the latest ones
    int32_t footfalls;
} player;

static void steer(const goral_step *step, goral_animator *animator) {
    goral_scene *scene = step->scene;
    goral_vec3 way = {goral_scene_action(scene, step->input, "across").value, 0,
                      goral_scene_action(scene, step->input, "nearer").value};
    float pace = goral_scene_action(scene, step->input, "run").down ? RUN_SPEED : WALK_SPEED;
    float speed = pace * fminf(goral_vec3_length(way), 1);
    goral_animator_set(animator, "speed", speed, NULL);
    if (goral_scene_action(scene, step->input, "jump").pressed)
        goral_animator_set(animator, "jump", 1, NULL);
    if (speed == 0)
        return;
    // The mannequin faces +Z, and goral_quat_look aims -Z.
    goral_quat wish = goral_quat_look(goral_vec3_scale(way, -1), (goral_vec3){0, 1, 0});
    goral_quat facing = goral_object_rotation(scene, step->self);
    goral_object_set_rotation(scene, step->self,
                              goral_quat_slerp(facing, wish, TURNING * step->dt));
}

// Each event is named for the joint that has landed.
static void leave_prints(const goral_step *step, const goral_animator *animator) {
    player *self = step->data;
    goral_animator_events events = goral_animator_get_events(animator);
    for (const goral_animator_event *e = events.items; e < events.items + events.count; e++) {
        if (e->type != GORAL_ANIMATOR_EVENT)
            continue;
        int32_t foot = goral_object_find_joint(step->scene, step->self, e->name);
        goral_vec3 sole = goral_mat4_transform_point(
            goral_object_joint_matrix(step->scene, step->self, foot), (goral_vec3){0, 0, 0.07f});
        self->prints[self->footfalls++ % PRINTS] = goral_mat4_from_transform(
            (goral_transform){.position = {sole.x, 0, sole.z},
                              .rotation = goral_object_rotation(step->scene, step->self),
                              .scale = {0.11f, 0.006f, 0.28f}});
        printf("%s: %s\n", e->clip, e->name);
        fflush(stdout);
    }
    goral_mesh_desc print = {GORAL_PRIMITIVE_CYLINDER, .color = GORAL_SET({0.95f, 0.5f, 0.17f, 1}),
                             .no_shadow = true};
    for (int32_t i = 0; i < self->footfalls && i < PRINTS; i++)
        goral_scene_draw_mesh(step->scene, self->prints[i], &print);
}

static void player_update(const goral_step *step) {
    const player *self = step->data;
    goral_scene *scene = step->scene;
    goral_animator *animator = goral_object_animator(scene, step->self);
    leave_prints(step, animator);
    steer(step, animator);
    goral_object_set_position(scene, self->dolly,
                              goral_vec3_lerp(goral_object_position(scene, self->dolly),
                                              goral_object_position(scene, step->self),
                                              FOLLOWING * step->dt));
    goral_text_printf(scene, self->caption,
                      "The arrows walk, Shift runs and Space jumps\nState: %s",
                      goral_animator_playing(animator, NULL).state);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    if (!goral_scene_load(scene, assets, "states.json", error))
        return false;
    player start = {goral_object_find(scene, "dolly"), .caption = space_caption(scene, NULL)};
    goral_behaviour_desc control = {
        .size = sizeof start, .defaults = &start, .update = player_update};
    return goral_behaviour_add(scene, goral_object_find(scene, "hero"), &control);
}

int main(int argc, char **argv) {
    space_example example = {"States", build, .seconds = 3,
                             .held = {GORAL_KEY_RIGHT, GORAL_KEY_LEFT_SHIFT}};
    return space_run(argc, argv, &example);
}

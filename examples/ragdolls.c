// Ragdolls over an idle clip: one that falls when it is hit and gets up, one with weak motors, one
// whose arms hang loose, and one whose limbs give for a moment. A click throws a ball, and Space
// throws one at each.
#include "space.h"

#define DOLLS 4
#define THROW 9.0f // metres a second

typedef struct thrower {
    goral_object dolls[DOLLS];
} thrower;

static const goral_ragdoll_part arms[] = {{"leftUpperArm", GORAL_SET(0), .loose = true},
                                          {"rightUpperArm", GORAL_SET(0), .loose = true}};

static const goral_ragdoll_desc kinds[DOLLS] = {
    {.topple_speed = 0.8f, .rise_after = GORAL_SET(0.5f)},
    {GORAL_RAGDOLL_POWERED, .strength = GORAL_SET(0.3f)},
    {.parts = arms, .part_count = 2},
    {.mode = GORAL_RAGDOLL_ANIMATED},
};

static void expire(const goral_step *step) {
    float *age = step->data;
    if ((*age += step->dt) > 8)
        goral_object_destroy(step->scene, step->self);
}

static void throw_ball(goral_scene *scene, goral_ray ray) {
    goral_body_desc body = {.mass = 15,
                            .velocity =
                                goral_vec3_scale(goral_vec3_normalize(ray.direction), THROW),
                            .gravity_scale = GORAL_SET(0.2f)};
    goral_object ball =
        space_solid(scene, &(goral_object_desc){.position = ray.origin},
                    &(goral_object_collider){GORAL_COLLIDER_SPHERE, .radius = 0.16f},
                    (goral_color){0.9f, 0.25f, 0.2f, 1}, &body);
    goral_behaviour_add(scene, ball,
                        &(goral_behaviour_desc){.size = sizeof(float), .update = expire});
}

static void aim(const goral_step *step) {
    const thrower *t = step->data;
    goral_sight sight = {.view = goral_view_of_input(step->input)};
    if (goral_mouse_pressed(step->input, GORAL_MOUSE_LEFT))
        throw_ball(step->scene, goral_screen_ray(step->scene, &sight, step->input->mouse));
    for (int i = 0; i < DOLLS && goral_key_pressed(step->input, GORAL_KEY_SPACE); i++) {
        goral_vec3 from = goral_vec3_add(goral_object_position(step->scene, t->dolls[i]),
                                         (goral_vec3){i < 2 ? 0.08f : 0.3f, 1.35f, 3});
        throw_ball(step->scene, (goral_ray){from, {0, 0, -1}});
    }
}

// The part that was hit goes slack, and takes some of the blow.
static void flinch(const goral_step *step, const goral_event *event) {
    goral_ragdoll *ragdoll = goral_object_ragdoll(step->scene, step->self);
    goral_body body = goral_collider_body(goral_scene_physics(step->scene), event->collider);
    if (event->type != GORAL_EVENT_CONTACT_HIT || goral_object_equal(event->other, step->self))
        return;
    for (int32_t i = 0; i < goral_ragdoll_get_state(ragdoll).part_count; i++) {
        goral_ragdoll_link part = goral_ragdoll_get_part(ragdoll, i);
        if (part.body.index == body.index && !part.constraint.index)
            goral_ragdoll_strike(ragdoll, part.joint,
                                 goral_vec3_scale(event->normal, -2 * event->speed), 1.2f, NULL);
    }
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_model_desc model = {goral_model_load(assets, "mannequin.glb", error), .clip = "idle"};
    if (!model.model || !space_physics(scene, assets, error))
        return false;
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.show_colliders = false;
    thrower t;
    bool whole = goral_scene_set_settings(scene, &settings);
    for (int i = 0; i < DOLLS; i++) {
        t.dolls[i] =
            goral_object_create(scene, &(goral_object_desc){.position.x = 1.4f * (float)i - 2.1f});
        whole &= goral_model_add(scene, t.dolls[i], &model) &&
                 goral_ragdoll_add(scene, t.dolls[i], &kinds[i]);
    }
    return whole &&
           goral_behaviour_add(scene, t.dolls[DOLLS - 1],
                               &(goral_behaviour_desc){.event = flinch}) &&
           space_camera(scene, (goral_vec3){1.6f, 1.7f, 5.4f}, (goral_vec3){0, 0.85f, 0},
                        &(goral_camera_desc){.fov = 0.65f})
               .index &&
           goral_behaviour_add(
               scene,
               space_caption(
                   scene, "Falls, powered, loose arms, flinches. Click or press Space to throw."),
               &(goral_behaviour_desc){.size = sizeof t, .defaults = &t, .update = aim});
}

int main(int argc, char **argv) {
    return space_run(
        argc, argv,
        &(space_example){"Ragdolls", build, .seconds = 0.55f, .held = {GORAL_KEY_SPACE}});
}

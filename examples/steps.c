// Steer a walker over stairs, rocks and stepping stones. It has no clips.
//
// The arrows, WASD or the left stick walk. Shift or B keeps its facing, C or A crouches, and M
// shows or hides its plans.
#include "space.h"

#define SPEED 1.3f // metres a second

static const goral_vec3 eye = {0, 2.6f, 5.2f}; // from the walker

static const goral_binding controls[] = {
    {.action = "right", .key = GORAL_KEY_RIGHT},
    {.action = "right", .key = GORAL_KEY_D},
    {.action = "right", .button = GORAL_PAD_LEFT_STICK_RIGHT},
    {.action = "right", .key = GORAL_KEY_LEFT, .negative = true},
    {.action = "right", .key = GORAL_KEY_A, .negative = true},
    {.action = "right", .button = GORAL_PAD_LEFT_STICK_LEFT, .negative = true},
    {.action = "back", .key = GORAL_KEY_DOWN},
    {.action = "back", .key = GORAL_KEY_S},
    {.action = "back", .button = GORAL_PAD_LEFT_STICK_DOWN},
    {.action = "back", .key = GORAL_KEY_UP, .negative = true},
    {.action = "back", .key = GORAL_KEY_W, .negative = true},
    {.action = "back", .button = GORAL_PAD_LEFT_STICK_UP, .negative = true},
    {.action = "strafe", .key = GORAL_KEY_LEFT_SHIFT},
    {.action = "strafe", .button = GORAL_PAD_B},
    {.action = "crouch", .key = GORAL_KEY_C},
    {.action = "crouch", .button = GORAL_PAD_A},
};

static void steer(const goral_step *step) {
    goral_scene *scene = step->scene;
    goral_walker *walker = goral_object_walker(scene, step->self);
    goral_walker_desc desc = goral_walker_describe(walker);
    goral_vec3 stick = {goral_scene_action(scene, step->input, "right").value, 0,
                        goral_scene_action(scene, step->input, "back").value};
    desc.velocity = goral_vec3_scale(stick, SPEED / fmaxf(goral_vec3_length(stick), 1));
    if (!goral_scene_action(scene, step->input, "strafe").down)
        desc.facing = (goral_vec3){0, 0, 0};
    else if (goral_vec3_length(desc.facing) == 0)
        desc.facing =
            goral_quat_rotate(goral_object_rotation(scene, step->self), (goral_vec3){0, 0, 1});
    desc.style.crouch = goral_scene_action(scene, step->input, "crouch").down ? 0.8f : 0;
    goral_walker_set(walker, &desc, NULL);

    goral_object camera = goral_scene_camera(scene);
    goral_vec3 wanted = goral_vec3_add(goral_object_position(scene, step->self), eye);
    goral_object_set_position(
        scene, camera, goral_vec3_lerp(goral_object_position(scene, camera), wanted, 3 * step->dt));
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.show_motion ^= goral_key_pressed(step->input, GORAL_KEY_M);
    goral_scene_set_settings(scene, &settings);
}

static void tell(const goral_step *step, const goral_event *event) {
    if (event->type == GORAL_EVENT_BLOCKED || event->type == GORAL_EVENT_FOOTFALL)
        goral_text_set(step->scene, *(goral_object *)step->data,
                       event->type == GORAL_EVENT_BLOCKED
                           ? "There is no way on."
                           : "Arrows walk. Shift keeps the facing, C crouches, M shows the plans.");
}

static bool add(goral_scene *scene, goral_object_collider shape, goral_vec3 at, goral_vec3 angles,
                goral_color color) {
    goral_object_desc place = {.position = at, .rotation = goral_quat_from_euler(angles)};
    return space_solid(scene, &place, &shape, color, NULL).index;
}

// Along +X: stairs up, a landing, stones over a drop, a ramp down, and rocks.
static bool add_course(goral_scene *scene) {
    const goral_color stone = {0.85f, 0.78f, 0.66f, 1}, rock = {0.5f, 0.47f, 0.45f, 1};
    const goral_vec3 level = {0, 0, 0};
    bool whole = true;
    for (int i = 1; i <= 6; i++) {
        float from = 1 + 0.33f * (float)i, height = 0.16f * (float)i;
        whole &= add(scene, (goral_object_collider){.size = {4.2f - from, 0.16f, 2.4f}},
                     (goral_vec3){(4.2f + from) / 2, height - 0.08f, 0}, level, stone);
        goral_vec3 at = {3.93f + 0.6f * (float)i, 0.46f + 0.04f * goral_sin(2 * (float)i),
                         i % 2 ? 0.1f : -0.1f};
        whole &= add(scene, (goral_object_collider){GORAL_COLLIDER_CYLINDER, .radius = 0.23f}, at,
                     level, rock);
    }
    whole &= add(scene, (goral_object_collider){.size = {1.4f, 0.96f, 2.4f}},
                 (goral_vec3){8.6f, 0.48f, 0}, level, stone);
    whole &= add(scene, (goral_object_collider){.size = {3.2f, 1, 2.4f}},
                 (goral_vec3){10.66f, -0.023f, 0}, (goral_vec3){0, 0, -0.32f}, stone);
    for (int i = 0; i < 70; i++) {
        float n = (float)i, size = 0.5f + 0.2f * goral_sin(5.3f * n);
        goral_vec3 at = {15.5f + 2.8f * goral_sin(1.7f * n), -0.3f * size,
                         2 * goral_sin(2.9f * n + 1)};
        whole &= add(scene, (goral_object_collider){.size = {1.3f * size, size, size}}, at,
                     (goral_vec3){0.25f * goral_sin(7 * n), n, 0.25f * goral_sin(11 * n)}, rock);
    }
    return whole;
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_model_desc model = {.model = goral_model_load(assets, "mannequin.glb", error)};
    if (!model.model || !space_physics(scene, assets, error))
        return false;
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.show_colliders = false;
    settings.show_motion = true;
    goral_object hero = goral_object_create(scene, NULL),
                 caption = space_caption(scene, "Arrows walk.");
    return goral_scene_set_settings(scene, &settings) && add_course(scene) &&
           goral_scene_bind(scene, controls, sizeof controls / sizeof *controls) &&
           goral_model_add(scene, hero, &model) && goral_walker_add(scene, hero, NULL) &&
           space_camera(scene, eye, (goral_vec3){0, 0.8f, 0}, &(goral_camera_desc){.fov = 0.65f})
               .index &&
           goral_behaviour_add(
               scene, hero,
               &(goral_behaviour_desc){
                   .size = sizeof caption, .defaults = &caption, .update = steer, .event = tell});
}

int main(int argc, char **argv) {
    return space_run(argc, argv,
                     &(space_example){"Steps", build, .seconds = 6.4f, .held = {GORAL_KEY_RIGHT}});
}

// Animation layers: over one walk, a wave on the right arm, a torch held up in the left, and
// tiredness added to whatever the rest are doing. The torch is attached to the hand.
#include "space.h"

#define TURN_RATE 0.2f // radians a second
#define FADE 0.4f      // seconds

static const goral_joint_weight waving[] = {{.joint = "rightShoulder"}, {.joint = "face"}};

static const goral_animation_layer layers[] = {
    {"wave", .mask = waving, .mask_count = 2},
    // A little of the walk's swing shows through.
    {"carry", .from = "leftUpperArm", .weight = GORAL_SET(0.85f)},
    {"tired", .additive = true, .reference = "idle", .weight = GORAL_SET(0)},
};

static const goral_play plays[] = {
    {.clip = "walk_forward"},
    {.clip = "wave", .layer = "wave"},
    // One moment of the run, at which that arm is bent and its fist is closed.
    {.clip = "run", .layer = "carry", .time = GORAL_SET(0.33), .speed = GORAL_SET(0)},
    {.clip = "pant", .layer = "tired"},
};

static void walker_update(const goral_step *step) {
    goral_animator *animator = goral_object_animator(step->scene, step->self);
    float weights[3];
    for (int i = 0; i < 3; i++) {
        weights[i] = goral_animator_playing(animator, layers[i].name).weight;
        if (goral_key_pressed(step->input, (goral_key)(GORAL_KEY_1 + i)))
            goral_animator_set_weight(animator, layers[i].name, weights[i] < 0.5f, FADE, NULL);
    }
    goral_text_printf(step->scene, *(goral_object *)step->data,
                      "1  wave: %.2f\n2  carry: %.2f\n3  tired, additive: %.2f", weights[0],
                      weights[1], weights[2]);

    float heading = TURN_RATE * (float)goral_scene_time(step->scene);
    goral_object_set_rotation(step->scene, step->self,
                              goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, heading));
}

static bool add_torch(goral_scene *scene, goral_object walker) {
    goral_object torch = goral_object_create(scene, &(goral_object_desc){.parent = walker});
    goral_object flame = goral_object_create(
        scene, &(goral_object_desc){.parent = torch, .position = {0, 0.25f, 0}});
    goral_attachment_desc in_fist = {"leftHand", .position = {-0.028f, -0.095f, 0.1f},
                                     .rotation = goral_quat_from_euler((goral_vec3){2.3f, 0, 0})};
    goral_mesh_desc handle = {GORAL_PRIMITIVE_CYLINDER, .radius = 0.016f, .height = 0.42f,
                              .color = GORAL_SET({0.35f, 0.22f, 0.14f, 1})};
    goral_mesh_desc globe = {GORAL_PRIMITIVE_SPHERE, .radius = 0.06f,
                             .emission = {1, 0.7f, 0.25f, 1}};
    goral_light_desc glow = {.color = GORAL_SET({1, 0.7f, 0.3f, 1}), .intensity = GORAL_SET(0.1f)};
    return goral_attachment_add(scene, torch, &in_fist) && goral_mesh_add(scene, torch, &handle) &&
           goral_mesh_add(scene, flame, &globe) && goral_light_add(scene, flame, &glow);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_model_desc mannequin = {.model = goral_model_load(assets, "mannequin.glb", error)};
    if (!mannequin.model || !goral_scene_load(scene, assets, "studio.json", error))
        return false;
    goral_object walker = goral_object_create(scene, NULL);
    goral_animator_desc layered = {
        .graph = {.layers = layers, .layer_count = 3, .root_motion = GORAL_ROOT_MOTION_TRAVEL}};
    if (!goral_model_add(scene, walker, &mannequin) || !goral_animator_add(scene, walker, &layered))
        return false;
    for (int i = 0; i < 4; i++)
        if (!goral_animator_play(goral_object_animator(scene, walker), &plays[i], error))
            return false;

    goral_object camera =
        space_camera(scene, (goral_vec3){-1.5f, 1.5f, 3.5f}, (goral_vec3){0, 0.95f, 0},
                     &(goral_camera_desc){.fov = 0.6f});
    goral_object caption = space_caption(scene, NULL);
    goral_behaviour_desc steering = {
        .size = sizeof caption, .defaults = &caption, .update = walker_update};
    return add_torch(scene, walker) && goral_behaviour_add(scene, walker, &steering) &&
           goral_object_set_parent(scene, camera, walker, GORAL_KEEP_LOCAL);
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Layers", .build = build, .seconds = 2});
}

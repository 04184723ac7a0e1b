// Four capsules, each with more of it frozen, and a heavy ball for each. Space throws them again.
#include "space.h"

enum {
    COUNT = 4
};

static const struct lane {
    const char *name;
    goral_axes position, rotation;
    goral_color color;
} lanes[COUNT] = {
    {"free", GORAL_AXES_NONE, GORAL_AXES_NONE, {0.9f, 0.3f, 0.25f, 1}},
    {"Y frozen", GORAL_AXES_Y, GORAL_AXES_NONE, {0.95f, 0.7f, 0.2f, 1}},
    {"position frozen", GORAL_AXES_XYZ, GORAL_AXES_NONE, {0.3f, 0.7f, 0.4f, 1}},
    {"all frozen", GORAL_AXES_XYZ, GORAL_AXES_XYZ, {0.25f, 0.45f, 0.9f, 1}},
};

static float x_of(int lane) {
    return 2.2f * ((float)lane - 1.5f);
}

static bool set_up(goral_scene *scene) {
    goral_object old = goral_object_find(scene, "bodies");
    if (old.index)
        goral_object_destroy(scene, old);
    goral_object all = goral_object_create(scene, &(goral_object_desc){.name = "bodies"});
    const goral_object_collider capsule = {GORAL_COLLIDER_CAPSULE, .radius = 0.3f, .height = 1.8f};
    const goral_object_collider ball = {GORAL_COLLIDER_SPHERE, .radius = 0.2f, .restitution = 0.3f};
    bool whole = true;
    for (int i = 0; whole && i < COUNT; i++) {
        goral_object_desc at = {lanes[i].name, .parent = all, .position = {x_of(i), 1.3f, 0}};
        goral_object_desc from = {.parent = all, .position = {x_of(i) - 0.15f, 1.1f, 3}};
        goral_body_desc held = {.mass = 20,
                                .linear_damping = 0.8f,
                                .angular_damping = 0.5f,
                                .freeze_position = lanes[i].position,
                                .freeze_rotation = lanes[i].rotation};
        whole = space_solid(scene, &at, &capsule, lanes[i].color, &held).index &&
                space_solid(scene, &from, &ball, (goral_color){0.2f, 0.2f, 0.23f, 1},
                            &(goral_body_desc){.velocity = {0, 3.9f, -5}, .mass = 8})
                    .index;
    }
    return whole;
}

static void again(const goral_step *step) {
    if (goral_key_pressed(step->input, GORAL_KEY_SPACE))
        set_up(step->scene);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    if (!space_physics(scene, assets, error))
        return false;
    goral_object caption = space_caption(
        scene,
        "From the left: nothing frozen, Y, all of the position, everything. Space throws again.");
    return set_up(scene) &&
           space_camera(scene, (goral_vec3){1.5f, 3, 7.5f}, (goral_vec3){0, 1, 0},
                        &(goral_camera_desc){.fov = 0.75f})
               .index &&
           goral_behaviour_add(scene, caption, &(goral_behaviour_desc){.update = again});
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Freezes", build, .seconds = 1.1f});
}

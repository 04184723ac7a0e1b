// One walk clip over the same bumps, with foot IK and without. Space stops and starts them.
#include "space.h"

#define SPEED 1.4f // metres a second, for which the clip was made
#define FIELD 40.0f

enum {
    SAMPLES = 200
};

typedef struct parade {
    goral_object walkers[2], camera;
    bool is_halted;
} parade;

static void march(const goral_step *step) {
    parade *p = step->data;
    goral_scene *scene = step->scene;
    p->is_halted ^= goral_key_pressed(step->input, GORAL_KEY_SPACE);
    goral_vec3 at = goral_object_position(scene, p->walkers[0]);
    for (int i = 0; i < 2; i++) {
        goral_animator_play(goral_object_animator(scene, p->walkers[i]),
                            &(goral_play){.clip = p->is_halted ? "idle" : "walk"}, NULL);
        goral_mover_walk(goral_scene_physics(scene), goral_object_body(scene, p->walkers[i]),
                         (goral_vec3){p->is_halted ? 0 : SPEED, 0, 0});
        if (at.x > 12) {
            goral_object_set_position(scene, p->walkers[i],
                                      (goral_vec3){-12 + 2 * (float)i, 0.5f, 0});
            goral_object_teleport(scene, p->walkers[i]);
        }
    }
    goral_object_set_position(scene, p->camera, (goral_vec3){at.x + 1, 1.4f, 4.6f});
}

// The bumps repeat every 2 m along the way, which is how far apart the two are.
static goral_image *bumps(goral_error *error) {
    static uint8_t pixels[SAMPLES * SAMPLES][4];
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {
        int row = i / SAMPLES;
        float x = FIELD * (float)(i % SAMPLES) / (SAMPLES - 1),
              z = FIELD * (float)row / (SAMPLES - 1);
        pixels[i][0] = (uint8_t)(127 + 85 * goral_sin(GORAL_PI * x + 1.3f * z) +
                                 40 * goral_sin(2 * GORAL_PI * x - 3 * z));
        pixels[i][3] = 255;
    }
    return goral_image_create(&(goral_image_desc){{SAMPLES, SAMPLES}, .pixels = *pixels}, error);
}

static bool add_field(goral_scene *scene, goral_error *error) {
    goral_object field = goral_object_create(scene, NULL);
    goral_image *map = bumps(error);
    goral_vec3 size = {FIELD, 0.2f, FIELD};
    bool whole = map &&
                 goral_mesh_add(scene, field,
                                &(goral_mesh_desc){GORAL_PRIMITIVE_PLANE, size, .height_map = map,
                                                   .color = GORAL_SET({0.45f, 0.6f, 0.35f, 1})}) &&
                 goral_colliders_add(
                     scene, field,
                     &(goral_object_collider){GORAL_COLLIDER_PLANE, size, .height_map = map}, 1);
    goral_image_release(map);
    return whole;
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_model_desc model = {.model = goral_model_load(assets, "mannequin.glb", error)};
    if (!model.model || !goral_scene_load(scene, assets, "studio.json", error) ||
        !add_field(scene, error))
        return false;
    parade p = {.camera =
                    space_camera(scene, (goral_vec3){0, 1.4f, 4.6f}, (goral_vec3){0, 0.95f, 0},
                                 &(goral_camera_desc){.fov = 0.55f})};
    for (int i = 0; i < 2; i++) {
        goral_object_desc place = {.position = {-12 + 2 * (float)i, 0.3f, 0},
                                   .rotation =
                                       goral_quat_from_euler((goral_vec3){0, GORAL_PI / 2, 0})};
        p.walkers[i] = goral_object_create(scene, &place);
        if (!goral_model_add(scene, p.walkers[i], &model) ||
            !goral_mover_add(scene, p.walkers[i], NULL))
            return false;
    }
    return goral_foot_ik_add(scene, p.walkers[1], NULL) &&
           goral_behaviour_add(
               scene,
               space_caption(scene,
                             "Left: the clip alone. Right: with foot IK. Space stops and starts."),
               &(goral_behaviour_desc){.size = sizeof p, .defaults = &p, .update = march});
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Feet", build, .seconds = 2.6f});
}

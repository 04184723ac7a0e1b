// Frustum culling, seen from above: of 100,000 towers, those that a turning camera keeps are
// coloured. Its own view is at the bottom right. The arrows turn it.
#include "space.h"

#define IDLE_TURN 0.15f // radians a second
#define KEY_TURN 1.2f
#define GREY ((goral_color){0.36f, 0.39f, 0.45f, 1})

enum {
    COLUMNS = 400,
    ROWS = 250,
    TOWERS = COLUMNS * ROWS
};

typedef struct watch {
    goral_object camera;
    goral_object kept[TOWERS];
    int32_t kept_count;
} watch;

// From yellow near the camera to magenta far from it.
static goral_color color_at(goral_vec3 position) {
    float far = fminf(goral_vec3_length(position) / 150, 1);
    return (goral_color){1, 0.85f - 0.65f * far, 0.15f + 0.35f * far, 1};
}

static void watch_update(const goral_step *step) {
    watch *self = step->data;
    goral_scene *scene = step->scene;
    int keys =
        goral_key_down(step->input, GORAL_KEY_LEFT) - goral_key_down(step->input, GORAL_KEY_RIGHT);
    goral_quat turn = goral_quat_from_axis_angle(
        (goral_vec3){0, 1, 0}, step->dt * (keys ? KEY_TURN * (float)keys : IDLE_TURN));
    goral_object_set_rotation(scene, self->camera,
                              goral_quat_mul(turn, goral_object_rotation(scene, self->camera)));

    for (int32_t i = 0; i < self->kept_count; i++)
        goral_mesh_set_color(scene, self->kept[i], GREY);
    goral_sight sight = {goral_view_of_input(step->input), .camera = self->camera};
    self->kept_count = goral_objects_in_view(scene, &sight, self->kept, TOWERS);
    for (int32_t i = 0; i < self->kept_count; i++)
        goral_mesh_set_color(scene, self->kept[i],
                             color_at(goral_object_position(scene, self->kept[i])));
    goral_scene_draw_frustum(scene, &sight, (goral_color){1, 1, 1, 1});

    goral_cull_counts both = goral_scene_cull_counts(scene);
    goral_text_printf(scene, step->self,
                      "The camera keeps %d of %d objects\n"
                      "Both cameras: %d nodes and %d spheres tested, %d drawn",
                      self->kept_count, TOWERS, both.nodes_tested, both.spheres_tested,
                      both.parts_drawn);
}

static bool add_tower(goral_scene *scene, float x, float z) {
    float district = goral_sin(x / 19 + goral_sin(z / 23)) * goral_cos(z / 15 - x / 47);
    float lot = goral_sin(x * 12.9f + z * z * 7.3f);
    float height = 0.4f + (district + 1) * (district + 1) * (1 + 0.7f * lot);
    goral_object tower =
        goral_object_create(scene, &(goral_object_desc){.position = {x, height / 2, z}});
    return goral_mesh_add(
        scene, tower, &(goral_mesh_desc){.size = {0.7f, height, 0.7f}, .color = GORAL_SET(GREY)});
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    (void)assets, (void)error;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            if (!add_tower(scene, (float)column - COLUMNS / 2.0f, (float)row - ROWS / 2.0f))
                return false;
    goral_camera_desc watched = {.fov = 0.55f,
                                 .near_plane = GORAL_SET(4),
                                 .far_plane = 115,
                                 .viewport = {0.68f, 0.66f, 0.3f, 0.3f},
                                 .background = GORAL_SET({0.16f, 0.18f, 0.26f, 1})};
    goral_scene_settings settings = {
        .background = GORAL_SET({0.05f, 0.06f, 0.09f, 1}),
        .camera = space_camera(scene, (goral_vec3){-25, 85, 75}, (goral_vec3){20, 6, -28},
                               &(goral_camera_desc){.fov = 0.8f, .near_plane = GORAL_SET(10)}),
        .shadows.off = true};
    watch *self =
        goral_behaviour_add(scene, space_caption(scene, NULL),
                            &(goral_behaviour_desc){.size = sizeof(watch), .update = watch_update});
    if (!self)
        return false;
    self->camera = space_camera(scene, (goral_vec3){0, 16, 0}, (goral_vec3){60, 4, -45}, &watched);
    return self->camera.index && goral_scene_set_settings(scene, &settings);
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Culling", .build = build, .second_frame = true});
}

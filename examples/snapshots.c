// Pose snapshots: a runner is captured in mid-stride. One figure holds that pose, one walks on with
// it in a layer from the spine up, and one starts from it, at its velocities, and settles to idle.
#include "space.h"

#define PATIENCE 2.25f // seconds between captures, if no key is pressed
#define SETTLING 1.0f  // seconds

enum {
    RUNNER,
    STATUE,
    WALKER,
    SETTLER,
    FIGURES
};

static const struct part {
    const char *label, *clip;
    goral_color tint;
} parts[FIGURES] = {
    {"captured", "run", {1, 1, 1, 1}},
    {"held", "idle", {0.6f, 0.82f, 1, 1}},
    {"in a layer", "walk", {0.68f, 1, 0.7f, 1}},
    {"blended out", "idle", {1, 0.86f, 0.5f, 1}},
};

typedef struct show {
    goral_object figures[FIGURES];
    goral_pose_snapshot *snapshot;
    float wait; // seconds until the next capture
} show;

static void show_start(const goral_step *step) {
    show *self = step->data;
    goral_pose *pose = goral_animator_pose(goral_object_animator(step->scene, self->figures[0]));
    self->snapshot = goral_pose_snapshot_create(goral_pose_skeleton(pose), NULL, NULL);
}

static void show_update(const goral_step *step) {
    show *self = step->data;
    self->wait -= step->dt;
    if (self->wait > 0 && !goral_key_pressed(step->input, GORAL_KEY_SPACE))
        return;
    self->wait = PATIENCE;
    goral_animator *animators[FIGURES];
    for (int i = 0; i < FIGURES; i++)
        animators[i] = goral_object_animator(step->scene, self->figures[i]);
    if (!goral_animator_capture(animators[RUNNER], self->snapshot, NULL))
        return;

    goral_play whole = {.snapshot = self->snapshot, .fade = GORAL_SET(0)};
    goral_play upper = {.snapshot = self->snapshot, .layer = "upper"};
    goral_animator_play(animators[STATUE], &whole, NULL);
    goral_animator_play(animators[WALKER], &upper, NULL);
    goral_animator_blend_from(animators[SETTLER], self->snapshot, SETTLING, NULL);
}

static void show_stop(const goral_step *step) {
    goral_pose_snapshot_destroy(((show *)step->data)->snapshot);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    const goral_model *mannequin = goral_model_load(assets, "mannequin.glb", error);
    if (!mannequin || !goral_scene_load(scene, assets, "studio.json", error))
        return false;
    goral_animation_layer upper = {"upper", .from = "spine"};
    goral_animator_desc layered = {.graph = {.layers = &upper, .layer_count = 1}};
    show start = {.wait = 0.6f};
    for (int i = 0; i < FIGURES; i++) {
        float x = 1.35f * ((float)i - 1.5f);
        goral_object label =
            goral_object_create(scene, &(goral_object_desc){.position = {x, 2.1f, 0}});
        goral_text_desc words = {parts[i].label, {.size = 0.16f, .align = GORAL_ALIGN_CENTER}};
        goral_object figure = start.figures[i] = goral_object_create(
            scene, &(goral_object_desc){.position = {x, 0, 0},
                                        .rotation = goral_quat_from_euler((goral_vec3){0, 1, 0})});
        goral_model_desc look = {mannequin, .tint = GORAL_SET(parts[i].tint)};
        if (!goral_text_add(scene, label, &words) || !goral_model_add(scene, figure, &look) ||
            !goral_animator_add(scene, figure, &layered) ||
            !goral_animator_play(goral_object_animator(scene, figure),
                                 &(goral_play){.clip = parts[i].clip}, error))
            return false;
    }
    goral_behaviour_desc capturing = {.size = sizeof start,
                                      .defaults = &start,
                                      .start = show_start,
                                      .update = show_update,
                                      .stop = show_stop};
    return goral_behaviour_add(scene, space_caption(scene, "Space captures"), &capturing) &&
           space_camera(scene, (goral_vec3){0, 2.9f, 9}, (goral_vec3){0, 1.1f, 0},
                        &(goral_camera_desc){.fov = 0.37f})
               .index;
}

int main(int argc, char **argv) {
    return space_run(argc, argv, &(space_example){"Snapshots", .build = build, .seconds = 0.85f});
}

// A crowd: hundreds of one model, each with its own tint, clip and phase. They share the geometry
// and the clips, and all of them are drawn together.
#include "space.h"

#define UP ((goral_vec3){0, 1, 0})
#define TAU (2 * GORAL_PI)
#define GOLDEN 0.618034f // its multiples spread evenly, and never repeat
#define KEY_TURN 0.8f    // radians a second

// These clips play on the spot. Each ring turns at its clip's own speed, so that no foot slides.
static const struct ring {
    const char *clip;
    float speed;  // metres a second; below zero is the other way round
    float radius; // metres
    int32_t count;
} rings[] = {
    {"jump", 0, 1.3f, 6},     {"wave", 0, 2.6f, 14},     {"walk", 1.4f, 4.2f, 22},
    {"walk", 1.4f, 5.2f, 28}, {"run", -3.6f, 6.8f, 26},  {"run", -3.6f, 7.8f, 30},
    {"walk", 1.4f, 9.4f, 52}, {"walk", 1.4f, 10.4f, 58}, {"walk", 1.4f, 11.4f, 64},
};

static void turn(const goral_step *step, float rate) {
    goral_quat more = goral_quat_from_axis_angle(UP, rate * step->dt);
    goral_object_set_rotation(step->scene, step->self,
                              goral_quat_mul(more, goral_object_rotation(step->scene, step->self)));
}

static void ring_update(const goral_step *step) {
    turn(step, *(const float *)step->data);
}

// The camera is this object's child.
static void pivot_update(const goral_step *step) {
    turn(step, KEY_TURN * (float)(goral_key_down(step->input, GORAL_KEY_RIGHT) -
                                  goral_key_down(step->input, GORAL_KEY_LEFT)));
}

static void show_counts(goral_app *app) {
    int32_t characters = 0;
    for (size_t i = 0; i < sizeof rings / sizeof *rings; i++)
        characters += rings[i].count;
    goral_scene *scene = goral_app_scene(app);
    goral_render_stats stats = goral_renderer_stats(goral_app_renderer(app));
    goral_text_printf(scene, goral_object_find(scene, "counts"),
                      "%d characters: %d draws and %lld triangles, shadows included\n"
                      "The arrows go round",
                      characters, stats.draws, (long long)stats.triangles);
}

static goral_color hue(float angle) {
    return (goral_color){0.76f + 0.24f * goral_cos(angle), 0.74f + 0.24f * goral_cos(angle - 2.1f),
                         0.72f + 0.28f * goral_cos(angle + 2.1f), 1};
}

static bool add_ring(goral_scene *scene, const goral_model *model, const struct ring *ring,
                     goral_error *error) {
    goral_object hub = goral_object_create(scene, NULL);
    float duration = goral_clip_get_info(goral_model_find_clip(model, ring->clip, error)).duration;
    float heading = ring->speed == 0 ? 0 : copysignf(TAU / 4, ring->speed); // from outward
    for (int32_t i = 0; i < ring->count; i++) {
        float angle = TAU * (float)i / (float)ring->count;
        float phase = fmodf(GOLDEN * (float)i + ring->radius, 1);
        goral_object_desc place = {
            .parent = hub,
            .position = {ring->radius * goral_sin(angle), 0, ring->radius * goral_cos(angle)},
            .rotation = goral_quat_from_axis_angle(UP, angle + heading)};
        goral_object one = goral_object_create(scene, &place);
        goral_model_desc look = {model, .tint = GORAL_SET(hue(2 * TAU * phase))};
        goral_play play = {ring->clip, .time = GORAL_SET(phase * duration)};
        if (!goral_model_add(scene, one, &look) ||
            !goral_animator_play(goral_object_animator(scene, one), &play, error))
            return false;
    }
    float rate = ring->speed / ring->radius;
    goral_behaviour_desc turning = {.size = sizeof rate, .update = ring_update};
    float *data = goral_behaviour_add(scene, hub, &turning);
    if (data)
        *data = rate;
    return data != NULL;
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    const goral_model *mannequin = goral_model_load(assets, "mannequin.glb", error);
    if (!mannequin || !goral_scene_load(scene, assets, "studio.json", error))
        return false;
    for (size_t i = 0; i < sizeof rings / sizeof *rings; i++)
        if (!add_ring(scene, mannequin, &rings[i], error))
            return false;
    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.shadows.distance = 34;
    settings.camera = space_camera(scene, (goral_vec3){0, 7.5f, 18}, (goral_vec3){0, 0, 3},
                                   &(goral_camera_desc){.fov = 0.62f});
    goral_object pivot = goral_object_create(scene, NULL);
    return goral_scene_set_settings(scene, &settings) &&
           goral_object_set_name(scene, space_caption(scene, NULL), "counts") &&
           goral_object_set_parent(scene, settings.camera, pivot, GORAL_KEEP_LOCAL) &&
           goral_behaviour_add(scene, pivot, &(goral_behaviour_desc){.update = pivot_update});
}

int main(int argc, char **argv) {
    space_example example = {"Crowd", build, .second_frame = true, .seconds = 0.1f,
                             .after_frame = show_counts};
    return space_run(argc, argv, &example);
}

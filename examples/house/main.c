// A lit, shadowed house from a glTF file. The arrows move the sun, and a drag walks round.
#include "../space.h"
#include "land.h"

#define SUN_RATE 0.7f  // radians a second
#define DRAG_TURN 3.0f // radians, for the window's height
#define LOOK_AT ((goral_vec3){-0.7f, 2.7f, 1})

typedef struct sun {
    float bearing, height; // radians: from +Z toward +X, and above the horizon
} sun;

// Colours at night, at sunset and by day.
typedef struct hours {
    goral_vec3 night, sunset, day;
} hours;

static const hours zenith = {{0.03f, 0.05f, 0.14f}, {0.36f, 0.46f, 0.66f}, {0.3f, 0.52f, 0.88f}};
static const hours horizon = {{0.1f, 0.13f, 0.24f}, {1, 0.76f, 0.56f}, {0.78f, 0.86f, 0.94f}};
static const hours earth = {{0.03f, 0.03f, 0.05f}, {0.34f, 0.27f, 0.22f}, {0.45f, 0.42f, 0.35f}};
static const hours sunlight = {{1, 0.3f, 0.1f}, {1, 0.66f, 0.38f}, {1, 0.97f, 0.9f}};

static goral_color color_of(const hours *colors, float height) {
    float past = height - 0.12f;
    goral_vec3 c = goral_vec3_lerp(colors->sunset, past < 0 ? colors->night : colors->day,
                                   fminf(past < 0 ? past / -0.3f : past / 0.55f, 1));
    return (goral_color){c.x, c.y, c.z, 1};
}

static void sun_update(const goral_step *step) {
    sun *self = step->data;
    goral_scene *scene = step->scene;
    self->bearing += SUN_RATE * step->dt * goral_scene_action(scene, step->input, "round").value;
    self->height += SUN_RATE * step->dt * goral_scene_action(scene, step->input, "up").value;
    self->height = fminf(fmaxf(self->height, -0.2f), 1.4f);

    goral_object_set_rotation(scene, step->self,
                              goral_quat_from_euler((goral_vec3){-self->height, self->bearing, 0}));
    goral_light_set_color(scene, step->self, color_of(&sunlight, self->height));
    goral_light_set_intensity(scene, step->self, fminf(fmaxf(12 * self->height, 0), 1.5f));

    goral_scene_settings settings = goral_scene_get_settings(scene);
    settings.sky = (goral_sky){.zenith = GORAL_SET(color_of(&zenith, self->height)),
                               .horizon = GORAL_SET(color_of(&horizon, self->height)),
                               .ground = GORAL_SET(color_of(&earth, self->height))};
    goral_scene_set_settings(scene, &settings);
}

// The camera is this object's child.
static void pivot_update(const goral_step *step) {
    if (!goral_mouse_down(step->input, GORAL_MOUSE_LEFT))
        return;
    float angle = -DRAG_TURN * step->input->mouse_motion.x / step->input->view_size.y;
    goral_object_set_rotation(
        step->scene, step->self,
        goral_quat_mul(goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, angle),
                       goral_object_rotation(step->scene, step->self)));
}

static bool add_sun(goral_scene *scene) {
    const goral_binding keys[] = {
        {"round", .key = GORAL_KEY_RIGHT},
        {"round", .key = GORAL_KEY_LEFT, .negative = true},
        {"up", .key = GORAL_KEY_UP},
        {"up", .key = GORAL_KEY_DOWN, .negative = true},
    };
    goral_object object = goral_object_create(scene, &(goral_object_desc){.name = "sun"});
    goral_behaviour_desc path = {
        .size = sizeof(sun), .defaults = &(sun){0.95f, 0.3f}, .update = sun_update};
    return goral_scene_bind(scene, keys, 4) &&
           goral_light_add(scene, object, &(goral_light_desc){.kind = GORAL_LIGHT_DIRECTIONAL}) &&
           goral_behaviour_add(scene, object, &path);
}

static bool build(goral_scene *scene, goral_assets *assets, goral_error *error) {
    goral_model_desc house = {.model = goral_model_load(assets, "house/house.glb", error)};
    if (!house.model || !land_add(scene, assets, error))
        return false;
    goral_scene_settings settings = {
        .camera = space_camera(scene, (goral_vec3){-4.2f, 3.1f, 18.5f}, LOOK_AT,
                               &(goral_camera_desc){.fov = 0.66f, .near_plane = GORAL_SET(0.5f)}),
        .fog = {GORAL_FOG_EXP2, .density = 0.005f},
        .shadows.distance = 60,
    };
    goral_object pivot = goral_object_create(scene, NULL);
    return goral_model_add(scene, goral_object_create(scene, NULL), &house) && add_sun(scene) &&
           goral_scene_set_settings(scene, &settings) &&
           goral_object_set_parent(scene, settings.camera, pivot, GORAL_KEEP_LOCAL) &&
           goral_behaviour_add(scene, pivot, &(goral_behaviour_desc){.update = pivot_update});
}

int main(int argc, char **argv) {
    const char *title = "Hanok: the arrows move the sun, and a drag walks round";
    return space_run(argc, argv, &(space_example){title, .build = build});
}

// A scene's settings.
#include "scene/settings.h"

#include "physics/world.h"
#include "scene/environment.h"

static const char *const tone_maps[] = {"neutral", "none"};

#define PHYSICS_KEY(key, kind) \
    .name = #key, .type = GORAL_FIELD_##kind, .offset = offsetof(goral_scene_settings, physics.key)

const goral_field gr_settings_fields[GR_SETTINGS_FIELD_COUNT] = {
    {GORAL_OPTIONAL_FIELD(goral_scene_settings, background, COLOR)},
    {GORAL_FIELD(goral_scene_settings, camera, OBJECT)},
    {GORAL_FIELD(goral_scene_settings, pixels_per_unit, FLOAT)},
    {GORAL_OPTIONAL_FIELD(goral_scene_settings, exposure, FLOAT)},
    {GORAL_FIELD(goral_scene_settings, tone_map, CHOICE), GR_CHOICES(tone_maps)},
    {GORAL_FIELD(goral_scene_settings, no_antialiasing, BOOL)},
    {PHYSICS_KEY(gravity, VEC3), .optional = true},
    {PHYSICS_KEY(substeps, INT)},
    {PHYSICS_KEY(no_sleep, BOOL)},
    {GORAL_FIELD(goral_scene_settings, show_colliders, BOOL)},
    {GORAL_FIELD(goral_scene_settings, show_motion, BOOL)},
};

bool gr_settings_check(const goral_scene_settings *settings, goral_error *error) {
    goral_physics_settings physics = settings->physics;
    return gr_physics_read_settings(&physics, error) &&
           gr_color_check("background", settings->background, error) &&
           gr_pixels_per_unit_check(settings->pixels_per_unit, error) &&
           gr_environment_check(settings, error);
}

goral_scene_settings goral_scene_get_settings(const goral_scene *scene) {
    return scene->settings;
}

bool goral_scene_set_settings(goral_scene *scene, const goral_scene_settings *settings) {
    goral_scene_settings s = settings ? *settings : (goral_scene_settings){0};
    if (!gr_settings_check(&s, &scene->error))
        return gr_scene_report(scene);
    scene->settings = s;
    return true;
}

// A scene's settings and bindings.
#include "scene/settings.h"

#include "base/spelling.h"
#include "input/binding.h"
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

static bool names_action(const goral_binding *bindings, size_t count, const char *action) {
    goral_action state;
    return gr_action_read(bindings, count, NULL, action, &state);
}

bool gr_scene_bind(goral_scene *scene, const goral_binding *bindings, size_t count,
                   goral_error *error) {
    size_t old_count = scene->bindings.count;
    if (!gr_array_reserve(&scene->allocator, &scene->bindings, old_count + count))
        return gr_out_of_memory(error);
    // The new ones wait past the end until all are found good.
    goral_binding *all = scene->bindings.items;
    for (size_t i = 0; i < count; i++) {
        if (!gr_binding_check(&bindings[i], error))
            return false;
        all[old_count + i] = bindings[i];
        all[old_count + i].action =
            gr_scene_constant(scene, bindings[i].action, strlen(bindings[i].action));
        if (!all[old_count + i].action)
            return gr_out_of_memory(error);
    }
    scene->bindings.count = 0;
    for (size_t i = 0; i < old_count + count; i++)
        if (i >= old_count || !names_action(bindings, count, all[i].action))
            all[scene->bindings.count++] = all[i];
    return true;
}

bool goral_scene_bind(goral_scene *scene, const goral_binding *bindings, int32_t count) {
    if (count < 0 || (count > 0 && !bindings))
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT,
                             "bindings has no array to go with its count of %d", count);
    return gr_scene_bind(scene, bindings, (size_t)count, &scene->error) || gr_scene_report(scene);
}

goral_action goral_scene_action(goral_scene *scene, const goral_input *input, const char *name) {
    goral_action action;
    gr_nearest nearest = {.word = name ? name : ""};
    if (gr_action_read(scene->bindings.items, scene->bindings.count, input, nearest.word, &action))
        return action;
    for (uint32_t i = 0; i < scene->bindings.count; i++)
        gr_nearest_offer(&nearest, scene->bindings.items[i].action);
    gr_error_set(&scene->error, GORAL_ERROR_NOT_FOUND, "no action is named \"%s\"", nearest.word);
    if (nearest.best)
        gr_error_append(&scene->error, "; the nearest is \"%s\"", nearest.best);
    gr_scene_log_error(scene);
    return action;
}

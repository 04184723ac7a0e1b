// Puts a model into a scene by itself, and lights it.
#include "studio.h"

#include "bones.h"
#include "report.h"

#include <stdio.h>

#define SUNLIGHT ((goral_vec3){0.66f, -0.58f, -0.62f}) // the way that it shines, in a camera's axes
#define SUN_COLOR \
    { 1, 0.98f, 0.94f, 1 }

static bool is_empty(const goral_model *model) {
    goral_aabb box = goral_model_bounds(model);
    return box.min.x > box.max.x;
}

static bool add_subject(const studio *stage) {
    const puppet *figure = &stage->figure;
    goral_animator_desc clips = {
        .graph = {.clips = figure->clips, .clip_count = figure->clip_count}};
    return goral_model_add(stage->scene, stage->subject,
                           &(goral_model_desc){.model = figure->model}) &&
           (!figure->clip_count || goral_animator_add(stage->scene, stage->subject, &clips));
}

bool studio_open(studio *stage, const document *file, int32_t first, int32_t count,
                 goral_error *error) {
    *stage = (studio){file->scene, .subject = goral_object_create(file->scene, NULL)};
    bool is_bare = !goral_model_contents(file->model)->mesh_count;
    goral_error cause;
    goral_model *model =
        is_bare ? bones_make_figure(file->model, &cause) : goral_model_retain(file->model);
    if (!model)
        return fail(error, "%s: its bones cannot be shown: %s", file->path, cause.message);
    if (is_empty(model))
        fprintf(stderr, "warning: %s: there is no mesh or skeleton to show\n", file->path);
    bool opened = puppet_open(&stage->figure, file, model, first, count, error) &&
                  document_check(file, add_subject(stage), error);
    goral_model_release(model);
    return opened;
}

void studio_close(studio *stage) {
    puppet_close(&stage->figure);
}

// By number, since two may share a name. An animator has its model's clips ahead of those given.
bool studio_play(studio *stage, int32_t clip, goral_play play, goral_error *error) {
    puppet_choose(&stage->figure, clip);
    number_text number =
        spell_number("#", goral_model_contents(stage->figure.model)->clip_count + clip);
    play.clip = stage->figure.clip ? number.text : NULL;
    return goral_animator_play(goral_object_animator(stage->scene, stage->subject), &play, error);
}

bool studio_hold(studio *stage, int32_t clip, double seconds, goral_error *error) {
    puppet_choose(&stage->figure, clip);
    double duration = puppet_duration(&stage->figure);
    goral_play still = {.loop = GORAL_SET(seconds < duration),
                        .speed = GORAL_SET(0),
                        .time = GORAL_SET(fmin(seconds, duration)),
                        .restart = true,
                        .fade = GORAL_SET(0)};
    return studio_play(stage, clip, still, error) &&
           (goral_scene_step(stage->scene, NULL) ||
            fail(error, "%s", goral_scene_error(stage->scene)->message));
}

bool studio_light(goral_scene *scene, goral_object subject, goral_quat camera) {
    const goral_model_data *data = goral_model_contents(model_of(scene, subject));
    for (int32_t i = 0; i < data->light_count; i++)
        if (data->lights[i].kind == GORAL_LIGHT_DIRECTIONAL)
            return true;
    goral_object_desc place = {
        .rotation = goral_quat_look(goral_quat_rotate(camera, SUNLIGHT), (goral_vec3){0, 1, 0})};
    goral_light_desc sun = {GORAL_LIGHT_DIRECTIONAL, .color = GORAL_SET(SUN_COLOR)};
    return goral_light_add(scene, goral_object_create(scene, &place), &sun);
}

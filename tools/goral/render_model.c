// Frames a model, and turns it for a GIF. The camera and the light stay still.
#include "render_model.h"

#include "framing.h"
#include "studio.h"

#define PICTURE_SIZE ((goral_size){1024, 1024})
#define GIF_SIZE ((goral_size){512, 512})
#define TURN_SECONDS 4.0
#define TURN_FPS 25.0

static bool turn_to(const render_job *j, goral_vec3 centre, double turns) {
    goral_quat rotation =
        goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, 2 * GORAL_PI * (float)fmod(turns, 1));
    goral_vec3 position = goral_vec3_sub(centre, goral_quat_rotate(rotation, centre));
    return goral_object_set_rotation(j->file.scene, j->subject, rotation) &&
           goral_object_set_position(j->file.scene, j->subject, position);
}

bool render_model(render_job *j) {
    const render_arguments *args = j->args;
    goral_scene *scene = j->file.scene;
    if (!studio_add(&j->file, &j->subject, j->error))
        return false;
    bool gif = is_gif(args);
    double seconds = given_or(args->duration, TURN_SECONDS);
    double fps = given_or(args->source.fps, TURN_FPS);
    int64_t count = gif ? sample_count(seconds, fps) : 1;
    goral_size size = args->size.width ? args->size : gif ? GIF_SIZE : PICTURE_SIZE;

    const goral_model *model = model_of(scene, j->subject);
    goral_sphere bounds = framing_sphere(goral_model_bounds(model));
    float aspect = (float)size.width / (float)size.height;
    orbit camera = (gif ? framing_of_turntable : framing_of_model)(model, aspect);
    goral_scene_settings clear = {.background = GORAL_SET({0, 0, 0, 0})};
    bool staged = goral_scene_set_settings(scene, &clear) &&
                  studio_light(scene, j->subject, camera.rotation) &&
                  orbit_apply(&camera, scene, goral_object_create(scene, NULL),
                              (goral_camera_desc){0}, bounds);
    if (!document_check(&j->file, staged, j->error) ||
        !film_begin(&j->out, scene, size, count, j->error))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!document_check(&j->file, turn_to(j, bounds.center, (double)i / fps / seconds),
                            j->error) ||
            !film_take(&j->out, sample_seconds(i, seconds, fps), j->error))
            return false;
    return true;
}

// Frames a model, and plays a clip or turns it. The camera and the light stay still.
#include "render_model.h"

#include "framing.h"
#include "studio.h"

#define PICTURE_SIZE ((goral_size){1024, 1024})
#define GIF_SIZE ((goral_size){512, 512})
#define TURN_SECONDS 4.0
#define GIF_FPS 25.0

static bool turn_to(const render_job *j, goral_vec3 centre, double turns) {
    goral_quat rotation =
        goral_quat_from_axis_angle((goral_vec3){0, 1, 0}, 2 * GORAL_PI * (float)fmod(turns, 1));
    goral_vec3 position = goral_vec3_sub(centre, goral_quat_rotate(rotation, centre));
    return goral_object_set_rotation(j->file.scene, j->subject, rotation) &&
           goral_object_set_position(j->file.scene, j->subject, position);
}

static bool begin(render_job *j, const studio *stage, stretch played, int64_t pictures,
                  goral_sphere *bounds) {
    const render_arguments *args = j->args;
    goral_scene *scene = j->file.scene;
    const puppet *figure = &stage->figure;
    goral_size size = args->size.width ? args->size : is_gif(args) ? GIF_SIZE : PICTURE_SIZE;
    float aspect = (float)size.width / (float)size.height;
    goral_aabb box = framing_bounds(figure, played);
    *bounds = framing_sphere(box);
    orbit camera = is_gif(args) && !figure->clip ? framing_of_turntable(figure->model, aspect)
                                                 : framing_of_model(figure, played, box, aspect);
    goral_scene_settings clear = {.background = GORAL_SET({0, 0, 0, 0})};
    bool staged = goral_scene_set_settings(scene, &clear) &&
                  studio_light(scene, j->subject, camera.rotation) &&
                  orbit_apply(&camera, scene, goral_object_create(scene, NULL),
                              (goral_camera_desc){0}, *bounds);
    return document_check(&j->file, staged, j->error) &&
           film_begin(&j->out, scene, size, pictures, j->error);
}

static bool render_rest(render_job *j, studio *stage) {
    double seconds = given_or(j->args->duration, TURN_SECONDS);
    double fps = given_or(j->args->source.fps, GIF_FPS);
    int64_t count = is_gif(j->args) ? sample_count(seconds, fps) : 1;
    goral_sphere bounds;
    if (!begin(j, stage, (stretch){0}, count, &bounds))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!document_check(&j->file, turn_to(j, bounds.center, (double)i / fps / seconds),
                            j->error) ||
            !film_take(&j->out, sample_seconds(i, seconds, fps), j->error))
            return false;
    return true;
}

// The whole clip is framed, so that pictures of different moments match.
static bool render_moment(render_job *j, studio *stage) {
    goral_sphere bounds;
    return begin(j, stage, whole_clip(&stage->figure), 1, &bounds) &&
           studio_hold(stage, 0, j->args->time.value, j->error) && film_take(&j->out, 0, j->error);
}

static bool render_loop(render_job *j, studio *stage) {
    const render_arguments *args = j->args;
    double duration = puppet_duration(&stage->figure), fps = given_or(args->source.fps, GIF_FPS);
    stretch played = {duration > 0 ? fmod(args->time.value, duration) : 0,
                      given_or(args->duration, fmax(duration, SHORTEST_SECONDS))};
    // A whole number of frames fits one loop, so that it has no seam.
    if (!args->duration.set)
        fps = fmax(round(played.seconds * fps), 1) / played.seconds;
    int64_t count = sample_count(played.seconds, fps);
    goral_sphere bounds;
    if (!begin(j, stage, played, count, &bounds))
        return false;
    for (int64_t i = 0; i < count; i++) {
        double time = duration > 0 ? fmod(played.start + (double)i / fps, duration) : 0;
        if (!studio_hold(stage, 0, time, j->error) ||
            !film_take(&j->out, sample_seconds(i, played.seconds, fps), j->error))
            return false;
    }
    return true;
}

bool render_model(render_job *j) {
    const render_arguments *args = j->args;
    int32_t clip;
    if (!document_find_motion(&j->file, args->clip, !args->rest && (is_gif(args) || args->time.set),
                              &clip, j->error))
        return false;
    studio stage;
    bool done = studio_open(&stage, &j->file, clip, clip >= 0, j->error);
    puppet_choose(&stage.figure, 0);
    j->subject = stage.subject;
    done = done && (clip < 0 ? render_rest : is_gif(args) ? render_loop : render_moment)(j, &stage);
    studio_close(&stage);
    return done;
}

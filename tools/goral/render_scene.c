// Steps a scene to each moment that is to be shown.
#include "render_scene.h"

#include "flat.h"
#include "framing.h"
#include "report.h"
#include "view_space.h"

#define SCENE_SIZE ((goral_size){1280, 720})
#define SCENE_GIF_SECONDS 2.0
#define SCENE_GIF_FPS 30.0

enum {
    MOST_PIXELS = 1 << 26, // of an image
    QUIET_STEPS = 3600     // a run up to --time shows no progress unless it is longer
};

// To the step nearest a time.
static bool advance(render_job *j, double time, bool show_progress) {
    goral_scene *scene = j->file.scene;
    double rate = goral_scene_step_rate(scene);
    int64_t steps = llround(time * rate) - llround(goral_scene_time(scene) * rate);
    progress meter = progress_begin("Running step", steps);
    bool stepped = true;
    for (int64_t i = 1; stepped && i <= steps; i++) {
        stepped = goral_scene_step(scene, NULL);
        if (show_progress && steps > QUIET_STEPS)
            progress_update(&meter, i);
    }
    progress_end(&meter);
    return document_check(&j->file, stepped, j->error);
}

static bool stage_map(const render_job *j) {
    goral_scene *scene = j->file.scene;
    const goral_map_desc *map = goral_map_describe(j->file.map);
    goral_tilemap_desc desc = {j->file.map,
                               .look = {.filter = flat_filter(j->zoom), .no_parallax = true}};
    bool staged = goral_tilemap_add(scene, j->subject, &desc) &&
                  flat_place(scene, j->subject, j->origin, (goral_vec2){j->zoom, j->zoom});
    for (int32_t i = 0; staged && i < map->layer_count; i++) {
        number_text number = spell_number("#", i);
        staged =
            map->layers[i].kind != GORAL_MAP_LAYER_OBJECTS ||
            goral_tilemap_set_layer(scene, j->subject,
                                    &(goral_tilemap_layer){number.text, .hidden = GORAL_SET(true)});
    }
    return document_check(&j->file, staged, j->error);
}

static bool begin_map(render_job *j, int64_t pictures) {
    goral_rect bounds = goral_map_bounds(j->file.map);
    if (!j->args->size.width && (bounds.width > LONGEST_SIDE || bounds.height > LONGEST_SIDE ||
                                 bounds.width * bounds.height > MOST_PIXELS))
        return fail(j->error,
                    "%s: the map is %dx%d pixels, which is more than an image holds; give a --size",
                    j->file.path, bounds.width, bounds.height);
    return begin_flat(j, bounds, pictures) && stage_map(j);
}

// The camera that stands in for none is for sprites, and would show a metre as a pixel.
static bool frame_if_need_be(const render_job *j, goral_size size) {
    goral_scene *scene = j->file.scene;
    if (goral_object_exists(scene, goral_scene_camera(scene)) || !space_view_suits(&j->file))
        return true;
    goral_aabb box = goral_object_bounds(scene, (goral_object){0});
    orbit camera = framing_of_box(box, (float)size.width / (float)size.height);
    return document_check(&j->file,
                          orbit_apply(&camera, scene, goral_object_create(scene, NULL),
                                      (goral_camera_desc){0}, framing_sphere(box)),
                          j->error);
}

bool render_scene(render_job *j) {
    const render_arguments *args = j->args;
    double seconds = given_or(args->duration, SCENE_GIF_SECONDS);
    double fps = given_or(args->source.fps, SCENE_GIF_FPS);
    int64_t count = is_gif(args) ? sample_count(seconds, fps) : 1;
    goral_size size = args->size.width ? args->size : SCENE_SIZE;
    if (!(j->file.map ? begin_map(j, count)
                      : frame_if_need_be(j, size) &&
                            film_begin(&j->out, j->file.scene, size, count, j->error)))
        return false;
    for (int64_t i = 0; i < count; i++)
        if (!advance(j, args->time.value + (double)i / fps, i == 0) ||
            !film_take(&j->out, sample_seconds(i, seconds, fps), j->error))
            return false;
    return true;
}

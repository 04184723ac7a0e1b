// Fits a sheet or a map into the picture.
#include "render_job.h"

#include "flat.h"
#include "report.h"

bool begin_flat(render_job *j, goral_rect bounds, int64_t pictures) {
    if (!bounds.width || !bounds.height)
        return fail(j->error, "%s: there is nothing to draw: the canvas is %dx%d", j->file.path,
                    bounds.width, bounds.height);
    goral_size size =
        j->args->size.width ? j->args->size : (goral_size){bounds.width, bounds.height};
    goral_vec2 view = {(float)size.width, (float)size.height};
    goral_vec2 subject = {(float)bounds.width, (float)bounds.height};
    float fit = fminf(view.x / subject.x, view.y / subject.y);
    j->zoom = fit < 1 ? fit : floorf(fit);
    j->origin.x = floorf(fmaxf(view.x - subject.x * j->zoom, 0) / 2) - (float)bounds.x * j->zoom;
    j->origin.y = floorf(fmaxf(view.y - subject.y * j->zoom, 0) / 2) - (float)bounds.y * j->zoom;

    goral_scene *scene = j->file.scene;
    goral_scene_settings clear = {.background = GORAL_SET({0, 0, 0, 0})};
    j->subject = goral_object_create(scene, NULL);
    bool staged = goral_scene_set_settings(scene, &clear) &&
                  flat_camera(scene, goral_object_create(scene, NULL), view);
    return document_check(&j->file, staged, j->error) &&
           film_begin(&j->out, scene, size, pictures, j->error);
}

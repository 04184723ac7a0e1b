// Puts a new object where the user has pointed.
#include "edits/opening.h"
#include "scene/editor.h"

void ed_add_at(ed_scene_editor *e, json_t *object, goral_vec2 pixel) {
    goral_scene *scene = e->edits.scene;
    goral_ray ray = goral_screen_ray(scene, &e->sight, pixel);
    goral_vec3 at = e->eye.target;
    goral_hit hit;
    if (e->eye.is_flat)
        goral_screen_to_world(scene, &e->sight, pixel, 0, &at);
    else if (goral_pick_pixel(scene, &e->sight, pixel, NULL, &hit, 1) > 0)
        at = hit.point;
    else if (ray.direction.y * ray.origin.y < 0)
        at = goral_ray_at(ray, fminf(-ray.origin.y / ray.direction.y, 10 * e->eye.height));
    const float grain = 100; // parts of a unit
    ed_scene_add(&e->edits, object,
                 (goral_vec3){roundf(at.x * grain) / grain, roundf(at.y * grain) / grain,
                              roundf(at.z * grain) / grain});
    e->must_reveal = true;
}

void ed_add_file_at(ed_scene_editor *e, const char *path, goral_vec2 pixel) {
    ed_document *d = e->edits.document;
    json_t *object = NULL;
    if (e->playback.has_begun)
        ed_set_error(&d->error, "Stop before adding a file");
    else
        object = ed_object_for_file(d->assets, path, d->path, &d->error);
    if (!object) {
        ed_report(e->shell, false);
        return;
    }
    ed_add_at(e, object, pixel);
    // The first thing in a scene says whether it is flat.
    if (!e->edits.count) {
        json_object_del(object, "position");
        e->has_framed = false;
    }
}

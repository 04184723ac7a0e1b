// Shows a map in the viewer. The map is asked for afresh each time, since a reload replaces it.
#include "view_map.h"

#include "flat.h"

// A vast map opens on its middle, with cells of this many pixels, and not as a haze of millions.
#define LEAST_FITTED_CELL 4.0f

bool map_view_open(map_view *view, const document *file, goral_error *error) {
    goral_scene *scene = file->scene;
    *view = (map_view){.scene = scene};
    view->camera = goral_object_create(scene, NULL);
    view->tilemap = goral_object_create(scene, NULL);
    return document_check(
        file, goral_tilemap_add(scene, view->tilemap, &(goral_tilemap_desc){.map = file->map}),
        error);
}

float map_view_fit(const map_view *view, goral_vec2 window) {
    const goral_map *map = goral_tilemap_map(view->scene, view->tilemap);
    goral_rect bounds = goral_map_bounds(map);
    float cell = (float)goral_map_describe(map)->cell.height;
    return fmaxf(lens_fit(window, (goral_vec2){(float)bounds.width, (float)bounds.height}),
                 1 / ceilf(cell / LEAST_FITTED_CELL));
}

bool map_view_look(const map_view *view, const lens *through) {
    goral_scene *scene = view->scene;
    const goral_map *map = goral_tilemap_map(scene, view->tilemap);
    goral_rect bounds = goral_map_bounds(map);
    float zoom = through->zoom;
    goral_vec2 half = goral_vec2_scale(through->view, 0.5f);
    // Where the map's origin lies in the window: on a whole pixel, so that all tiles look alike.
    goral_vec2 origin = {
        floorf(half.x + through->pan.x - ((float)bounds.x + (float)bounds.width / 2) * zoom),
        floorf(half.y + through->pan.y - ((float)bounds.y + (float)bounds.height / 2) * zoom)};
    goral_scene_settings settings = {.background = goral_map_describe(map)->background};
    goral_tilemap_look look = {.filter = flat_filter(zoom)};
    return goral_scene_set_settings(scene, &settings) &&
           goral_camera_add(scene, view->camera,
                            &(goral_camera_desc){.ortho_height = through->view.y / zoom}) &&
           flat_place(scene, view->camera, goral_vec2_scale(goral_vec2_sub(half, origin), 1 / zoom),
                      (goral_vec2){1, 1}) &&
           (goral_tilemap_get_look(scene, view->tilemap).filter == look.filter ||
            goral_tilemap_set_look(scene, view->tilemap, &look));
}

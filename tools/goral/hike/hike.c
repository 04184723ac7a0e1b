// The order in which a hike is made.
#include "director.h"

#include <stdlib.h>

static bool make(hike *h, const hike_desc *desc, goral_error *error) {
    bool is_wild = desc->height_map || desc->terrain;
    if (!is_wild)
        trail_lay_out(h);
    return hiker_create(h, desc->model, error) && shapes_create(h, error) &&
           (desc->terrain ? land_adopt(h, desc->terrain, error) : land_build(h, error)) &&
           (is_wild || works_build(h)) && route_plan(h, is_wild, error) && scenery_build(h) &&
           director_begin(h);
}

hike *hike_create(goral_scene *scene, const hike_desc *desc, goral_error *error) {
    hike *h = calloc(1, sizeof *h);
    *error = (goral_error){0};
    if (!h) {
        *error = (goral_error){GORAL_ERROR_MEMORY, "out of memory"};
        return NULL;
    }
    h->scene = scene;
    h->seed = desc->seed;
    h->for_film = desc->for_film;
    h->height_map = desc->height_map;
    bool is_made = make(h, desc, error);
    shapes_release(&h->shapes);
    if (is_made)
        return h;
    if (error->code == GORAL_OK)
        *error = *goral_scene_error(scene);
    free(h);
    return NULL;
}

void hike_destroy(hike *h) {
    free(h);
}

float hike_shortfall(const hike *h) {
    return h->shortfall;
}

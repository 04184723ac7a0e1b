// Shows a map in the viewer, with its objects, its parallax and its own background.
#ifndef VIEW_MAP_H
#define VIEW_MAP_H

#include "document.h"
#include "lens.h"

typedef struct map_view {
    goral_scene *scene;
    goral_object camera, tilemap;
} map_view;

// Fills the document's scene.
bool map_view_open(map_view *view, const document *file, goral_error *error);

float map_view_fit(const map_view *view, goral_vec2 window);
bool map_view_look(const map_view *view, const lens *through);

#endif

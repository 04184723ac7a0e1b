// The 3D part of a camera's picture.
#ifndef GR_SCENE_PARTS_PICTURE_H
#define GR_SCENE_PARTS_PICTURE_H

#include "scene/picture.h"

// Whether the sky stands in for the scene's background.
bool gr_scene_shows_sky(const goral_scene *scene);

// The scene's background, as a flat colour.
goral_color gr_scene_ground(const goral_scene *scene);

// Gives the latest pass its fog and parts, with their lights and shadows. Those that blend become
// pieces. False if out of memory.
bool gr_picture_add_world(const gr_picture *picture, bool may_show_sky);

#endif

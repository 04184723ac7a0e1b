// Gives an object the components that a scene file has for it.
#ifndef GR_ASSETS_SCENE_READ_COMPONENTS_H
#define GR_ASSETS_SCENE_READ_COMPONENTS_H

#include "assets/scene/reader.h"
#include "scene/finder.h"

// Each changes the one that the object has so far.
bool gr_components_read(gr_scene_reader *reader, const gr_json *object, uint32_t slot);

// Fills in the object fields that wait, those of `settings` too, once all the file's objects exist.
bool gr_links_settle(gr_scene_reader *reader, gr_finder *finder, goral_scene_settings *settings);

#endif

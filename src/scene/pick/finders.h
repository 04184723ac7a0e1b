// What looks through each kind of thing that a scene draws. Each is false if out of memory.
#ifndef GR_SCENE_PICK_FINDERS_H
#define GR_SCENE_PICK_FINDERS_H

#include "scene/pick/search.h"

bool gr_pick_parts(gr_search *search);
bool gr_pick_sprites(gr_search *search);
bool gr_pick_tilemaps(gr_search *search);
bool gr_pick_shapes(gr_search *search);
bool gr_pick_texts(gr_search *search);

#endif

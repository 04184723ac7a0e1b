// Puts a pick's finds in order.
#ifndef GR_SCENE_PICK_RANKING_H
#define GR_SCENE_PICK_RANKING_H

#include "scene/pick/pickable.h"

// With `as_drawn`, flat things with no part between them are in the order of drawing.
// Writes the first of each object's, as many as fit, and returns their count. -1 if out of memory.
int32_t gr_finds_rank(goral_scene *scene, bool as_drawn, goral_hit *hits, int32_t capacity);

#endif

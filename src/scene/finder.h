// Finds objects by id, path or name, and gives the text that will find one.
#ifndef GR_SCENE_FINDER_H
#define GR_SCENE_FINDER_H

#include "base/arena.h"
#include "scene/questions.h"

// As goral_object_find_in.
uint32_t gr_finder_find(gr_finder *finder, const char *text);

typedef struct gr_trace {
    uint32_t slot;   // zero if it has gone
    uint32_t placer; // the latest prefab that the path led into; zero if it led into none
} gr_trace;

// For a path that finds nothing, and may be from before a prefab was edited. Where it breaks off in
// one, it goes on from a part that has a later name of the path, if no other part has that too
// and the path has no leading slash.
gr_trace gr_finder_trace(const gr_finder *finder, const char *path);

// Text by which gr_finder_find gives this object and no other: its id or its path, with numbers
// where a name will not do. Null if out of memory.
const char *gr_finder_reference(gr_finder *finder, uint32_t slot, gr_arena *arena);

#endif

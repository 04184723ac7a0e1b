// Keys that a load does not know, kept for the next save.
//
// They are a JSON array with an entry for each: the keys and indices that lead to it from its
// object or from the top of the file, and last its value. A scene holds that array as text.
#ifndef GR_ASSETS_SCENE_UNKNOWN_H
#define GR_ASSETS_SCENE_UNKNOWN_H

#include "assets/json.h"
#include "base/arena.h"
#include "scene/state.h"

// Once for each file and key, however many objects or copies of a prefab have it. `nearest` may be
// null.
bool gr_warn_once(goral_scene *scene, gr_json at, const char *problem, const char *nearest);

// Appends a key that lies within `from` to `*kept`, which may start null.
bool gr_unknown_keep(json_t **kept, gr_json at, const gr_json *from);

// The text for the keys of `earlier`, which may be null, and then those of `*kept`, which it
// empties. Null if out of memory.
const char *gr_unknown_take(const char *earlier, json_t **kept, gr_arena *arena);

// Puts the keys of `text` that `inherited` lacks into an object's JSON, except those of components
// that it no longer has. Either text may be null. False if out of memory.
bool gr_unknown_restore(json_t *into, const char *text, const char *inherited,
                        const goral_scene *scene, uint32_t slot);

#endif

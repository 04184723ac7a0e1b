// The fields by which a scene file's objects refer to each other.
#ifndef ED_EDITS_SCENE_LINKS_H
#define ED_EDITS_SCENE_LINKS_H

#include "edits/scene.h"

// Before an edit to names or the hierarchy: makes each link an id or, to what a prefab has made, a
// path from the id of the object that placed that.
void ed_links_pin(ed_scene *s);

// Removes the links to the selected nodes and to all beneath them.
void ed_links_cut_selected(ed_scene *s);

// Gives new ids to a copied object and all beneath it, and points their links among themselves at
// those. `taken` starts as an empty object, and is passed on from copy to copy.
void ed_links_renew(const ed_scene *s, json_t *copy, json_t *taken);

#endif

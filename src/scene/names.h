// Objects' names and notes.
#ifndef GR_SCENE_NAMES_H
#define GR_SCENE_NAMES_H

#include "scene/state.h"

// Points `*number` at another of the scene's texts; null or empty is none. False if out of memory.
bool gr_scene_set_text(goral_scene *scene, uint32_t *number, const char *text);

// Null if there is none.
const char *gr_object_note(const goral_scene *scene, uint32_t slot, gr_note_kind kind);
uint32_t gr_object_note_number(const goral_scene *scene, uint32_t slot, gr_note_kind kind);
uint32_t gr_object_origin(const goral_scene *scene, uint32_t slot);
uint32_t gr_object_edition(const goral_scene *scene, uint32_t slot);

// False if out of memory, which cannot happen when clearing.
bool gr_object_set_note(goral_scene *scene, uint32_t slot, gr_note_kind kind, const char *text);
bool gr_object_set_origin(goral_scene *scene, uint32_t slot, uint32_t origin);
bool gr_object_set_edition(goral_scene *scene, uint32_t slot, uint32_t edition);

void gr_object_forget_prefab(goral_scene *scene, uint32_t slot); // that it is, or is part of
void gr_object_forget_names(goral_scene *scene, uint32_t slot);

#endif

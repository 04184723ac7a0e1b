// From an object's material to what a draw needs of it.
#ifndef GR_SCENE_MATERIALS_SHADING_H
#define GR_SCENE_MATERIALS_SHADING_H

#include "draw/draw_list.h"
#include "scene/materials/store.h"

// True only if both shade alike. Either may be null.
bool gr_materials_alike(const gr_material *a, const gr_material *b);

// Appends the values of the uniforms to the list. False if out of memory.
bool gr_shading_resolve(goral_scene *scene, uint32_t slot, goral_draw_list *list,
                        gr_shading *shading);

#endif

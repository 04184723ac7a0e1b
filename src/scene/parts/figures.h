// What the mesh, lines and model components do alike.
#ifndef GR_SCENE_PARTS_FIGURES_H
#define GR_SCENE_PARTS_FIGURES_H

#include "scene/parts/store.h"

extern const gr_type gr_mesh_type, gr_lines_type, gr_model_type;

// Null if the object has none.
const goral_model *gr_model_in(const goral_scene *scene, uint32_t slot);

// One that is not stretched, and has no look yet.
gr_figure gr_figure_tinted(goral_optional_color tint, bool hidden);

static inline goral_optional_color gr_figure_tint(const gr_figure *figure) {
    return figure->tinted ? (goral_optional_color)GORAL_SET(figure->tint)
                          : (goral_optional_color){0};
}

// Adds it or replaces the object's. It takes over the use of the look, even if it fails.
bool gr_figure_put(goral_scene *scene, gr_part_source source, uint32_t slot, gr_figure figure,
                   goral_error *error);

// Copies its look's descriptor to `room`. Null if the object has none.
const gr_figure *gr_figure_describe(const goral_scene *scene, const gr_type *type, uint32_t slot,
                                    gr_description *room);

// Calls of a type.
void gr_figure_remove(goral_scene *scene, gr_type *type, uint32_t slot);
void gr_figures_free(goral_scene *scene, gr_type *type);

// The bodies of public functions.
bool gr_figure_set_tint(goral_scene *scene, gr_part_source source, goral_object object,
                        goral_color tint);
bool gr_figure_set_hidden(goral_scene *scene, gr_part_source source, goral_object object,
                          bool hidden);

#endif

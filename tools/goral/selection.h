// What the user last clicked on in the viewer: its name, and a highlight.
#ifndef SELECTION_H
#define SELECTION_H

#include <goral/scene.h>

// All zero is nothing.
typedef struct selection {
    goral_hit hit;
    char name[512];
    float travel; // pixels that the pointer has moved since the button went down
} selection;

// A click selects what is under the pointer, or nothing; a drag does not. These fail as a scene's
// calls do.
bool selection_update(selection *chosen, goral_scene *scene, const goral_input *input);
bool selection_draw(const selection *chosen, goral_scene *scene, goral_view view);

// Round the mesh, the lines or the model's node, in the world. Empty for anything else.
goral_aabb selection_bounds(const selection *chosen, goral_scene *scene);

#endif

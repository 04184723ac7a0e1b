// The handles that move, rotate and scale the selection.
#ifndef ED_SCENE_GIZMO_H
#define ED_SCENE_GIZMO_H

#include "edits/scene.h"
#include "shell/widgets.h"

typedef enum ed_tool {
    ED_MOVE,
    ED_ROTATE,
    ED_SCALE
} ed_tool;

enum {
    ED_NO_HANDLE = -1,
    ED_FREE_HANDLE = 3 // after X, Y and Z: along the ground, or all axes alike
};

// Where the handles are.
typedef struct ed_gizmo_frame {
    goral_sight sight;
    goral_vec3 pivot, axes[3];
    goral_vec2 center; // in the view
    float length;      // of a handle, in the world
} ed_gizmo_frame;

typedef struct ed_gizmo {
    ed_tool tool;
    bool snaps;
    double steps[ED_SCALE + 1]; // world units, degrees, and a factor
    bool is_flat;               // only what acts in the XY plane is offered

    // While it is held, the scene's objects change and the document does not.
    bool is_held;
    int32_t handle;
    ed_gizmo_frame held;
    goral_vec2 grabbed;
    goral_transform *before; // by node
} ed_gizmo;

// False if nothing is selected, or it is out of sight.
bool ed_gizmo_locate(const ed_gizmo *g, const ed_scene *s, goral_sight sight,
                     ed_gizmo_frame *frame);

// Pixels are the view's, whose top left is at `corner` in the window.
int32_t ed_gizmo_handle_at(const ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *frame,
                           goral_vec2 pixel);
void ed_gizmo_draw(const ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *frame, int32_t lit,
                   goral_vec2 corner);

void ed_gizmo_grab(ed_gizmo *g, const ed_scene *s, const ed_gizmo_frame *frame, int32_t handle,
                   goral_vec2 pixel);
void ed_gizmo_drag(const ed_gizmo *g, ed_scene *s, goral_vec2 pixel, bool snaps);
void ed_gizmo_drop(ed_gizmo *g, ed_scene *s); // writes the change

static inline void ed_gizmo_let_go(ed_gizmo *g) {
    g->is_held = false;
}

void ed_gizmo_free(ed_gizmo *g);

#endif

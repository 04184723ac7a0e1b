// Shows a model, or a scene with anything in 3D, in the viewer.
#ifndef VIEW_SPACE_H
#define VIEW_SPACE_H

#include "document.h"
#include "orbit.h"
#include "selection.h"
#include "view_clips.h"

#define SPACE_KEYS                                                                  \
    "  drag, arrows     orbit            Shift+drag       pan\n"                    \
    "  wheel, + and -   zoom             click            name what is there\n"     \
    "  WASD, Q and E    fly              right drag       look round\n"             \
    "  F                frame it         0                start again\n"            \
    "  X                wireframe        C                the file's next camera\n" \
    "  H                hide the help    Esc              quit\n"

// What the user has chosen, which outlasts a reload. All zero is ready for use.
typedef struct space_state {
    orbit camera;
    bool moved;   // by the user; until then it keeps to its vantage
    float aspect; // that it was last framed for
    int32_t vantage;
    bool wireframe, bones, no_help;
    clip_choice playing;
} space_state;

// A camera of the file's: an object, or a node of that object's model.
typedef struct vantage {
    goral_object object;
    int32_t node; // or -1
    goral_camera_desc optics;
} vantage;

typedef struct space_view {
    goral_scene *scene; // null if the file is not shown this way
    studio stage;       // all zero for a scene
    goral_object ground, camera;
    goral_aabb box;  // what is framed, which eases to `goal`
    goral_aabb goal; // round the clip `measured`
    const goral_clip *measured;
    orbit viewpoint;   // of a model
    vantage *vantages; // the first is where it starts, and has no object if that is a framed view
    int32_t vantage_count;
    goral_object *solids; // those that the wireframe key changes
    int32_t solid_count;
    bool wired;
} space_view;

bool space_view_suits(const document *file);

// Close the view whether or not it opened.
bool space_view_open(space_view *view, const document *file, goral_error *error);
void space_view_close(space_view *view);

// Plays a model's chosen clip from that time.
bool space_view_begin(space_view *view, const space_state *state, double time, goral_error *error);

// Obeys the input, and aims the camera.
bool space_view_update(space_view *view, space_state *state, const selection *chosen,
                       const goral_input *input, float seconds);

// The camera in use, for the window's title.
void space_view_describe(const space_view *view, const space_state *state, char *text, size_t size);

#endif

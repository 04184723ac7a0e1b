// The scene editor's state, and its panels.
#ifndef ED_SCENE_EDITOR_H
#define ED_SCENE_EDITOR_H

#include "edits/scene.h"
#include "scene/eye.h"
#include "scene/gizmo.h"
#include "scene/playback.h"
#include "shell/mode.h"

typedef struct ed_scene_editor {
    ed_shell *shell;
    ed_scene edits;
    uint64_t loads; // of `edits`, when the scene was last got ready to be looked at
    ed_playback playback;

    // The viewport.
    goral_renderer *renderer;
    goral_draw_list *list;
    ed_eye eye;
    goral_object camera;
    goral_scene_settings settings; // as the file has them
    goral_sight sight;
    ed_gizmo gizmo;
    bool has_framed, uses_game_camera;
    bool hides_markers, hides_colliders, hides_grid, hides_skeletons;
    bool is_boxing;
    bool must_reveal; // the selection, in the hierarchy
    uint64_t shown;   // a digest of all that the picture depends on
    double draw_seconds, render_seconds;
    ed_words typed_path; // of a file to add

    // A component that the engine has refused so far, as a sprite with no file; under its name.
    json_t *draft;
    int32_t draft_node, draft_table;
    size_t draft_step; // of the document
    json_t *unfolded;  // the names of the components that show all their fields

    // A clip of the selected model that is shown, which is no edit.
    int32_t scrubbed_node, scrubbed_clip; // the clip is -1 for none
    double scrubbed_time;
    goral_humanoid *humanoid; // of that model; null if it is none
    goral_error humanoid_fault;
    int32_t humanoid_node; // -1 until that has been asked since the last load
} ed_scene_editor;

void ed_hierarchy_panel(ed_scene_editor *e, edui_box box);
void ed_inspector_panel(ed_scene_editor *e, edui_box box);
void ed_viewport_tools(ed_scene_editor *e);
void ed_viewport_panel(ed_scene_editor *e, edui_box box);
void ed_playback_panel(ed_scene_editor *e, edui_box box);
void ed_figures_panel(const ed_scene_editor *e, edui_box box);

// `corner` is the viewport's, in the window. The first gives the gizmo's handle that is to be lit.
int32_t ed_use_mouse(ed_scene_editor *e, const edui_area *area, goral_vec2 corner);
void ed_give_mouse_to_game(ed_scene_editor *e, const edui_area *area, goral_vec2 corner);

// The clips and humanoid map of a node's model, in the inspector.
void ed_character_section(ed_scene_editor *e, int32_t node);
void ed_character_pose(ed_scene_editor *e);

// Gets the scene ready to be looked at, if it has been loaded anew.
void ed_follow_load(ed_scene_editor *e);

// Lines in the world, before the scene is drawn; and signs over its picture.
void ed_mark_world(ed_scene_editor *e);
void ed_mark_picture(ed_scene_editor *e, goral_vec2 corner);

// The node with no picture of its own whose sign is at that pixel of the view, or -1.
int32_t ed_marker_at(const ed_scene_editor *e, goral_vec2 pixel);

// The view as it is for the layer that a node is in.
goral_sight ed_sight_of(const ed_scene *s, goral_sight sight, int32_t node);

// At a pixel of the view: on what is there, or else on the ground.
void ed_add_at(ed_scene_editor *e, json_t *object, goral_vec2 pixel);
void ed_add_file_at(ed_scene_editor *e, const char *path, goral_vec2 pixel);

#endif

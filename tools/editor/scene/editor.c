// The scene editor as a whole: its layout, and what follows each load.
#include "scene/editor.h"

#include <stdlib.h>

static void end(void *editor) {
    ed_scene_editor *e = editor;
    goral_draw_list_destroy(e->list);
    goral_renderer_destroy(e->renderer);
    goral_humanoid_release(e->humanoid);
    ed_gizmo_free(&e->gizmo);
    ed_scene_free(&e->edits);
    json_decref(e->draft);
    json_decref(e->unfolded);
    free(e);
}

static void *begin(ed_shell *shell) {
    ed_scene_editor *e = ed_allocate(1, sizeof *e);
    e->shell = shell;
    e->edits = (ed_scene){.document = &shell->document,
                          .game = *shell->desc,
                          .profiler = {ed_playback_mark, &e->playback}};
    e->scrubbed_clip = -1;
    e->hides_skeletons = true;
    e->unfolded = json_object();
    e->list = goral_draw_list_create(NULL, &shell->document.error);
    if (e->list && ed_scene_begin(&e->edits))
        return e;
    end(e);
    return NULL;
}

void ed_follow_load(ed_scene_editor *e) {
    if (e->loads == e->edits.loads)
        return;
    e->loads = e->edits.loads;
    e->playback.has_begun = e->playback.is_running = false;
    e->settings = goral_scene_get_settings(e->edits.scene);
    e->settings.camera = goral_scene_camera(e->edits.scene);
    e->camera = (goral_object){0};
    e->humanoid_node = -1;
    ed_gizmo_let_go(&e->gizmo);
    ed_character_pose(e);
}

static void tools(void *editor) {
    ed_scene_editor *e = editor;
    if (e->scrubbed_clip >= 0 && e->scrubbed_node != ed_scene_first_selected(&e->edits)) {
        e->scrubbed_clip = -1;
        ed_document_reload(e->edits.document);
    }
    ed_follow_load(e);
    ed_viewport_tools(e);
}

static void panels(void *editor, edui_box box) {
    ed_scene_editor *e = editor;
    ed_shell *shell = e->shell;
    shell->help = NULL;
    edui_box inspector = ed_take_right(&box, 340), hierarchy = ed_take_left(&box, 240);
    edui_box figures = ed_take_bottom(
        &hierarchy, fminf(e->playback.stage_count ? 350 : 165, roundf(hierarchy.height * 0.6f)));
    edui_box bar = ed_take_bottom(&box, ED_BAR_HEIGHT);
    ed_viewport_panel(e, box);
    ed_inspector_panel(e, inspector);
    ed_hierarchy_panel(e, hierarchy);
    ed_figures_panel(e, figures);
    ed_playback_panel(e, bar);
    ed_playback_advance(&e->playback, shell, e->edits.scene);
    shell->is_locked = e->playback.has_begun;
    shell->is_moving = e->playback.is_running;
}

const ed_mode ed_scene_mode = {begin, end, tools, panels};

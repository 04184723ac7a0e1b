// The panel of times and counts.
#include "scene/editor.h"

static void duration(const char *name, double seconds) {
    edui_figure(name, ed_say("%.3f ms", 1000 * seconds).text);
}

static void share(const char *name, int32_t drawn, int32_t all) {
    if (all)
        edui_figure(name, ed_say("%d of %d", drawn, all).text);
}

void ed_figures_panel(const ed_scene_editor *e, edui_box box) {
    edui_begin_panel("figures", box, true);
    edui_heading("Picture");
    goral_render_stats stats = goral_renderer_stats(e->renderer);
    goral_cull_counts counts = goral_scene_cull_counts(e->edits.scene);
    duration("cull and list", e->draw_seconds);
    duration("render", e->render_seconds);
    edui_figure("draws", ed_say("%d", stats.draws).text);
    edui_figure("triangles", ed_say("%lld", (long long)stats.triangles).text);
    share("parts drawn", counts.parts_drawn, counts.parts);
    if (counts.parts)
        edui_figure("shadow casters", ed_say("%d", counts.casters_drawn).text);
    share("sprites drawn", counts.sprites_drawn, counts.sprites);
    share("maps drawn", counts.tilemaps_drawn, counts.tilemaps);
    share("texts drawn", counts.texts_drawn, counts.texts);
    share("shapes drawn", counts.shapes_drawn, counts.shapes);
    if (e->playback.stage_count)
        edui_heading("Step");
    for (int32_t i = 0; i < e->playback.stage_count; i++)
        duration(e->playback.stages[i].name, e->playback.stages[i].seconds);
    edui_end_panel();
}

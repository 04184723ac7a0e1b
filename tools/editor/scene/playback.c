// Play, pause, step, scrub and stop; and what each stage of a step costs.
#include "scene/editor.h"

#define HISTORY_SECONDS 60
#define SMOOTHING 0.1

enum {
    MOST_STEPS_A_FRAME = 8
};

void ed_playback_mark(const goral_stage *stage, void *context) {
    ed_playback *p = context;
    double now = ed_seconds();
    if (p->stage > 0) {
        double *seconds = &p->stages[p->stage - 1].seconds;
        *seconds += (now - p->stage_began - *seconds) * (*seconds > 0 ? SMOOTHING : 1);
    }
    p->stage = stage->name && p->stage < ED_MOST_STAGES ? p->stage + 1 : 0;
    p->stage_began = now;
    p->stage_count = ED_MAX(p->stage_count, p->stage);
    if (p->stage)
        p->stages[p->stage - 1].name = stage->name;
}

static void step(ed_shell *shell, goral_scene *scene) {
    goral_scene_step(scene, &shell->window.input);
    goral_input_consume(&shell->window.input);
}

// From the scene as the file has it, with no clip that was only being looked at.
static void start(ed_scene_editor *e) {
    ed_document *d = e->edits.document;
    if (e->playback.has_begun)
        return;
    e->scrubbed_clip = -1;
    ed_document_touch(d);
    ed_report(e->shell, ed_document_commit(d));
    ed_follow_load(e);
    e->playback = (ed_playback){.has_begun = true};
    goral_input_consume(&e->shell->window.input);
    goral_scene_keep_history(e->edits.scene,
                             &(goral_history_desc){.seconds = HISTORY_SECONDS, .interval = 30});
}

static void scrub(ed_playback *p, goral_scene *scene) {
    goral_history history = goral_scene_history(scene);
    double rate = goral_scene_step_rate(scene), time = (double)goral_scene_steps(scene) / rate;
    edui_width(-1);
    if (edui_slider(&time, (edui_range){.least = (double)history.first / rate,
                                        .most = (double)history.last / rate,
                                        .format = "%.2f s"})) {
        p->is_running = false;
        goral_scene_seek(scene, ED_CLAMP(llround(time * rate), history.first, history.last));
    }
}

void ed_playback_panel(ed_scene_editor *e, edui_box box) {
    ed_playback *p = &e->playback;
    const ed_scene *s = &e->edits;
    edui_begin_panel("playback", box, true);
    if (ed_command(p->is_running ? "Pause" : "Play", p->is_running, SDLK_F5, 0,
                   "Plays or pauses")) {
        start(e);
        p->is_running = !p->is_running;
    }
    edui_same_line();
    if (ed_command("Step", false, SDLK_F6, 0, "Takes one step")) {
        start(e);
        p->is_running = false;
        step(e->shell, s->scene);
    }
    edui_same_line();
    edui_begin_disabled(!p->has_begun);
    // Touching the document loads it again, at the end of the frame.
    if (ed_command("Stop", false, SDLK_F7, 0, "Goes back to the scene as it was edited") &&
        p->has_begun)
        ed_document_touch(s->document);
    edui_same_line();
    scrub(p, s->scene);
    edui_end_disabled();
    edui_end_panel();
}

void ed_playback_advance(ed_playback *p, ed_shell *shell, goral_scene *scene) {
    double dt = 1.0 / goral_scene_step_rate(scene);
    p->owed = p->is_running ? fmin(p->owed + shell->window.elapsed, MOST_STEPS_A_FRAME * dt) : 0;
    while (p->owed >= dt) {
        step(shell, scene);
        p->owed -= dt;
    }
}

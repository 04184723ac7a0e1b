// A history is two rings: a snapshot for each `interval` steps since it began, and an input for
// each step. Any moment is a restore and fewer than `interval` steps away.
#include "scene/rewind/past.h"

#include "base/numbers.h"
#include "input/recording.h"
#include "scene/rewind/snapshot.h"

enum {
    USUAL_SECONDS = 10,
    MOST_SECONDS = 3600,
    USUAL_INTERVAL = 10,
    LONGEST_INTERVAL = 10000,
};

// Moments are counts of steps.
typedef struct history {
    GR_ARRAY(goral_scene_snapshot *) snapshots; // null until needed; none if no history is kept
    GR_ARRAY(goral_input) inputs;
    GR_ARRAY(gr_choices) choices; // the player's controls, beside each input; its count is not used
    uint64_t interval;
    uint64_t origin, first, last; // the first is one that has a snapshot, unless it is the last
} history;

typedef struct gr_past {
    history history;
    bool is_repeating, is_amending;
    goral_recording *recording;
    const goral_recording *replay;
    uint64_t recording_began, replay_began;
} past;

static past *past_of(goral_scene *scene, const char *deed) {
    if (!gr_check_between_steps(scene, deed))
        return NULL;
    if (!scene->past && !(scene->past = gr_allocate(&scene->lasting, sizeof(past))))
        (void)gr_scene_out_of_memory(scene);
    return scene->past;
}

static void free_history(history *h, const goral_allocator *allocator) {
    for (uint32_t i = 0; i < h->snapshots.count; i++)
        goral_scene_snapshot_destroy(h->snapshots.items[i]);
    gr_array_free(allocator, &h->snapshots);
    gr_array_free(allocator, &h->inputs);
    gr_array_free(allocator, &h->choices);
}

void gr_past_free(goral_scene *scene) {
    if (scene->past)
        free_history(&scene->past->history, &scene->lasting);
    gr_free(&scene->lasting, scene->past, sizeof(past));
}

static goral_scene_snapshot **snapshot_for(const history *h, uint64_t moment) {
    return &h->snapshots.items[(moment - h->origin) / h->interval % h->snapshots.count];
}

static goral_input *input_from(const history *h, uint64_t moment) {
    return &h->inputs.items[(moment - h->origin) % GR_MAX(h->inputs.count, 1)];
}

static gr_choices *choices_from(const history *h, uint64_t moment) {
    return &h->choices.items[input_from(h, moment) - h->inputs.items];
}

static void begin_at(history *h, uint64_t moment) {
    h->origin = h->first = h->last = moment;
}

// ---- Each step

static bool take_snapshot(goral_scene *scene, history *h) {
    if ((scene->steps - h->origin) % h->interval)
        return true;
    goral_scene_snapshot **snapshot = snapshot_for(h, scene->steps);
    if (!*snapshot)
        *snapshot = goral_scene_snapshot_create(&(goral_scene_snapshot_desc){scene->lasting}, NULL);
    return *snapshot && goral_scene_capture(scene, *snapshot);
}

static bool remember(goral_scene *scene, history *h, const goral_input *input) {
    uint64_t now = scene->steps;
    if (h->first < h->last && gr_snapshot_is_outdated(*snapshot_for(h, h->last - 1)))
        begin_at(h, now);
    if (now - h->first == h->inputs.count)
        h->first += h->interval;
    *input_from(h, now) = *input;
    *choices_from(h, now) = scene->past->is_repeating ? scene->chosen_then : scene->chosen;
    h->last = now + 1;
    if (take_snapshot(scene, h))
        return true;
    begin_at(h, now + 1);
    return false;
}

static bool record(const goral_scene *scene, past *p, const goral_input *input) {
    if (p->is_amending && scene->steps < p->recording_began)
        return true;
    p->recording_began = GR_MIN(p->recording_began, scene->steps);
    gr_recording_cut(p->recording, (int32_t)GR_MIN(scene->steps - p->recording_began, INT32_MAX));
    return goral_recording_add(p->recording, input, 1, NULL);
}

bool gr_past_note_step(goral_scene *scene, const goral_input **input) {
    past *p = scene->past;
    if (!p || (p->is_repeating && !p->is_amending))
        return true;
    uint64_t played = scene->steps - p->replay_began;
    if (!p->is_amending && played < (uint64_t)goral_recording_length(p->replay))
        *input = goral_recording_input(p->replay, (int32_t)played);
    bool is_recorded = !p->recording || record(scene, p, *input);
    return (!p->history.snapshots.count || remember(scene, &p->history, *input)) && is_recorded;
}

// ---- The history

bool goral_scene_keep_history(goral_scene *scene, const goral_history_desc *desc) {
    goral_history_desc d = desc ? *desc : (goral_history_desc){0};
    if (!gr_check_between("seconds", d.seconds, 0, MOST_SECONDS, &scene->error) ||
        !gr_check_between("interval", (float)d.interval, 0, LONGEST_INTERVAL, &scene->error))
        return gr_scene_report(scene);
    past *p = past_of(scene, "begin a history");
    if (!p)
        return false;
    history h = {.interval = (uint64_t)(d.interval ? d.interval : USUAL_INTERVAL)};
    float steps = (d.seconds > 0 ? d.seconds : USUAL_SECONDS) * (float)scene->step_rate;
    size_t count = (size_t)(steps / (float)h.interval) + 2;
    if (!gr_array_reserve(&scene->lasting, &h.snapshots, count) ||
        !gr_array_reserve(&scene->lasting, &h.inputs, count * h.interval) ||
        !gr_array_reserve(&scene->lasting, &h.choices, count * h.interval)) {
        free_history(&h, &scene->lasting);
        return gr_scene_out_of_memory(scene);
    }
    h.snapshots.count = (uint32_t)count;
    h.inputs.count = (uint32_t)(count * h.interval);
    begin_at(&h, scene->steps);
    free_history(&p->history, &scene->lasting);
    p->history = h;
    return true;
}

void goral_scene_drop_history(goral_scene *scene) {
    if (scene->past && gr_check_between_steps(scene, "drop its history"))
        free_history(&scene->past->history, &scene->lasting);
}

goral_history goral_scene_history(const goral_scene *scene) {
    const past *p = scene->past;
    return p && p->history.snapshots.count
               ? (goral_history){(int64_t)p->history.first, (int64_t)p->history.last,
                                 p->is_repeating}
               : (goral_history){(int64_t)scene->steps, (int64_t)scene->steps, false};
}

bool goral_scene_restore(goral_scene *scene, const goral_scene_snapshot *snapshot) {
    bool is_restored = gr_scene_restore(scene, snapshot);
    if (is_restored && scene->past)
        begin_at(&scene->past->history, scene->steps);
    return is_restored;
}

void gr_past_note_load(goral_scene *scene) {
    if (scene->past && !scene->transforms.in_step)
        begin_at(&scene->past->history, scene->steps);
}

static bool check_span(goral_scene *scene, int64_t from, int64_t count, int64_t last) {
    int64_t first = goral_scene_history(scene).first;
    return (from >= first && count >= 0 && from <= last - count) ||
           gr_scene_fail(scene, GORAL_ERROR_NOT_FOUND,
                         "that is outside the history, which goes from step %lld to %lld",
                         (long long)first, (long long)last);
}

// To the snapshot that is latest at `from`, and by the history's inputs to `to`.
static bool repeat(goral_scene *scene, uint64_t from, uint64_t to) {
    past *p = scene->past;
    bool whole = gr_scene_restore(scene, *snapshot_for(&p->history, from));
    p->is_repeating = true;
    while (whole && scene->steps < to) {
        goral_input input = *input_from(&p->history, scene->steps);
        scene->chosen_then = *choices_from(&p->history, scene->steps);
        whole = goral_scene_step(scene, &input);
    }
    p->is_repeating = p->is_amending = false;
    return whole;
}

bool goral_scene_seek(goral_scene *scene, int64_t steps) {
    goral_history span = goral_scene_history(scene);
    return gr_check_between_steps(scene, "be rewound") && check_span(scene, steps, 0, span.last) &&
           ((uint64_t)steps == scene->steps ||
            repeat(scene, (uint64_t)GR_MIN(steps, span.last - 1), (uint64_t)steps));
}

bool goral_scene_amend(goral_scene *scene, int64_t steps, const goral_input *inputs,
                       int32_t count) {
    if (!gr_check_array("inputs", inputs, count, INT32_MAX, &scene->error))
        return gr_scene_report(scene);
    if (!gr_check_between_steps(scene, "be rewound") ||
        !check_span(scene, steps, count, (int64_t)scene->steps))
        return false;
    if (!count)
        return true;
    for (int32_t i = 0; i < count; i++)
        *input_from(&scene->past->history, (uint64_t)(steps + i)) = inputs[i];
    scene->past->is_amending = true;
    return repeat(scene, (uint64_t)steps, scene->steps);
}

// ---- Recordings

bool goral_scene_record(goral_scene *scene, goral_recording *recording) {
    past *p = past_of(scene, "begin to record");
    if (!p)
        return false;
    if (recording && recording == p->replay)
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "that recording is being played");
    if (recording)
        gr_recording_cut(recording, 0);
    p->recording = recording;
    p->recording_began = scene->steps;
    return true;
}

bool goral_scene_replay(goral_scene *scene, const goral_recording *recording) {
    past *p = past_of(scene, "begin to replay");
    if (!p)
        return false;
    if (recording && recording == p->recording)
        return gr_scene_fail(scene, GORAL_ERROR_ARGUMENT, "that recording is being written");
    p->replay = recording;
    p->replay_began = scene->steps;
    return true;
}

// A recording as JSON: runs of steps, each with its controls by the names that bindings have.
#include "assets/cache.h"
#include "assets/files.h"
#include "assets/json.h"
#include "assets/json_writer.h"
#include "input/binding.h"
#include "input/recording.h"

#include <float.h>

enum {
    VERSION = 1,
    MOST_RUNS = 1 << 20,
    BITS = 32,
    KEYS = BITS * GR_COUNT_OF(((goral_input *)0)->keys),
    CONTROLS = KEYS + BITS * (1 + GORAL_MAX_PADS), // the keys, the mouse and then each pad
    STATES = 3,
    VECTORS = 4,
};

// The states come first, and then the vectors.
static const char *const keys[] = {"down",         "pressed",      "released",  "mouse",
                                   "mouse_motion", "wheel",        "view_size", "steps",
                                   "pads",         "view_density", "values",    NULL};

static goral_vec2 *vector_of(goral_input *input, int index) {
    goral_vec2 *all[VECTORS] = {&input->mouse, &input->mouse_motion, &input->wheel,
                                &input->view_size};
    return all[index];
}

static goral_binding binding_of(int control) {
    int device = (control - KEYS) / BITS, code = control % BITS;
    return control < KEYS ? (goral_binding){"-", .key = (goral_key)control}
           : device ? (goral_binding){"-", .button = (goral_pad_button)code, .pad = device - 1}
                    : (goral_binding){"-", .mouse = (goral_mouse_button)code};
}

static uint32_t *word_of(goral_input *input, int control, int state) {
    int device = (control - KEYS) / BITS;
    goral_buttons *buttons = control < KEYS ? &input->keys[control / BITS]
                             : device       ? &input->pads[device - 1].buttons
                                            : &input->mouse_buttons;
    return state == 0 ? &buttons->down : state == 1 ? &buttons->pressed : &buttons->released;
}

static float *value_of(goral_input *input, int control) {
    return &input->pads[(control - KEYS) / BITS - 1].values[control % BITS];
}

// ---- Writing

// One that has no name goes by its number.
static json_t *write_control(int control) {
    goral_binding binding = binding_of(control);
    return gr_binding_has_control(&binding) && gr_binding_check(&binding, NULL)
               ? json_string(gr_binding_print(&binding).text)
               : json_integer(control);
}

static bool append(json_t *run, const char *key, json_t *item) {
    if (!json_object_get(run, key))
        json_object_set_new(run, key, json_array());
    return !json_array_append_new(json_object_get(run, key), item);
}

static bool write_run(json_t *run, goral_input input) {
    bool whole = true;
    for (int state = 0; state < STATES; state++)
        for (int control = 0; control < CONTROLS; control++)
            if (*word_of(&input, control, state) >> control % BITS & 1)
                whole &= append(run, keys[state], write_control(control));
    for (int i = 0; i < VECTORS; i++) {
        goral_vec2 v = *vector_of(&input, i);
        if (v.x != 0 || v.y != 0)
            whole &= !json_object_set_new(run, keys[STATES + i],
                                          json_pack("[ff]", (double)v.x, (double)v.y));
    }
    if (input.view_density != 0)
        whole &= !json_object_set_new(run, "view_density", json_real(input.view_density));
    for (int pad = 0; pad < GORAL_MAX_PADS; pad++)
        whole &= !input.pads[pad].connected || append(run, "pads", json_integer(pad));
    for (int control = KEYS + BITS; control < CONTROLS; control++)
        if (*value_of(&input, control) != 0)
            whole &= append(
                run, "values",
                json_pack("[of]", write_control(control), (double)*value_of(&input, control)));
    return whole;
}

static bool write_all(const goral_recording *recording, goral_assets *assets, gr_call *call) {
    json_t *top = json_pack("{sis[]}", "goral_recording", VERSION, "inputs");
    gr_byte_array text = {0};
    bool whole = top;
    for (uint32_t i = 0; whole && i < recording->runs.count; i++) {
        const gr_input_run *from = &recording->runs.items[i];
        json_t *run = json_pack("{si}", "steps", from->end - (i ? from[-1].end : 0));
        whole = append(top, "inputs", run) && write_run(run, from->input);
    }
    whole = whole && gr_json_write(top, &assets->allocator, &text)
                ? gr_assets_write(assets, call->path.text, text.items, text.count, &call->error)
                : gr_fail(&call->error, GORAL_ERROR_MEMORY,
                          "%s: out of memory, or an input has a number that is not finite",
                          call->path.text);
    gr_array_free(&assets->allocator, &text);
    json_decref(top);
    return whole;
}

bool goral_recording_save(const goral_recording *recording, goral_assets *assets, const char *path,
                          goral_error *error) {
    gr_call call;
    bool saved = gr_call_begin(&call, assets, path) &&
                 (recording ? write_all(recording, assets, &call)
                            : gr_fail(&call.error, GORAL_ERROR_ARGUMENT, "recording is null"));
    return gr_call_end(&call, assets, saved, error);
}

// ---- Reading

static bool read_control(gr_json at, int32_t *control) {
    goral_binding b;
    if (!json_is_string(at.value))
        return gr_json_require(at) && gr_json_int(at, 0, CONTROLS - 1, control);
    if (!gr_binding_parse(json_string_value(at.value), &b, at.file->error))
        return gr_json_blame(at);
    *control =
        b.key ? (int)b.key : KEYS + (b.mouse ? (int)b.mouse : BITS * (1 + b.pad) + (int)b.button);
    return true;
}

static bool read_states(const gr_json *run, goral_input *input) {
    for (int state = 0; state < STATES; state++) {
        gr_json list = gr_json_key(run, keys[state]);
        if (!gr_json_array(list, CONTROLS))
            return false;
        for (size_t i = 0; i < json_array_size(list.value); i++) {
            int32_t control = 0;
            if (!read_control(gr_json_item(&list, i), &control))
                return false;
            *word_of(input, control, state) |= 1u << control % BITS;
        }
    }
    return true;
}

static bool read_pads(const gr_json *run, goral_input *input) {
    gr_json pads = gr_json_key(run, "pads"), values = gr_json_key(run, "values");
    if (!gr_json_array(pads, GORAL_MAX_PADS) || !gr_json_array(values, CONTROLS))
        return false;
    for (size_t i = 0; i < json_array_size(pads.value); i++) {
        int32_t pad = 0;
        if (!gr_json_int(gr_json_item(&pads, i), 0, GORAL_MAX_PADS - 1, &pad))
            return false;
        input->pads[pad].connected = true;
    }
    for (size_t i = 0; i < json_array_size(values.value); i++) {
        gr_json pair = gr_json_item(&values, i);
        int32_t control = 0;
        double value = 0;
        if (!gr_json_array(pair, 2) || !read_control(gr_json_item(&pair, 0), &control) ||
            !gr_json_number(gr_json_item(&pair, 1), 0, 1, &value))
            return false;
        if (control < KEYS + BITS)
            return gr_json_fail(pair, "only a pad's controls have values");
        *value_of(input, control) = (float)value;
    }
    return true;
}

static bool read_run(gr_json run, goral_recording *recording) {
    goral_input input = {0};
    int32_t steps = 1;
    double density = 0;
    if (!gr_json_object(run) || !gr_json_int(gr_json_key(&run, "steps"), 1, INT32_MAX, &steps) ||
        !gr_json_number(gr_json_key(&run, "view_density"), 0, FLT_MAX, &density) ||
        !read_states(&run, &input) || !read_pads(&run, &input))
        return false;
    input.view_density = (float)density;
    for (int i = 0; i < VECTORS; i++) {
        float numbers[2] = {0};
        if (!gr_json_floats(gr_json_key(&run, keys[STATES + i]), 2, numbers))
            return false;
        *vector_of(&input, i) = (goral_vec2){numbers[0], numbers[1]};
    }
    gr_json_warn_of_unknown_keys(run, keys);
    return goral_recording_add(recording, &input, steps, run.file->error) || gr_json_blame(run);
}

static bool read_all(gr_json top, goral_recording *recording) {
    gr_json version = gr_json_key(&top, "goral_recording"), runs = gr_json_key(&top, "inputs");
    int32_t number = 0;
    if (!version.value)
        return gr_json_fail(top, "it is not a recording: it has no \"goral_recording\" key");
    if (!gr_json_int(version, 1, INT32_MAX, &number) || !gr_json_array(runs, MOST_RUNS))
        return false;
    if (number > VERSION)
        return gr_fail(top.file->error, GORAL_ERROR_UNSUPPORTED,
                       "%s: the recording is of version %d, and this Goral knows only up to %d",
                       top.file->path, number, VERSION);
    for (size_t i = 0; i < json_array_size(runs.value); i++)
        if (!read_run(gr_json_item(&runs, i), recording))
            return false;
    return true;
}

goral_recording *goral_recording_load(goral_assets *assets, const char *path, goral_error *error) {
    gr_call call;
    json_t *json = gr_call_begin(&call, assets, path)
                       ? gr_assets_read_json(assets, call.path.text, &call.error)
                       : NULL;
    goral_recording *recording =
        json ? goral_recording_create(&(goral_recording_desc){assets->allocator}, &call.error)
             : NULL;
    if (recording &&
        !read_all((gr_json){.value = json,
                            .file = &(gr_json_file){call.path.text, &assets->log, &call.error}},
                  recording)) {
        goral_recording_destroy(recording);
        recording = NULL;
    }
    json_decref(json);
    gr_call_end(&call, assets, recording, error);
    return recording;
}

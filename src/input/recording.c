// A list of inputs, in which one that is repeated costs nothing.
#include "input/recording.h"

#include "base/error.h"

goral_recording *goral_recording_create(const goral_recording_desc *desc, goral_error *error) {
    goral_allocator allocator = desc ? desc->allocator : (goral_allocator){0};
    goral_recording *recording = gr_allocate(&allocator, sizeof *recording);
    if (recording)
        recording->allocator = allocator;
    else
        gr_out_of_memory(error);
    return recording;
}

void goral_recording_destroy(goral_recording *recording) {
    if (!recording)
        return;
    goral_allocator allocator = recording->allocator;
    gr_array_free(&allocator, &recording->runs);
    gr_free(&allocator, recording, sizeof *recording);
}

// By their bits, but for padding.
static bool are_same(const goral_input *a, const goral_input *b) {
    const size_t from = offsetof(goral_pad, buttons);
    bool same = !memcmp((const char *)a, (const char *)b, offsetof(goral_input, pads));
    for (int i = 0; i < GORAL_MAX_PADS; i++)
        same &= a->pads[i].connected == b->pads[i].connected &&
                !memcmp((const char *)&a->pads[i] + from, (const char *)&b->pads[i] + from,
                        sizeof(goral_pad) - from);
    return same;
}

bool goral_recording_add(goral_recording *recording, const goral_input *input, int32_t steps,
                         goral_error *error) {
    int32_t length = goral_recording_length(recording);
    if (!recording)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "recording is null");
    if (steps < 1 || steps > INT32_MAX - length)
        return gr_fail(error, GORAL_ERROR_ARGUMENT, "steps is %d; it must be 1 to %d", steps,
                       INT32_MAX - length);
    gr_input_run run = {input ? *input : (goral_input){.view_density = 0}, length + steps};
    gr_input_run *last = length ? &recording->runs.items[recording->runs.count - 1] : NULL;
    if (!last || !are_same(&last->input, &run.input))
        return gr_array_push(&recording->allocator, &recording->runs, run) ||
               gr_out_of_memory(error);
    last->end = run.end;
    return true;
}

int32_t goral_recording_length(const goral_recording *recording) {
    return recording && recording->runs.count ? recording->runs.items[recording->runs.count - 1].end
                                              : 0;
}

static uint32_t run_at(const goral_recording *recording, int32_t step) {
    uint32_t low = 0, high = recording->runs.count - 1;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (recording->runs.items[middle].end > step)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

const goral_input *goral_recording_input(const goral_recording *recording, int32_t step) {
    return step >= 0 && step < goral_recording_length(recording)
               ? &recording->runs.items[run_at(recording, step)].input
               : NULL;
}

void gr_recording_cut(goral_recording *recording, int32_t length) {
    if (length >= goral_recording_length(recording))
        return;
    recording->runs.count = length ? run_at(recording, length - 1) + 1 : 0;
    if (length)
        recording->runs.items[recording->runs.count - 1].end = length;
}

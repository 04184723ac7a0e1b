// Recordings of input, which must come back the same from a save.
#include "use.h"

#include <string.h>

static void compare(const goral_recording *a, const goral_recording *b) {
    int32_t length = goral_recording_length(a);
    REQUIRE(goral_recording_length(b) == length);
    for (int32_t step = length - 1; step > 0; step /= 2) {
        const goral_input *x = goral_recording_input(a, step), *y = goral_recording_input(b, step);
        REQUIRE(memcmp(x->keys, y->keys, sizeof x->keys) == 0 && x->mouse.x == y->mouse.x);
        for (int32_t pad = 0; pad < GORAL_MAX_PADS; pad++)
            REQUIRE(x->pads[pad].buttons.down == y->pads[pad].buttons.down &&
                    goral_pad_value(x, pad, GORAL_PAD_A) == goral_pad_value(y, pad, GORAL_PAD_A));
    }
}

static void use_recording(trial *t, const goral_recording *recording) {
    goral_scene *scene = new_scene(t);
    if (scene && goral_scene_replay(scene, recording))
        use_scene(t, scene, 3);
    goral_scene_destroy(scene);
    goral_recording *again = NULL;
    if (goral_assets_add_file(t->assets, "saved", "-", 1, &t->error) &&
        goral_recording_save(recording, t->assets, "saved", &t->error) &&
        (again = goral_recording_load(t->assets, "saved", &t->error)))
        compare(recording, again);
    REQUIRE(again || t->error.code == GORAL_ERROR_MEMORY);
    goral_recording_destroy(again);
}

static void attempt(trial *t) {
    goral_recording *recording = goral_recording_load(t->assets, MAIN, &t->error);
    if (worked(t, recording))
        use_recording(t, recording);
    goral_recording_destroy(recording);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    return run_trials(input, size, (goral_codecs){0}, attempt);
}

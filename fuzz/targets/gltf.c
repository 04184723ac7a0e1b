// glTF and GLB.
#include "use.h"

static void attempt(trial *t) {
    const goral_model *model = goral_model_load(t->assets, MAIN, &t->error);
    if (worked(t, model))
        use_model(t, model);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    return run_trials(input, size, (goral_codecs){0}, attempt);
}

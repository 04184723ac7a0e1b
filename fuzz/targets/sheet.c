// Any sheet. Two fuzzers share it: one for Aseprite's files, and one for those of text.
#include "use.h"

static void attempt(trial *t) {
    const goral_sheet *sheet = goral_sheet_load(t->assets, MAIN, &t->error);
    if (worked(t, sheet))
        use_sheet(t, sheet);
}

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size) {
    return run_trials(input, size, (goral_codecs){0}, attempt);
}

// One run of a fuzzer: its files in memory, and an allocator that must get everything back.
#ifndef FUZZ_TRIAL_H
#define FUZZ_TRIAL_H

#include <goral/assets.h>

// An input is the file "main". Each line "==> NAME <==" in it begins a further file.
#define MAIN "main"

typedef struct trial {
    const char *input;
    size_t size;
    size_t live_bytes, requests;
    size_t refuse_at; // the number of the one request to refuse, from 1
    goral_allocator allocator;
    goral_assets *assets;
    goral_error error;
} trial;

int LLVMFuzzerTestOneInput(const uint8_t *input, size_t size);

// Calls `attempt` and, for one input in eight, calls it again with one of its allocations refused.
// With no image decoder in `codecs`, a file's first two bytes are its image's width and height.
// A PNG that the input lacks is 64x64.
int run_trials(const uint8_t *input, size_t size, goral_codecs codecs, void (*attempt)(trial *t));

// Passes the outcome of a call on, having checked that a failure has filled in the trial's error.
// With GORAL_FUZZ_ERRORS set it prints that, which tells why a seed does not load.
bool worked(trial *t, bool outcome);

// Stops the fuzzer with a finding.
#define REQUIRE(condition) ((condition) ? (void)0 : finding(#condition, __FILE__, __LINE__))
_Noreturn void finding(const char *what, const char *file, int line);

// Reads both ends of a block or all of a text, for the sanitizer to check.
void touch(const void *block, size_t size);
void touch_text(const char *text);

#endif

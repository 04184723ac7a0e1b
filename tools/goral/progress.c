// Shows on standard error how far a long job has come.
#include "progress.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define FULL_BAR "########################"

enum {
    BAR_COLUMNS = sizeof FULL_BAR - 1,
    LINE_COLUMNS = 72,
    LOG_PER_CENT = 25,
};

progress progress_begin(const char *label, int64_t total) {
    return (progress){.label = label, .total = total, .on_terminal = isatty(STDERR_FILENO)};
}

void progress_update(progress *meter, int64_t done) {
    int share = (int)(100 * done / meter->total);
    int stride = meter->on_terminal ? 1 : LOG_PER_CENT;
    if (share / stride == meter->shown / stride)
        return;
    meter->shown = share;
    if (meter->on_terminal)
        fprintf(stderr, "\r%s [%-*.*s] %" PRId64 "/%" PRId64, meter->label, BAR_COLUMNS,
                BAR_COLUMNS * share / 100, FULL_BAR, done, meter->total);
    else
        fprintf(stderr, "%s %" PRId64 "/%" PRId64 " (%d%%)\n", meter->label, done, meter->total,
                share);
}

void progress_end(const progress *meter) {
    if (meter->on_terminal && meter->shown)
        fprintf(stderr, "\r%*s\r", LINE_COLUMNS, "");
}

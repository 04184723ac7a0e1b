// Shows on standard error how far a long job has come: one line redrawn on a terminal, and a line
// for each quarter in a log.
#ifndef PROGRESS_H
#define PROGRESS_H

#include <goral/base.h>

typedef struct progress {
    const char *label;
    int64_t total;
    bool on_terminal;
    int shown; // per cent
} progress;

progress progress_begin(const char *label, int64_t total);
void progress_update(progress *meter, int64_t done);

// Leaves a terminal's line empty for what comes next, whether or not the job was finished.
void progress_end(const progress *meter);

#endif

// What `goral render` was asked for, and what its kinds of file have in common.
#ifndef RENDER_JOB_H
#define RENDER_JOB_H

#include "document.h"
#include "film.h"

#define LONGEST_SECONDS 86400.0
#define SHORTEST_SECONDS 0.01 // the unit of a GIF's delays
#define SLACK_SECONDS 1e-6    // what is left of a duration when only rounding is

typedef struct render_arguments {
    source source;
    const char *output;
    const char *frame;
    const char *clip;
    goral_optional_double time;
    goral_optional_double duration;
    goral_size size;
    bool rest;
} render_arguments;

typedef struct render_job {
    const render_arguments *args;
    document file;
    film out;
    goral_error *error;

    // For a sheet or a map:
    goral_object subject;
    goral_vec2 origin; // where its pivot lies in the picture
    float zoom;
} render_job;

static inline bool is_gif(const render_arguments *args) {
    return film_format_of(args->output) == FILM_GIF;
}

static inline double given_or(goral_optional_double number, double otherwise) {
    return number.set ? number.value : otherwise;
}

static inline int64_t sample_count(double seconds, double fps) {
    return (int64_t)ceil((seconds - SLACK_SECONDS) * fps);
}

// The last is cut short, so that the whole keeps its length.
static inline double sample_seconds(int64_t sample, double seconds, double fps) {
    return fmin(1 / fps, seconds - (double)sample / fps);
}

// Frames a rectangle, given in pixels from the pivot, on a transparent ground.
bool begin_flat(render_job *j, goral_rect bounds, int64_t pictures);

#endif

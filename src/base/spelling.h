// Finds the known name nearest to a mistyped one.
#ifndef GR_BASE_SPELLING_H
#define GR_BASE_SPELLING_H

#include <stddef.h>

// Start as `gr_nearest nearest = {.word = typed}`, offer each known name, then read `best`.
typedef struct gr_nearest {
    const char *word;
    const char *best; // null until one is offered
    size_t distance;
} gr_nearest;

void gr_nearest_offer(gr_nearest *nearest, const char *known);

#endif

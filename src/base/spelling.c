// Levenshtein's edit distance, over the first bytes of each name.
#include "base/spelling.h"

#include "base/memory.h"

#include <string.h>

enum {
    COMPARED_BYTES = 64
};

static size_t edit_distance(const char *a, const char *b) {
    size_t a_length = strnlen(a, COMPARED_BYTES);
    size_t b_length = strnlen(b, COMPARED_BYTES);
    size_t row[COMPARED_BYTES + 1];
    for (size_t j = 0; j <= COMPARED_BYTES; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            size_t replace = diagonal + (a[i] != b[j]);
            diagonal = row[j + 1];
            row[j + 1] = GR_MIN(replace, GR_MIN(row[j], diagonal) + 1);
        }
    }
    return row[b_length];
}

void gr_nearest_offer(gr_nearest *nearest, const char *known) {
    size_t distance = edit_distance(nearest->word, known);
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = known;
        nearest->distance = distance;
    }
}

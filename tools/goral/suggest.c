// Likeness is the share of two words' letters that pair up at nearly the same place, which forgives
// swapped, doubled and missing letters alike.
#include "suggest.h"

#include <ctype.h>
#include <string.h>

#define LEAST_LIKENESS 0.6

static double likeness(const char *typed, const char *known) {
    typed += strspn(typed, "-");
    known += strspn(known, "-");
    size_t typed_length = strcspn(typed, "=");
    size_t known_length = strlen(known);
    size_t pairs = 0;
    for (size_t k = 0; k < known_length; k++) {
        size_t t = k ? k - 1 : 0;
        while (t <= k + 1 && t < typed_length && tolower((unsigned char)typed[t]) != known[k])
            t++;
        pairs += t <= k + 1 && t < typed_length;
    }
    // One word may be short for the other.
    size_t shorter = typed_length < known_length ? typed_length : known_length;
    if (shorter >= 3 && strncmp(typed, known, shorter) == 0)
        return 1;
    return 2.0 * (double)pairs / (double)(typed_length + known_length);
}

void suggestion_offer(suggestion *guess, const char *known) {
    double score = likeness(guess->typed, known);
    if (score >= LEAST_LIKENESS && score > guess->likeness) {
        guess->best = known;
        guess->likeness = score;
    }
}

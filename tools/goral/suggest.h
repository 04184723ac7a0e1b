// Guesses which command or option a mistyped word was meant to be.
#ifndef SUGGEST_H
#define SUGGEST_H

// Start as `suggestion s = {.typed = word}`, offer each known word, then read `best`.
typedef struct suggestion {
    const char *typed;
    const char *best; // null if none is much like it
    double likeness;
} suggestion;

void suggestion_offer(suggestion *guess, const char *known);

#endif

// Writes any text so that another language reads it back as that text.
#ifndef QUOTING_H
#define QUOTING_H

#include <stdio.h>

// As a string literal.
void quote_for_c(FILE *out, const char *text);

// As one word of sh, bash, zsh or fish; bare if that is safe.
void quote_for_shell(FILE *out, const char *text);

#endif

// Reads a command line into a command's struct of arguments.
#ifndef OPTIONS_H
#define OPTIONS_H

#include "command.h"

// `words` ends with null, and `arguments` starts all zero. Options and operands come in any order,
// as `--size 8x8` or `--size=8x8`; all that follows `--` is operands.
bool options_parse(const option *options, char **words, void *arguments, goral_error *error);

// Call whether or not parsing succeeded.
void options_free(const option *options, void *arguments);

#endif

// Prints the help, from the commands' own tables.
#ifndef HELP_H
#define HELP_H

#include "command.h"

#include <stdio.h>

void help_overview(FILE *out, const command *const *commands, size_t count);
void help_command(FILE *out, const command *subject);

#endif

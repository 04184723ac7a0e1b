// Prints the help, from the commands' own tables.
#ifndef HELP_H
#define HELP_H

#include "command.h"

#include <stdio.h>

void help_overview(FILE *out);

// One line, as "goral pick FILE X Y [OPTIONS]".
void help_usage(FILE *out, const command *subject);

void help_command(FILE *out, const command *subject);

#endif

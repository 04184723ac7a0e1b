// All that the program says of itself. The help, the man page and the completions are made of it.
#ifndef COMMANDS_H
#define COMMANDS_H

#include "command.h"

#define PURPOSE "Shows, renders and inspects sprite sheets, images, tile maps, models and scenes."
#define EXIT_STATUSES "0 done, 1 a problem with the input, 2 a wrong call."

extern const command *const commands[]; // ends with null
extern const option program_options[];  // those that need no command
extern const option help_option;        // which every command takes

#endif

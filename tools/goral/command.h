// What a command declares about itself. Its table of options drives both the parser and the help.
#ifndef COMMAND_H
#define COMMAND_H

#include <goral/image.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef struct word_list {
    const char **items;
    int count;
} word_list;

// Each is stored in a member of the type beside it, which is zero if the option is not given.
typedef enum option_type {
    OPTION_FLAG,    // bool
    OPTION_WORD,    // const char *
    OPTION_WORDS,   // word_list; it may be given many times
    OPTION_NUMBER,  // goral_optional_double, from `least` to `most`
    OPTION_INTEGER, // int32_t, likewise
    OPTION_SIZE,    // goral_size, each side likewise
} option_type;

typedef struct option {
    const char *name;  // "--size"; null for an operand, which is known by its place
    const char *alias; // "-o"
    const char *value; // what the help calls its value; null for a flag
    option_type type;
    bool required;
    size_t offset; // in the command's struct of arguments
    double least, most;
    const char *help;
} option;

// Starts an entry: `{"--time", STORE(arguments, time, NUMBER), ...}`.
#define STORE(owner, member, kind) .type = OPTION_##kind, .offset = offsetof(owner, member)

typedef struct command {
    const char *name;
    const char *summary;   // one line, for the list of commands
    const char *details;   // whole lines, for its own help
    const char *examples;  // likewise
    const option *options; // ends with an entry that has no help
    size_t arguments_size;
    // Says why the arguments do not go together, or returns null. May itself be null.
    const char *(*check)(const void *arguments);
    bool (*run)(const void *arguments, goral_error *error);
} command;

#endif

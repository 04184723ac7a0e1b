// Prints the help, from the commands' own tables.
#include "help.h"

enum {
    HELP_COLUMN = 21
};

void help_overview(FILE *out, const command *const *commands, size_t count) {
    fputs("Usage: goral COMMAND FILE [OPTIONS]\n\n"
          "Shows, renders and inspects sprite sheets, images, tile maps, models and scenes.\n\n"
          "Commands:\n",
          out);
    for (size_t i = 0; i < count; i++)
        fprintf(out, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n"
          "  -h, --help  Show this help; after a command, show that command's\n"
          "  --version   Show the version, and the SIMD path in use\n\n"
          "Start with: goral view hero.aseprite\n\n"
          "Exit status: 0 done, 1 a problem with the input, 2 a wrong call.\n",
          out);
}

static void print_usage(FILE *out, const command *subject) {
    fprintf(out, "Usage: goral %s", subject->name);
    for (const option *entry = subject->options; entry->help; entry++) {
        if (entry->required && entry->name)
            fprintf(out, " %s", entry->alias ? entry->alias : entry->name);
        if (entry->required)
            fprintf(out, " %s", entry->value);
    }
    fputs(" [OPTIONS]\n", out);
}

static void print_option(FILE *out, const option *entry) {
    int column = fprintf(out, " ");
    if (entry->alias)
        column += fprintf(out, " %s,", entry->alias);
    if (entry->name)
        column += fprintf(out, " %s", entry->name);
    if (entry->value)
        column += fprintf(out, " %s", entry->value);
    fprintf(out, "%*s%s\n", HELP_COLUMN - column, "", entry->help);
}

void help_command(FILE *out, const command *subject) {
    print_usage(out, subject);
    fprintf(out, "\n%s.\n\n", subject->summary);
    for (const option *entry = subject->options; entry->help; entry++)
        print_option(out, entry);
    print_option(out, &(option){"--help", "-h", .help = "Show this help"});
    fprintf(out, "\n%s\nExamples:\n%s", subject->details, subject->examples);
}

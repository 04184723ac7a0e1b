// Prints the help, from the commands' own tables.
#include "help.h"

#include "commands.h"

enum {
    OVERVIEW_COLUMN = 14,
    COMMAND_COLUMN = 21,
};

static void print_option(FILE *out, const option *entry, int help_column) {
    int column = fprintf(out, " ");
    if (entry->alias)
        column += fprintf(out, " %s,", entry->alias);
    if (entry->name)
        column += fprintf(out, " %s", entry->name);
    if (entry->value)
        column += fprintf(out, " %s", entry->value);
    fprintf(out, "%*s%s\n", help_column - column, "", entry->help);
}

void help_overview(FILE *out) {
    fputs("Usage: goral COMMAND FILE [OPTIONS]\n\n" PURPOSE "\n\nCommands:\n", out);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "  %-12s%s\n", commands[i]->name, commands[i]->summary);
    fputs("\nOptions:\n", out);
    for (const option *entry = program_options; entry->help; entry++)
        print_option(out, entry, OVERVIEW_COLUMN);
    fputs("\nStart with: goral hike\n\nExit status: " EXIT_STATUSES "\n", out);
}

void help_usage(FILE *out, const command *subject) {
    bool has_more = false;
    fprintf(out, "goral %s", subject->name);
    for (const option *entry = subject->options; entry->help; entry++) {
        if (entry->required && entry->name)
            fprintf(out, " %s", entry->alias ? entry->alias : entry->name);
        if (entry->required)
            fprintf(out, " %s", entry->value);
        else if (!entry->name)
            fprintf(out, " [%s]", entry->value);
        else
            has_more = true;
    }
    fputs(has_more ? " [OPTIONS]\n" : "\n", out);
}

void help_command(FILE *out, const command *subject) {
    fputs("Usage: ", out);
    help_usage(out, subject);
    fprintf(out, "\n%s.\n\n", subject->summary);
    for (const option *entry = subject->options; entry->help; entry++)
        print_option(out, entry, COMMAND_COLUMN);
    print_option(out, &help_option, COMMAND_COLUMN);
    fprintf(out, "\n%s\nExamples:\n%s", subject->details, subject->examples);
}

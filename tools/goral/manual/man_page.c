// Writes goral(1).
#include "commands.h"
#include "help.h"
#include "manual.h"

#include <stdlib.h>
#include <string.h>

static void put_bytes(FILE *out, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (i == 0 && (text[i] == '.' || text[i] == '\''))
            fputs("\\&", out);
        if (text[i] == '\\')
            fputs("\\e", out);
        else
            fprintf(out, text[i] == '-' ? "\\%c" : "%c", text[i]);
    }
}

static void put_text(FILE *out, const char *before, const char *text, const char *after) {
    fputs(before, out);
    put_bytes(out, text, strlen(text));
    fputs(after, out);
}

// Lines that are indented keep their layout, and the others are filled.
static void put_lines(FILE *out, const char *text) {
    bool is_laid_out = false;
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (is_laid_out != (*text == ' '))
            fputs(is_laid_out ? ".fi\n" : ".nf\n", out);
        is_laid_out = *text == ' ';
        put_bytes(out, text, length);
        fputs(length ? "\n" : ".PP\n", out);
    }
    if (is_laid_out)
        fputs(".fi\n", out);
}

static void put_options(FILE *out, const option *options) {
    for (const option *entry = options; entry->help; entry++) {
        fputs(".TP\n", out);
        if (entry->alias)
            put_text(out, "\\fB", entry->alias, "\\fR, ");
        if (entry->name)
            put_text(out, "\\fB", entry->name, entry->value ? "\\fR " : "\\fR");
        if (entry->value)
            put_text(out, "\\fI", entry->value, "\\fR");
        put_text(out, "\n", entry->help, ".\n");
    }
}

static bool put_usage(FILE *out, const command *subject) {
    char *line = NULL;
    size_t length;
    FILE *memory = open_memstream(&line, &length);
    if (!memory)
        return false;
    help_usage(memory, subject);
    bool is_whole = fclose(memory) == 0;
    if (is_whole)
        put_bytes(out, line, length);
    free(line);
    return is_whole;
}

bool write_man_page(FILE *out) {
    // With no date, two builds give the same page.
    fprintf(out,
            ".TH GORAL 1 \"\" \"Goral %s\"\n"
            ".SH NAME\ngoral \\- the command of the Goral game engine\n"
            ".SH SYNOPSIS\n.nf\n",
            goral_version());
    for (size_t i = 0; commands[i]; i++)
        if (!put_usage(out, commands[i]))
            return false;
    fputs(".fi\n.SH DESCRIPTION\n" PURPOSE "\n"
          "Results go to standard output; errors, warnings and progress go to standard error.\n"
          ".SH OPTIONS\n",
          out);
    put_options(out, program_options);
    fputs(".SH COMMANDS\n", out);
    for (size_t i = 0; commands[i]; i++) {
        put_text(out, ".SS goral ", commands[i]->name, "\n");
        put_text(out, "", commands[i]->summary, ".\n");
        put_options(out, commands[i]->options);
        fputs(".PP\n", out);
        put_lines(out, commands[i]->details);
        fputs(".PP\nExamples:\n", out);
        put_lines(out, commands[i]->examples);
    }
    fputs(".SH ENVIRONMENT\n.TP\n.B GORAL_SIMD\n"
          "Forces a SIMD path: scalar, sse2, avx2 or neon.\n"
          ".SH EXIT STATUS\n" EXIT_STATUSES "\n",
          out);
    return true;
}

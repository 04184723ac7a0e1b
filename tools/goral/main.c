// The goral program: finds the command, runs it, and turns the outcome into an exit status.
#include "commands.h"
#include "help.h"
#include "options.h"
#include "report.h"
#include "suggest.h"

#include <goral/math.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef enum status {
    STATUS_DONE,
    STATUS_FAILED,
    STATUS_WRONG_CALL,
} status;

static status wrong_call(const command *called, const char *why) {
    if (called)
        fprintf(stderr, "goral %s: %s\nSee 'goral %s --help'.\n", called->name, why, called->name);
    else
        fprintf(stderr, "goral: %s\nSee 'goral --help'.\n", why);
    return STATUS_WRONG_CALL;
}

static const command *find_command(const char *name) {
    for (size_t i = 0; commands[i]; i++)
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
    return NULL;
}

static status unknown_command(const char *word) {
    suggestion nearest = {.typed = word};
    for (size_t i = 0; commands[i]; i++)
        suggestion_offer(&nearest, commands[i]->name);
    suggestion_offer(&nearest, "--help");
    suggestion_offer(&nearest, "--version");

    goral_error why;
    (void)fail(&why, "there is no %s '%s'", word[0] == '-' ? "option" : "command", word);
    if (nearest.best)
        append(&why, "; did you mean '%s'?", nearest.best);
    else if (word[0] != '-' && strchr(word, '.'))
        append(&why, "; did you mean 'goral view %s'?", word);
    else
        for (size_t i = 0; commands[i]; i++)
            append(&why, "%s%s", i ? ", " : "; the commands are ", commands[i]->name);
    return wrong_call(NULL, why.message);
}

static status run_with(const command *called, char **words, void *arguments) {
    goral_error error;
    if (!options_parse(called->options, words, arguments, &error))
        return wrong_call(called, error.message);
    const char *conflict = called->check ? called->check(arguments) : NULL;
    if (conflict)
        return wrong_call(called, conflict);
    if (called->run(arguments, &error))
        return STATUS_DONE;
    fprintf(stderr, "%s\n", error.message);
    return STATUS_FAILED;
}

static status run(const command *called, char **words) {
    void *arguments = calloc(1, called->arguments_size);
    if (!arguments) {
        perror("goral");
        return STATUS_FAILED;
    }
    status outcome = run_with(called, words, arguments);
    options_free(called->options, arguments);
    free(arguments);
    return outcome;
}

static bool is_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

static bool asks_for_help(char **words) {
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (is_help(*words))
            return true;
    return false;
}

static status dispatch(char **words) {
    bool help = words[0] && (is_help(words[0]) || strcmp(words[0], "help") == 0);
    if (help)
        words++;
    if (!words[0]) {
        help_overview(help ? stdout : stderr);
        return help ? STATUS_DONE : STATUS_WRONG_CALL;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("goral %s (%s)\n", goral_version(), goral_simd_name());
        return STATUS_DONE;
    }
    const command *called = find_command(words[0]);
    if (!called)
        return unknown_command(words[0]);
    if (!help && !asks_for_help(words + 1))
        return run(called, words + 1);
    help_command(stdout, called);
    return STATUS_DONE;
}

int main(int argc, char **argv) {
    status outcome = dispatch(argv + (argc > 0));
    if (outcome == STATUS_DONE && (fflush(stdout) != 0 || ferror(stdout))) {
        fprintf(stderr, "standard output: %s\n", strerror(errno));
        return STATUS_FAILED;
    }
    return (int)outcome;
}

// Writes the completions of bash, zsh and fish.
#include "commands.h"
#include "manual.h"
#include "quoting.h"

#include <string.h>

typedef enum offer {
    OFFER_NOTHING,
    OFFER_FILES,
    OFFER_FOLDERS,
} offer;

// By what the help calls the value.
static offer offer_for(const option *entry) {
    const char *value = entry->value ? entry->value : "";
    if (strcmp(value, "FILE") == 0 || strcmp(value, "MODEL") == 0 || strcmp(value, "OUT") == 0)
        return OFFER_FILES;
    return strcmp(value, "DIR") == 0 ? OFFER_FOLDERS : OFFER_NOTHING;
}

// A command's table begins with its first operand.
static offer offer_for_operand(const command *subject) {
    return offer_for(&subject->options[0]);
}

// ---- bash

static const char *const bash_offers[] = {"", "file", "directory"};

static void bash_names(FILE *out, const option *options) {
    for (const option *entry = options; entry->help; entry++)
        if (entry->name)
            fprintf(out, "%s ", entry->name);
}

static void bash_command(FILE *out, const command *subject) {
    fprintf(out, "    %s)\n        words='", subject->name);
    bash_names(out, subject->options);
    fprintf(out, "%s' offer=%s\n        case $before in\n", help_option.name,
            bash_offers[offer_for_operand(subject)]);
    for (const option *entry = subject->options; entry->help; entry++)
        if (entry->name && entry->value)
            fprintf(out, "        %s%s%s) words= offer=%s ;;\n", entry->name,
                    entry->alias ? " | " : "", entry->alias ? entry->alias : "",
                    bash_offers[offer_for(entry)]);
    fputs("        esac\n        ;;\n", out);
}

void write_bash_completion(FILE *out) {
    fputs("_goral() {\n"
          "    local word=$2 before=$3 words= offer=\n"
          "    COMPREPLY=()\n"
          "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    if ((COMP_CWORD == 1)); then\n        words='",
          out);
    bash_names(out, program_options);
    for (size_t i = 0; commands[i]; i++)
        fprintf(out, "%s%s", i ? " " : "", commands[i]->name);
    fputs("'\n        mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
          "        return\n    fi\n    case ${COMP_WORDS[1]} in\n",
          out);
    for (size_t i = 0; commands[i]; i++)
        bash_command(out, commands[i]);
    fputs("    esac\n"
          "    if [[ $words && $word == -* ]]; then\n"
          "        mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
          "    elif [[ $offer == file ]]; then\n"
          "        compopt -o default\n"
          "    elif [[ $offer ]]; then\n"
          "        compopt -o dirnames\n"
          "    fi\n}\ncomplete -F _goral goral\n",
          out);
}

// ---- zsh

// Within single quotes, and within a specification of _arguments.
static void zsh_text(FILE *out, const char *text) {
    for (; *text; text++)
        if (*text == '\'')
            fputs("'\\''", out);
        else
            fprintf(out, strchr("[]:\\", *text) ? "\\%c" : "%c", *text);
}

static void zsh_argument(FILE *out, const option *entry, const char *name) {
    static const char *const actions[] = {" ", "_files", "_files -/"};
    fputs(" \\\n        '", out);
    if (name) {
        fprintf(out, "%s%s%s[", entry->type == OPTION_WORDS ? "*" : "", name,
                entry->value && name == entry->name ? "=" : "");
        zsh_text(out, entry->help);
        fputc(']', out);
    }
    if (entry->value)
        fprintf(out, ":%s:%s", entry->value, actions[offer_for(entry)]);
    fputc('\'', out);
}

static void zsh_arguments(FILE *out, const option *options) {
    for (const option *entry = options; entry->help; entry++) {
        zsh_argument(out, entry, entry->name);
        if (entry->alias)
            zsh_argument(out, entry, entry->alias);
    }
}

void write_zsh_completion(FILE *out) {
    fputs("#compdef goral\n\nif ((CURRENT == 2)); then\n    local -a known=(\n", out);
    for (size_t i = 0; commands[i]; i++) {
        fprintf(out, "        '%s:", commands[i]->name);
        zsh_text(out, commands[i]->summary);
        fputs("'\n", out);
    }
    fputs("    )\n    _arguments", out);
    zsh_arguments(out, program_options);
    fputs(" \\\n        ':command:{_describe command known}'\n    return\nfi\n\n"
          "shift words\n((CURRENT--))\ncase $words[1] in\n",
          out);
    for (size_t i = 0; commands[i]; i++) {
        fprintf(out, "%s)\n    _arguments -S", commands[i]->name);
        zsh_arguments(out, commands[i]->options);
        zsh_argument(out, &help_option, help_option.name);
        fputs("\n    ;;\n", out);
    }
    fputs("esac\n", out);
}

// ---- fish

static void fish_option(FILE *out, const char *condition, const option *entry) {
    static const char *const offers[] = {"", " -F", " -a '(__fish_complete_directories)'"};
    fprintf(out, "complete -c goral -n '%s'", condition);
    if (entry->name)
        fprintf(out, " -l %s%s", entry->name + 2,
                !entry->value                     ? ""
                : offer_for(entry) == OFFER_FILES ? " -r"
                                                  : " -x");
    if (entry->alias)
        fprintf(out, " -s %s", entry->alias + 1);
    fprintf(out, "%s -d ", offers[offer_for(entry)]);
    quote_for_shell(out, entry->help);
    fputc('\n', out);
}

void write_fish_completion(FILE *out) {
    fputs("complete -c goral -f\n", out);
    for (const option *entry = program_options; entry->help; entry++)
        fish_option(out, "__fish_use_subcommand", entry);
    for (size_t i = 0; commands[i]; i++) {
        fprintf(out, "\ncomplete -c goral -n __fish_use_subcommand -a %s -d ", commands[i]->name);
        quote_for_shell(out, commands[i]->summary);
        fputc('\n', out);
        char condition[64];
        snprintf(condition, sizeof condition, "__fish_seen_subcommand_from %s", commands[i]->name);
        for (const option *entry = commands[i]->options; entry->help; entry++)
            if (entry->name || offer_for(entry) != OFFER_NOTHING)
                fish_option(out, condition, entry);
        fish_option(out, condition, &help_option);
    }
}

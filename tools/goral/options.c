// Reads a command line into a command's struct of arguments.
#include "options.h"

#include "report.h"
#include "suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    const option *options;
    char *arguments;
    uint64_t given; // a bit for each entry of `options`
    goral_error *error;
} parser;

static const char *label(const option *entry) {
    return entry->name ? entry->name : entry->value;
}

static uint64_t bit_of(const parser *p, const option *entry) {
    return UINT64_C(1) << (entry - p->options);
}

static bool in_range(const option *entry, double number) {
    return number >= entry->least && number <= entry->most;
}

// Reads a whole number in the option's range, and moves `text` past it.
static bool read_integer(const option *entry, const char **text, int32_t *number) {
    char *end;
    long value = strtol(*text, &end, 10);
    if (end == *text || !in_range(entry, (double)value))
        return false;
    *text = end;
    *number = (int32_t)value;
    return true;
}

static bool read_number(const option *entry, const char *text, goral_optional_double *number) {
    char *end;
    *number = (goral_optional_double)GORAL_SET(strtod(text, &end));
    return end != text && !*end && in_range(entry, number->value);
}

static bool read_size(const option *entry, const char *text, goral_size *size) {
    return read_integer(entry, &text, &size->width) && tolower((unsigned char)*text++) == 'x' &&
           read_integer(entry, &text, &size->height) && !*text;
}

static bool add_word(word_list *list, const char *word, goral_error *error) {
    const char **items = realloc(list->items, ((size_t)list->count + 1) * sizeof *items);
    if (!items)
        return fail(error, "out of memory");
    list->items = items;
    items[list->count++] = word;
    return true;
}

static bool refuse(const parser *p, const option *entry, const char *wanted, const char *text) {
    return fail(p->error, "%s takes %s from %.10g to %.10g, not '%s'", label(entry), wanted,
                entry->least, entry->most, text);
}

static bool store(parser *p, const option *entry, const char *text) {
    void *member = p->arguments + entry->offset;
    const char *rest = text;
    p->given |= bit_of(p, entry);
    switch (entry->type) {
    case OPTION_FLAG:
        *(bool *)member = true;
        return true;
    case OPTION_WORD:
        *(const char **)member = text;
        return *text || fail(p->error, "%s is empty", label(entry));
    case OPTION_WORDS:
        return add_word(member, text, p->error);
    case OPTION_NUMBER:
        return read_number(entry, text, member) || refuse(p, entry, "a number", text);
    case OPTION_INTEGER:
        return (read_integer(entry, &rest, member) && !*rest) ||
               refuse(p, entry, "a whole number", text);
    case OPTION_SIZE:
        return read_size(entry, text, member) ||
               refuse(p, entry, "a size such as 64x48, each side", text);
    }
    return false;
}

static bool spells(const char *word, const char *name) {
    size_t length = strcspn(word, "=");
    return name && strlen(name) == length && strncmp(word, name, length) == 0;
}

static const option *find_option(const parser *p, const char *word) {
    suggestion nearest = {.typed = word};
    for (const option *entry = p->options; entry->help; entry++) {
        if (spells(word, entry->name) || spells(word, entry->alias))
            return entry;
        if (entry->name)
            suggestion_offer(&nearest, entry->name);
    }
    suggestion_offer(&nearest, "--help");
    (void)fail(p->error, "there is no option '%.*s'", (int)strcspn(word, "="), word);
    if (nearest.best)
        append(p->error, "; did you mean '%s'?", nearest.best);
    return NULL;
}

// Takes the option at `*words`, and leaves that at its value if the value is a word of its own.
static bool take_option(parser *p, char ***words) {
    const option *entry = find_option(p, **words);
    if (!entry)
        return false;
    const char *equals = strchr(**words, '=');
    if (entry->type == OPTION_FLAG)
        return equals ? fail(p->error, "%s takes no value", entry->name) : store(p, entry, "");
    if (equals)
        return store(p, entry, equals + 1);
    const char *next = (*words)[1];
    if (!next || strncmp(next, "--", 2) == 0)
        return fail(p->error, "%s needs a value, %s", **words, entry->value);
    ++*words;
    return store(p, entry, next);
}

static bool take_operand(parser *p, const char *word) {
    for (const option *entry = p->options; entry->help; entry++)
        if (!entry->name && !(p->given & bit_of(p, entry)))
            return store(p, entry, word);
    return fail(p->error, "'%s' is one argument too many", word);
}

bool options_parse(const option *options, char **words, void *arguments, goral_error *error) {
    parser p = {.options = options, .arguments = arguments, .error = error};
    bool only_operands = false;
    for (; *words; words++) {
        bool dashed = !only_operands && (*words)[0] == '-' && (*words)[1];
        if (dashed && strcmp(*words, "--") == 0)
            only_operands = true;
        else if (!(dashed ? take_option(&p, &words) : take_operand(&p, *words)))
            return false;
    }
    for (const option *entry = options; entry->help; entry++) {
        if (!entry->required || p.given & bit_of(&p, entry))
            continue;
        const char *name = entry->alias ? entry->alias : entry->name;
        return name ? fail(error, "%s %s is missing", name, entry->value)
                    : fail(error, "%s is missing", entry->value);
    }
    return true;
}

void options_free(const option *options, void *arguments) {
    for (const option *entry = options; entry->help; entry++)
        if (entry->type == OPTION_WORDS)
            free(((word_list *)((char *)arguments + entry->offset))->items);
}

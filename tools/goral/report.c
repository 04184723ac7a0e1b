// Builds error messages, and prints warnings and names.
#include "report.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MOST_NAMES = 40,
    ENDING_BYTES = 40, // kept free for ", and 123 more"
};

void append(goral_error *error, const char *format, ...) {
    size_t used = strlen(error->message);
    va_list values;
    va_start(values, format);
    vsnprintf(error->message + used, sizeof error->message - used, format, values);
    va_end(values);
}

void name_list_add(name_list *list, const char *name) {
    size_t needed = strlen(list->error->message) + strlen(name) + ENDING_BYTES;
    if (list->left_out || list->shown == MOST_NAMES || needed > sizeof list->error->message)
        list->left_out++;
    else
        append(list->error, "%s\"%s\"", list->shown++ ? ", " : "", name);
}

void name_list_end(const name_list *list) {
    if (list->left_out)
        append(list->error, list->shown ? ", and %d more" : "%d", list->left_out);
    else if (!list->shown)
        append(list->error, "none");
}

number_text spell_number(const char *prefix, int32_t number) {
    number_text spelt;
    snprintf(spelt.text, sizeof spelt.text, "%s%d", prefix, number);
    return spelt;
}

static void print_warning(const goral_log_message *message, void *context) {
    (void)context;
    if (message->level == GORAL_LOG_WARNING)
        fprintf(stderr, "warning: %s\n", message->text);
}

goral_log warning_log(void) {
    return (goral_log){.write = print_warning};
}

void print_name(const char *name) {
    for (const unsigned char *c = (const unsigned char *)name; *c; c++)
        printf(iscntrl(*c) ? "\\x%02x" : "%c", *c);
}

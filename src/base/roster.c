// Looking names up, and listing them.
#include "base/roster.h"

#include "base/error.h"
#include "base/spelling.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_LIST = 760, // bytes; the rest of a message is left for the file and key
};

static const char *name_at(gr_roster roster, int32_t index) {
    return *(const char *const *)((const char *)roster.first + (size_t)index * roster.stride);
}

int32_t gr_number_in(const char *name, int32_t count) {
    if (name[0] != '#' || name[1] < '0' || name[1] > '9')
        return -1;
    char *end;
    long number = strtol(name + 1, &end, 10);
    return !*end && number < count ? (int32_t)number : -1;
}

int32_t gr_roster_find(gr_roster roster, const char *name) {
    if (!name)
        return -1;
    for (int32_t i = 0; i < roster.count; i++)
        if (strcmp(name_at(roster, i), name) == 0)
            return i;
    return gr_number_in(name, roster.count);
}

void gr_roster_refuse(gr_roster roster, const char *name, const char *noun, const char *owner,
                      goral_error *error) {
    if (!error)
        return;
    gr_nearest nearest = {.word = name ? name : ""};
    int32_t listed = 0;
    size_t length = 0;
    for (int32_t i = 0; i < roster.count; i++) {
        gr_nearest_offer(&nearest, name_at(roster, i));
        length += strlen(name_at(roster, i)) + sizeof ", \"\"";
        listed += length <= LONGEST_LIST;
    }
    gr_error_set(error, GORAL_ERROR_NOT_FOUND, "no %s is named \"%s\"", noun, nearest.word);
    if (listed < roster.count)
        gr_error_append(error, " (the nearest is \"%s\")", nearest.best);
    gr_error_append(error, "; %s has %s", owner, roster.count ? "" : "none");
    for (int32_t i = 0; i < listed; i++) {
        gr_error_append(error, "%s", i ? ", " : "");
        if (*name_at(roster, i))
            gr_error_append(error, "\"%s\"", name_at(roster, i));
        else
            gr_error_append(error, "\"#%d\"", i);
    }
    if (listed < roster.count)
        gr_error_append(error, " and %d more", roster.count - listed);
}

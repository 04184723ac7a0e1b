// Finding one of an array of named things, and saying what there is when it is missing.
#ifndef GR_BASE_ROSTER_H
#define GR_BASE_ROSTER_H

#include <goral/base.h>

// Names that lie `stride` bytes apart. None is null.
typedef struct gr_roster {
    const char *const *first;
    size_t stride;
    int32_t count;
} gr_roster;

// Of a member of each of `count` structs.
#define GR_ROSTER(items, member, count) \
    ((gr_roster){(count) ? &(items)->member : NULL, sizeof *(items), count})

// The number that a name such as "#3" stands for, if that is below `count`; else -1.
int32_t gr_number_in(const char *name, int32_t count);

// The first of that name, else that of its number, else -1. The name may be null.
int32_t gr_roster_find(gr_roster roster, const char *name);

// Fills in: no NOUN is named "NAME"; OWNER has "a", "b". If they do not all fit, it gives the
// nearest first and counts the rest.
void gr_roster_refuse(gr_roster roster, const char *name, const char *noun, const char *owner,
                      goral_error *error);

#endif

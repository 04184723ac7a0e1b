// Finds what was built or installed with this program, from where the program itself is.
#ifndef PLACES_H
#define PLACES_H

#include <goral/base.h>

#include <limits.h>

typedef struct place {
    char path[PATH_MAX];
} place;

// These say where a thing would be, whether or not it is there.
bool place_within(place *found, const char *folder, const char *name, goral_error *error);
bool place_beside(place *found, const char *name, goral_error *error);
bool place_of_data(place *found, const char *name, goral_error *error);

// The folder under which CMake finds this Goral's package.
bool place_of_prefix(place *found, goral_error *error);

#endif

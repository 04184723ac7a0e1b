// The land round the house: a level yard, wooded hills and far mountains.
#ifndef LAND_H
#define LAND_H

#include <goral/goral.h>

// Fails as a space_build does.
bool land_add(goral_scene *scene, goral_assets *assets, goral_error *error);

#endif

// What `goral hike` has loaded and made, and its two ways of showing that.
#ifndef OUTING_H
#define OUTING_H

#include "hike/hike.h"

#include <goral/app.h>

typedef struct outing {
    const char *path; // of the model
    goral_assets *assets;
    goral_scene *scene;
    hike *hike;
} outing;

// In the app's window, until that is closed.
bool outing_play(const outing *o, goral_app *app, goral_error *error);

// A GIF of the highlights.
bool outing_film(const outing *o, const char *path, goral_size size, goral_error *error);

#endif

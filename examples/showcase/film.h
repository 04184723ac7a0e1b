// Records a headless app as an animated GIF.
#ifndef FILM_H
#define FILM_H

#include <goral/app.h>

// Shows its progress on standard error.
bool film_record(goral_app *app, const char *path, goral_error *error);

#endif

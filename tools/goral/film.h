// Takes pictures of a scene with no display, and writes them as a PNG or a GIF.
#ifndef FILM_H
#define FILM_H

#include "progress.h"

#include <goral/app.h>
#include <goral/codecs.h>

typedef enum film_format {
    FILM_UNKNOWN,
    FILM_PNG,
    FILM_GIF,
} film_format;

// By the extension, in any case.
film_format film_format_of(const char *path);

// Set `path` and leave the rest zero. Close it whether or not it began. With no path it only
// notes the size, and needs no OpenGL.
typedef struct film {
    const char *path;
    goral_size size;
    goral_app *app;
    goral_gif *gif; // null for a PNG, which is written as its one picture is taken
    int64_t taken;
    double seconds;
    progress meter;
} film;

bool film_begin(film *out, goral_scene *scene, goral_size size, int64_t pictures,
                goral_error *error);

// The scene as it is now, to be shown for so long.
bool film_take(film *out, double seconds, goral_error *error);

// Writes the file, and says so.
bool film_finish(film *out, goral_error *error);
void film_close(film *out);

#endif

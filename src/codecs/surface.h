// Decoding by way of an SDL surface.
#ifndef GR_CODECS_SURFACE_H
#define GR_CODECS_SURFACE_H

#include <goral/assets.h>

#include <SDL_image.h>

goral_image *gr_surface_decode(const goral_decode *request, SDL_Surface *(*load)(SDL_RWops *));

#endif

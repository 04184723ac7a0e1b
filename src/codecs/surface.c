// Turns what SDL2_image loads into an image. SDL's own conversion rounds narrow channels down.
#include "codecs/surface.h"

#include "base/error.h"
#include "image/image.h"

#include <limits.h>
#include <string.h>

// With no bits it is full, as is right for a missing alpha.
static uint8_t channel(uint32_t pixel, uint32_t mask, uint8_t shift) {
    uint64_t most = mask >> shift, value = (pixel & mask) >> shift;
    return (uint8_t)(most == 255 ? value : most ? (value * 255 + most / 2) / most : 255);
}

static SDL_Color color_of(const SDL_PixelFormat *format, const uint8_t *bytes) {
    if (format->palette)
        return *bytes < format->palette->ncolors ? format->palette->colors[*bytes]
                                                 : (SDL_Color){0, 0, 0, 255};
    uint32_t pixel = 0;
    for (int i = 0; i < format->BytesPerPixel; i++)
        pixel |= (uint32_t)bytes[i] << 8 * i;
    return (SDL_Color){channel(pixel, format->Rmask, format->Rshift),
                       channel(pixel, format->Gmask, format->Gshift),
                       channel(pixel, format->Bmask, format->Bshift),
                       channel(pixel, format->Amask, format->Ashift)};
}

goral_image *gr_surface_decode(const goral_decode *request, SDL_Surface *(*load)(SDL_RWops *)) {
    SDL_RWops *stream = SDL_RWFromConstMem(request->bytes, (int)GR_MIN(request->size, INT_MAX));
    SDL_Surface *surface = stream ? load(stream) : NULL;
    goral_image *image = NULL;
    if (!surface)
        gr_error_set(request->error, GORAL_ERROR_FORMAT, "it cannot be decoded: %s",
                     SDL_GetError());
    else if (surface->format->BitsPerPixel < 8)
        gr_error_set(request->error, GORAL_ERROR_UNSUPPORTED, "its kind of pixel cannot be read");
    else
        image = goral_image_create(
            &(goral_image_desc){.size = {surface->w, surface->h}, .allocator = request->allocator},
            request->error);
    for (size_t y = 0; image && y < (size_t)surface->h; y++) {
        const uint8_t *from = (const uint8_t *)surface->pixels + y * (size_t)surface->pitch;
        uint8_t *to = image->pixels + 4 * y * (size_t)surface->w;
        for (size_t x = 0; x < (size_t)surface->w; x++) {
            SDL_Color color = color_of(surface->format, from + x * surface->format->BytesPerPixel);
            memcpy(to + 4 * x, &color, 4);
        }
    }
    SDL_FreeSurface(surface);
    if (stream)
        SDL_RWclose(stream);
    return image;
}

// Aseprite's blend modes, on pixels with straight alpha.
#ifndef GR_ASSETS_FORMATS_ASEPRITE_BLEND_H
#define GR_ASSETS_FORMATS_ASEPRITE_BLEND_H

#include <stddef.h>
#include <stdint.h>

// Numbered as in the file.
typedef enum gr_ase_blend {
    GR_ASE_NORMAL,
    GR_ASE_MULTIPLY,
    GR_ASE_SCREEN,
    GR_ASE_OVERLAY,
    GR_ASE_DARKEN,
    GR_ASE_LIGHTEN,
    GR_ASE_COLOR_DODGE,
    GR_ASE_COLOR_BURN,
    GR_ASE_HARD_LIGHT,
    GR_ASE_SOFT_LIGHT,
    GR_ASE_DIFFERENCE,
    GR_ASE_EXCLUSION,
    GR_ASE_HUE,
    GR_ASE_SATURATION,
    GR_ASE_COLOR,
    GR_ASE_LUMINOSITY,
    GR_ASE_ADDITION,
    GR_ASE_SUBTRACT,
    GR_ASE_DIVIDE,
} gr_ase_blend;

typedef struct gr_ase_pixel {
    uint8_t rgb[3], alpha;
} gr_ase_pixel;

// The product of two fractions of 255, rounded.
static inline int gr_ase_times(int a, int b) {
    return (a * b + 127) / 255;
}

void gr_ase_blend_row(gr_ase_pixel *backdrop, const gr_ase_pixel *source, size_t count,
                      gr_ase_blend mode, int opacity);

#endif

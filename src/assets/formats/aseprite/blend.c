// The blend functions of the W3C's Compositing and Blending Level 1, with Aseprite's three extra
// modes and its way of treating a translucent backdrop.
#include "assets/formats/aseprite/blend.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// a / b as a fraction of 255, at most 1. Zero over zero is zero.
static int ratio(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int hard_light(int under, int over) {
    return over < 128 ? gr_ase_times(under, 2 * over)
                      : 255 - gr_ase_times(255 - under, 2 * (255 - over));
}

static int soft_light(int under, int over) {
    double b = under / 255.0, push = 2 * over / 255.0 - 1;
    double lifted = b > 0.25 ? sqrt(b) : b * (4 + b * (16 * b - 12));
    return (int)lround(255 * (b + push * (push > 0 ? lifted - b : b - b * b)));
}

static int blend_channel(gr_ase_blend mode, int under, int over) {
    switch (mode) {
    case GR_ASE_MULTIPLY:
        return gr_ase_times(under, over);
    case GR_ASE_SCREEN:
        return 255 - gr_ase_times(255 - under, 255 - over);
    case GR_ASE_OVERLAY:
        return hard_light(over, under);
    case GR_ASE_DARKEN:
        return GR_MIN(under, over);
    case GR_ASE_LIGHTEN:
        return GR_MAX(under, over);
    case GR_ASE_COLOR_DODGE:
        return ratio(under, 255 - over);
    case GR_ASE_COLOR_BURN:
        return 255 - ratio(255 - under, over);
    case GR_ASE_HARD_LIGHT:
        return hard_light(under, over);
    case GR_ASE_SOFT_LIGHT:
        return soft_light(under, over);
    case GR_ASE_DIFFERENCE:
        return abs(under - over);
    case GR_ASE_EXCLUSION:
        return under + over - 2 * gr_ase_times(under, over);
    case GR_ASE_ADDITION:
        return GR_MIN(under + over, 255);
    case GR_ASE_SUBTRACT:
        return GR_MAX(under - over, 0);
    case GR_ASE_DIVIDE:
        return ratio(under, over);
    default:
        return over;
    }
}

typedef struct color {
    double c[3]; // 0 to 1
} color;

static color color_of(gr_ase_pixel p) {
    return (color){{p.rgb[0] / 255.0, p.rgb[1] / 255.0, p.rgb[2] / 255.0}};
}

static double lowest(color x) {
    return GR_MIN(x.c[0], GR_MIN(x.c[1], x.c[2]));
}

static double highest(color x) {
    return GR_MAX(x.c[0], GR_MAX(x.c[1], x.c[2]));
}

static double luminosity(color x) {
    return 0.3 * x.c[0] + 0.59 * x.c[1] + 0.11 * x.c[2];
}

// Draws the colour towards grey just as far as it must to stay in range.
static color with_luminosity_of(color x, color donor) {
    double own = luminosity(x), wanted = luminosity(donor);
    double below = own - lowest(x), above = highest(x) - own;
    double scale = below > wanted ? wanted / below : 1;
    if (above > 1 - wanted && above > 0)
        scale *= (1 - wanted) / above;
    for (int i = 0; i < 3; i++)
        x.c[i] = wanted + (x.c[i] - own) * scale;
    return x;
}

// Where red and green, or green and blue, tie for the lowest, Aseprite before August 2025 leaves
// the first of the two as it was. A file does not say what saved it, and most art is older.
static color with_saturation_of(color x, color donor) {
    double low = lowest(x), spread = highest(x) - low, wanted = highest(donor) - lowest(donor);
    int untouched = x.c[1] != low ? -1 : x.c[0] == low ? 0 : x.c[2] == low ? 1 : -1;
    for (int i = 0; i < 3; i++)
        if (i != untouched)
            x.c[i] = spread > 0 ? (x.c[i] - low) * wanted / spread : 0;
    return x;
}

static gr_ase_pixel blend_color(gr_ase_blend mode, gr_ase_pixel under, gr_ase_pixel over) {
    if (mode < GR_ASE_HUE || mode > GR_ASE_LUMINOSITY) {
        for (int i = 0; i < 3; i++)
            over.rgb[i] = (uint8_t)blend_channel(mode, under.rgb[i], over.rgb[i]);
        return over;
    }
    color b = color_of(under), s = color_of(over);
    color x = mode == GR_ASE_HUE          ? with_luminosity_of(with_saturation_of(s, b), b)
              : mode == GR_ASE_SATURATION ? with_luminosity_of(with_saturation_of(b, s), b)
              : mode == GR_ASE_COLOR      ? with_luminosity_of(s, b)
                                          : with_luminosity_of(b, s);
    for (int i = 0; i < 3; i++)
        over.rgb[i] = (uint8_t)(255 * GR_MIN(GR_MAX(x.c[i], 0), 1));
    return over;
}

static gr_ase_pixel source_over(gr_ase_pixel under, gr_ase_pixel over) {
    int alpha = 255 - gr_ase_times(255 - under.alpha, 255 - over.alpha);
    for (int i = 0; i < 3; i++)
        under.rgb[i] = (uint8_t)(under.rgb[i] + (over.rgb[i] - under.rgb[i]) * over.alpha / alpha);
    under.alpha = (uint8_t)alpha;
    return under;
}

static gr_ase_pixel mix(gr_ase_pixel from, gr_ase_pixel to, int share) {
    for (int i = 0; i < 3; i++)
        from.rgb[i] = (uint8_t)((from.rgb[i] * (255 - share) + to.rgb[i] * share + 127) / 255);
    return from;
}

// The plain result is mixed towards the blended one by the backdrop's alpha, and then again by
// the product of the two alphas.
static gr_ase_pixel blend(gr_ase_blend mode, gr_ase_pixel under, gr_ase_pixel over) {
    if (under.alpha == 0 || (mode == GR_ASE_NORMAL && over.alpha == 255))
        return over;
    gr_ase_pixel plain = source_over(under, over);
    if (mode == GR_ASE_NORMAL)
        return plain;
    gr_ase_pixel blended = source_over(under, blend_color(mode, under, over));
    return mix(mix(plain, blended, under.alpha), blended, gr_ase_times(under.alpha, over.alpha));
}

void gr_ase_blend_row(gr_ase_pixel *backdrop, const gr_ase_pixel *source, size_t count,
                      gr_ase_blend mode, int opacity) {
    for (size_t i = 0; i < count; i++) {
        gr_ase_pixel over = source[i];
        over.alpha = (uint8_t)gr_ase_times(over.alpha, opacity);
        if (over.alpha)
            backdrop[i] = blend(mode, backdrop[i], over);
    }
}

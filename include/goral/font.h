// Fonts. To show text, see <goral/scene/text.h>; to load a font, <goral/assets.h>.
#ifndef GORAL_FONT_H
#define GORAL_FONT_H

#include <goral/base.h>

GORAL_BEGIN_DECLARATIONS

// Never changes, and is owned as an image is. Wherever one is asked for, null is the built-in font,
// which also stands in for each character that another lacks.
typedef struct goral_font goral_font;

goral_font *goral_font_retain(const goral_font *font);
void goral_font_release(goral_font *font);

// Shares of a text's size.
typedef struct goral_font_metrics {
    float ascent, descent; // from the baseline to the top and to the bottom of a line
    float line_height;     // from one baseline to the next
} goral_font_metrics;

goral_font_metrics goral_font_get_metrics(const goral_font *font);

GORAL_END_DECLARATIONS

#endif

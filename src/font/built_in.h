// The font that needs no file.
#ifndef GR_FONT_BUILT_IN_H
#define GR_FONT_BUILT_IN_H

#include "font/font.h"

// The built-in font is no shared block: what keeps one keeps null.
const goral_font *gr_font_or_built_in(const goral_font *font);

#endif

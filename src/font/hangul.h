// The built-in font's Hangul.
#ifndef GR_FONT_HANGUL_H
#define GR_FONT_HANGUL_H

#include "font/strokes.h"

// What a conjoining jamo makes of the character before it, or zero if they do not join.
uint32_t gr_hangul_join(uint32_t before, uint32_t jamo);

// False unless the character is a modern syllable or jamo.
bool gr_hangul_figure(uint32_t character, gr_figure *figure);

#endif

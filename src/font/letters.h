// The built-in font's letters, figures and signs.
#ifndef GR_FONT_LETTERS_H
#define GR_FONT_LETTERS_H

#include "font/strokes.h"

// `mark` is a combining character, or zero. What the font lacks is a box.
void gr_letter_figure(uint32_t character, uint32_t mark, gr_figure *figure);

// What to add to the advance of the first of two letters, in the font's units.
float gr_letters_kerning(uint32_t first, uint32_t second);

// The letter beneath an accented one, and its mark. Any other is given back, with no mark.
uint32_t gr_letter_base(uint32_t character, uint32_t *mark);

#endif

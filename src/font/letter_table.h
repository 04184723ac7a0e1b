// The paths of the built-in font's letters, in the notation of strokes.h.
#ifndef GR_FONT_LETTER_TABLE_H
#define GR_FONT_LETTER_TABLE_H

#include <stddef.h>
#include <stdint.h>

enum {
    GR_DESCENDER = -9,
    GR_X_HEIGHT = 20,
    GR_CAP_HEIGHT = 28,
    GR_ASCENDER = 30
};

typedef struct gr_letter {
    uint32_t character;
    uint8_t left, width, right; // the path lies in 0..width, with this much room on either side
    const char *path;
} gr_letter;

// In the order of their characters.
extern const gr_letter gr_letters[];
extern const size_t gr_letter_count;

#endif

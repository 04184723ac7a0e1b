// What text needs to know of Unicode: UTF-8, and where a line may end.
#ifndef GR_FONT_UNICODE_H
#define GR_FONT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GR_REPLACEMENT_CHARACTER = 0xFFFD
};

// Reads a character of a text that ends in zero, and moves past it. Each longest start of a
// character that goes wrong is one U+FFFD, as the Unicode Standard recommends.
uint32_t gr_utf8_next(const char **text);

// Copies a text with its faults replaced, into room for three times its bytes. Gives the length.
size_t gr_utf8_mend(const char *text, char *mended);

bool gr_ends_line(uint32_t character);
bool gr_is_breaking_space(uint32_t character);
bool gr_is_invisible(uint32_t character); // a control, a joiner or the like
bool gr_is_combining(uint32_t character);

// Whether a line may end before `text[at]`, for an `at` above zero.
bool gr_may_break(const uint32_t *text, uint32_t at);

#endif

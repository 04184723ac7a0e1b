// Writes any text so that another language reads it back as that text.
#include "quoting.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

// The bytes of the UTF-8 character that begins there, or zero if none beyond ASCII does.
static size_t sequence_length(const unsigned char *c) {
    size_t length = *c < 0xC2 || *c > 0xF4 ? 0 : *c < 0xE0 ? 2 : *c < 0xF0 ? 3 : 4;
    for (size_t i = 1; i < length; i++)
        if ((c[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

void quote_for_c(FILE *out, const char *text) {
    fputc('"', out);
    for (const unsigned char *c = (const unsigned char *)text; *c;) {
        size_t length = sequence_length(c);
        if (length)
            fwrite(c, 1, length, out);
        else if (strchr("\"\\?", *c)) // two question marks may begin a trigraph
            fprintf(out, "\\%c", *c);
        else
            fprintf(out, isprint(*c) ? "%c" : "\\%03o", *c);
        c += length ? length : 1;
    }
    fputc('"', out);
}

void quote_for_shell(FILE *out, const char *text) {
    bool is_plain = *text;
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        is_plain &= isalnum(*c) || strchr("_-./", *c);
    if (is_plain) {
        fputs(text, out);
        return;
    }
    fputc('\'', out);
    for (; *text; text++) // fish, unlike the others, reads a backslash between quotes
        fprintf(out, *text == '\'' || *text == '\\' ? "'\\%c'" : "%c", *text);
    fputc('\'', out);
}
